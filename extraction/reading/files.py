"""From a folder, a file or an upload to the files in it."""

import io
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from extraction.messages import InputError, Message
from extraction.reading import limits
from extraction.reading.zips import Allowance, name_of, open_zip, read_member

# What file managers, editors and version control leave beside documents.
SYSTEM_LITTER = re.compile(r"(?:^|/)(?:\.|~\$|__MACOSX(?:/|$)|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class SourceFile(NamedTuple):
    name: str
    data: bytes


class Skipped(NamedTuple):
    name: str
    reason: Message


def find_files(path: Path | str) -> Iterator[SourceFile | Skipped]:
    """Walk a file or a folder in sorted order, unpacking ZIPs. Names are relative to the folder."""
    path = Path(path)
    if path.is_dir():
        yield from _walk(path, "")
    else:
        yield from _open(path, path.name)


def unpack(name: str, binary_file: IO[bytes]) -> Iterator[SourceFile | Skipped]:
    """The file itself or, for a ZIP, its members, named `archive.zip/folder/member`."""
    return _unpack(tidy_name(name), binary_file, Allowance(), depth=1)


def tidy_name(name: str) -> str:
    """A printable relative name, with forward slashes."""
    parts = UNPRINTABLE.sub("_", unicodedata.normalize("NFC", name)).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _walk(folder: Path, prefix: str) -> Iterator[SourceFile | Skipped]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield _unreadable(prefix or folder.name, error)
        return
    for entry in entries:
        if SYSTEM_LITTER.search(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(Path(entry), f"{prefix}{entry.name}/")
        elif entry.is_file():
            yield from _open(Path(entry), prefix + entry.name)
        else:
            reason = Message("It is not an ordinary file. Links to folders are not followed.")
            yield Skipped(tidy_name(prefix + entry.name), reason)


def _open(path: Path, name: str) -> Iterator[SourceFile | Skipped]:
    try:
        with path.open("rb") as file:
            yield from unpack(name, file)
    except OSError as error:
        yield _unreadable(name, error)


def _unreadable(name: str, error: OSError) -> Skipped:
    return Skipped(tidy_name(name), Message("It can't be opened: %(cause)s.", cause=error.strerror or str(error)))


def _unpack(name: str, file: IO[bytes], allowance: Allowance, depth: int) -> Iterator[SourceFile | Skipped]:
    try:
        if name.lower().endswith(".zip"):
            yield from _members(name, file, allowance, depth)
        else:
            limits.check_file_size(file.seek(0, os.SEEK_END))
            file.seek(0)
            yield SourceFile(name, file.read())
    except InputError as error:
        yield Skipped(name, error.message)


def _members(name: str, file: IO[bytes], allowance: Allowance, depth: int) -> Iterator[SourceFile | Skipped]:
    if depth > limits.ARCHIVE_NESTING:
        raise InputError(
            Message("Archives are nested more than %(limit)s deep. Unpack them first.", limit=limits.ARCHIVE_NESTING)
        )
    with open_zip(file, allowance) as archive:
        members = [
            (f"{name}/{inner_name}", member)
            for member in archive.infolist()
            if not member.filename.endswith(("/", "\\"))
            and not SYSTEM_LITTER.search(inner_name := tidy_name(name_of(member)))
        ]
        if not members:
            raise InputError(Message("The archive holds no files."))
        # Part by part, so that a ZIP and the folder that it was made from give the same order.
        for member_name, member in sorted(members, key=lambda named: named[0].split("/")):
            try:
                data = read_member(archive, member)
            except InputError as error:
                yield Skipped(member_name, error.message)
            else:
                yield from _unpack(member_name, io.BytesIO(data), allowance, depth + 1)
