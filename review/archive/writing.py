"""A project to an archive, as a stream."""

import io
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection
from django.utils import timezone
from pydantic_core import to_json

from extraction.messages import InputError, Message
from extraction.reading.limits import MEGABYTE
from review.archive import tables
from review.archive.tables import FORMAT, MANIFEST, TABLES, VERSION, source_member
from review.models.projects import Project

# Django's own transactions would lock SQLite's writers out, and would see later commits on PostgreSQL.
BEGIN_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def stream_archive(project: Project) -> Iterator[bytes]:
    """The database is read before this returns, as it stood at one moment; the documents follow as they are sent."""
    with ExitStack() as cleanup:
        spool = cleanup.enter_context(tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR))
        sizes, rows = {}, {}
        with _snapshot():
            for table in TABLES:
                start = spool.tell()
                rows[table.name] = sum(
                    bool(spool.write(to_json(row) + b"\n")) for row in table.rows_of(project).iterator()
                )
                sizes[table.member] = spool.tell() - start
            stored = project.documents.exclude(source="").values_list("pk", "source")
            sources = {source_member(pk): project.folder / source for pk, source in stored}
        _check_restorable(sources, spool.tell(), sum(rows.values()))
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "created_at": timezone.now(),
            "rows": rows,
            "reference": project.reference.name if project.reference else "",
        }
        return _zipped(manifest, spool, sizes, sources, cleanup.pop_all())


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")


def _check_restorable(sources: dict[str, Path], table_bytes: int, rows: int) -> None:
    size = table_bytes + sum(path.stat().st_size for path in sources.values() if path.exists())
    if (
        size > tables.MOST_BYTES - MEGABYTE
        or len(sources) + len(TABLES) >= tables.MOST_FILES
        or rows > tables.MOST_ROWS
    ):
        raise InputError(
            Message("The project is too large for an archive that could be restored. Back up the installation instead.")
        )


class _Outflow(io.RawIOBase):
    """Holds what zipfile has written until it is sent."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def _zipped(
    manifest: dict[str, Any], spool: IO[bytes], sizes: dict[str, int], sources: dict[str, Path], cleanup: ExitStack
) -> Iterator[bytes]:
    outflow = _Outflow()
    with cleanup, zipfile.ZipFile(outflow, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, file: IO[bytes], size: int) -> Iterator[bytes]:
            with archive.open(name, "w", force_zip64=size > zipfile.ZIP64_LIMIT // 2) as member:
                for start in range(0, size, MEGABYTE):
                    member.write(file.read(min(MEGABYTE, size - start)))
                    yield outflow.take()

        spool.seek(0)
        for name, size in sizes.items():
            yield from add(name, spool, size)
        for name, path in sources.items():
            # A document may be removed while the archive is being sent.
            with suppress(FileNotFoundError), path.open("rb") as file:
                yield from add(name, file, path.stat().st_size)
        archive.writestr(MANIFEST, to_json(manifest | {"files": len(archive.filelist)}, indent=2))
    yield outflow.take()
