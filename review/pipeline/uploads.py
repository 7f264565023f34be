"""Keep the files that users send, as documents waiting to be read."""

import shutil
from collections.abc import Iterable
from typing import IO
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from extraction.messages import InputError, Message, translatable
from extraction.reading.files import SYSTEM_LITTER, Skipped, tidy_name, unpack
from review.models.documents import Document
from review.models.jobs import Job
from review.models.projects import Project
from review.pipeline.requests import request_extraction

SOURCES = "sources"
ROWS_AT_ONCE = 500


def add_documents(project: Project, files: Iterable[tuple[str, IO[bytes]]]) -> tuple[list[Document], Job]:
    """Store named files, all or none, and start the extraction that reads them."""
    (project.folder / SOURCES).mkdir(parents=True, exist_ok=True)
    documents: list[Document] = []
    try:
        for name, file in files:
            if not SYSTEM_LITTER.search(name := tidy_name(name)):
                documents.append(Document(project=project, name=name, source=f"{SOURCES}/{uuid4().hex}"))
                with documents[-1].source_path.open("wb") as target:
                    shutil.copyfileobj(file, target)
        if not documents:
            raise InputError(Message("Choose at least one document to upload."))
        with transaction.atomic():
            return Document.objects.bulk_create(documents, ROWS_AT_ONCE), request_extraction(project)
    except BaseException:
        _remove_sources(documents)
        raise


def remove_documents(project: Project, documents: QuerySet[Document]) -> int:
    """Decisions and termbase entries stay. A duplicate of a removed document takes its place."""
    removed = list(documents)
    with transaction.atomic():
        digests = documents.filter(state=Document.State.READ).values("digest")
        duplicates = project.documents.filter(state=Document.State.SKIPPED, digest__in=digests)
        duplicates.update(state=Document.State.WAITING, reason=None)
        documents.delete()
        request_extraction(project)
    _remove_sources(removed)
    return len(removed)


def read_again(project: Project, documents: QuerySet[Document], **changes: bool) -> None:
    with transaction.atomic():
        documents.exclude(source="").update(state=Document.State.WAITING, reason=None, **changes)
        request_extraction(project)


def unpack_archives(job: Job, project: Project) -> None:
    """Replace each waiting ZIP with a document for each of its members."""
    for archive in project.documents.filter(state=Document.State.WAITING, name__iendswith=".zip"):
        members = []
        with archive.source_path.open("rb") as file:
            for number, found in enumerate(unpack(archive.name, file)):
                job.report(translatable("Unpacking"), 0.02)
                member = Document(project=project, name=found.name)
                if isinstance(found, Skipped):
                    member.skip(found.reason)
                else:
                    # Named after the archive, so that a second attempt overwrites what the first one left.
                    member.source = f"{archive.source}-{number}"
                    member.source_path.write_bytes(found.data)
                members.append(member)
        with transaction.atomic():
            still_wanted, _ = Document.objects.filter(pk=archive.pk).delete()
            if still_wanted:
                Document.objects.bulk_create(members, ROWS_AT_ONCE)
        _remove_sources([archive] if still_wanted else members)


def _remove_sources(documents: Iterable[Document]) -> None:
    for document in documents:
        if document.source:
            document.source_path.unlink(missing_ok=True)
