"""An archive to a new project, whole or not at all."""

import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils.translation import gettext

from extraction.languages import load_language
from extraction.messages import Message
from extraction.reading.limits import MEGABYTE
from extraction.reading.zips import open_member, open_zip, reporting_damage
from review.archive.checking import Manifest, checked_rows, damaged, read_manifest
from review.archive.tables import TABLES, Table, archive_allowance, source_member
from review.bulk import insert
from review.decisions.ledger import in_turns
from review.models.documents import Document
from review.models.projects import Project
from review.models.runs import Ranking, Run
from review.models.termbase import Termbase
from review.pipeline.requests import request_extraction
from review.pipeline.uploads import SOURCES
from review.projects.lifecycle import create_project, delete_project
from review.references.access import usable_references

ROWS_AT_ONCE = 1000
LINKED_TABLES = {name for table in TABLES for name in table.links.values()}


class Restored(NamedTuple):
    project: Project
    remarks: list[Message]


def restore_project(user: User, file: IO[bytes]) -> Restored:
    """The user is its only member. Authors stay as names, tied to no account."""
    settings_table, *other_tables = TABLES
    with open_zip(file, archive_allowance()) as archive:
        manifest = read_manifest(archive)
        [settings] = checked_rows(archive, settings_table, 1)
        del settings["id"]
        # Short transactions let others work meanwhile, so the name must tell if the server dies half-way.
        project = create_project(user, gettext("Unfinished restore"), load_language(settings["language"]).code)
        try:
            restoration = _Restoration(archive, manifest, project)
            for table in other_tables:
                restoration.fill(table)
            return Restored(project, _finish(project, user, settings, manifest.reference))
        except BaseException:
            delete_project(project)
            raise


@transaction.atomic
def _finish(project: Project, user: User, settings: dict[str, Any], reference: str) -> list[Message]:
    vars(project).update(settings)
    project.reference = usable_references(user, project).filter(name=reference).first()
    project.save(update_fields=[*settings, "reference"])
    Termbase.objects.filter(pk=project.termbase_id).update(name=project.name)
    if project.documents.filter(state=Document.State.WAITING).exists():
        request_extraction(project)
    if reference and not project.reference:
        remark = Message(
            "The project used the reference corpus “%(name)s”, which is not here. "
            "It uses the built-in frequencies until you upload and choose one.",
            name=reference,
        )
        return [remark]
    return []


class _Restoration:
    def __init__(self, archive: zipfile.ZipFile, manifest: Manifest, project: Project) -> None:
        self.archive, self.manifest, self.project = archive, manifest, project
        self.new_ids: dict[str, dict[int, int]] = {name: {} for name in LINKED_TABLES}

    def fill(self, table: Table) -> None:
        rows = checked_rows(self.archive, table, self.manifest.rows.get(table.name, 0))
        owners = {"project": self.project.pk, "termbase": self.project.termbase_id}
        own = {field.attname: owners[field.name] for field in table.model._meta.fields if field.name in owners}
        for chunk in in_turns(rows, ROWS_AT_ONCE):
            records = [self._record(table, row, own) for row in chunk]
            try:
                with transaction.atomic():
                    insert(records)
            except IntegrityError as error:
                raise damaged(table.member) from error
            if table.name in self.new_ids:
                self.new_ids[table.name].update(
                    (row["id"], record.pk) for row, record in zip(chunk, records, strict=True)
                )

    def _record(self, table: Table, row: dict[str, Any], own: dict[str, int]) -> Model:
        """A link to what the archive lacks, such as another project's import, is empty where it may be."""
        values = {name: value for name, value in row.items() if name != "id" and name not in table.links}
        links = {f"{name}_id": self.new_ids[linked].get(row[name]) for name, linked in table.links.items()}
        record = table.model(**own, **links, **values)
        if isinstance(record, Document):
            self._store_source(record, source_member(row["id"]))
        elif isinstance(record, Run | Ranking):
            # They come back as history, like those whose files have been pruned.
            record.path = uuid4().hex
        return record

    def _store_source(self, document: Document, member: str) -> None:
        """Files get new names: no name in an archive becomes a path."""
        if member not in self.archive.NameToInfo:
            gone = Message("The file is no longer in the storage folder. Upload it again.")
            document.skip(Message.from_json(document.reason) if document.reason else gone)
            return
        document.source, document.reason = f"{SOURCES}/{uuid4().hex}", None
        document.source_path.parent.mkdir(parents=True, exist_ok=True)
        with document.source_path.open("wb") as target:
            target.writelines(self._pieces(member))

    def _pieces(self, member: str) -> Iterator[bytes]:
        """Apart from the writing, so that a full disk isn't taken for a damaged archive."""
        with reporting_damage(), open_member(self.archive, member) as stream:
            yield from iter(lambda: stream.read(MEGABYTE), b"")
