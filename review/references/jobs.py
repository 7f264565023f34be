"""Reads and tags an uploaded reference corpus."""

import shutil
from collections.abc import Iterator
from uuid import uuid4

from django.db import transaction

from extraction.measures.reference import CorpusReference
from extraction.measures.reference_files import make_reference, save_reference
from extraction.messages import translatable
from extraction.reading.files import Skipped, SourceFile, unpack
from review.models.jobs import Job
from review.models.references import ReferenceCorpus
from review.pipeline.stored import remove_others

MOST_SKIPPED_NAMED = 200


def build_reference(job: Job) -> None:
    unread = ReferenceCorpus.objects.filter(key=job.arguments["key"], stored_in="")
    record = unread.first()
    if record is None:
        return
    skipped: list[Skipped] = []
    folder = record.folder / uuid4().hex
    try:
        reference = make_reference(_uploaded_files(job, record), record.language, skipped.append)
        save_reference(reference, folder)
        subcorpora = reference.subcorpora if isinstance(reference, CorpusReference) else {}
        with transaction.atomic():
            job.report(translatable("Saving"), 1)
            unread.update(
                stored_in=folder.name,
                file_names=[],
                is_list=not subcorpora,
                words=round(reference.size),
                subcorpora=list(subcorpora.items()) if len(subcorpora) > 1 else [],
            )
        remove_others(record.folder, [folder])
    finally:
        reasons = [(name, reason.to_json()) for name, reason in skipped[:MOST_SKIPPED_NAMED]]
        if not ReferenceCorpus.objects.filter(pk=record.pk).update(skipped=reasons):
            # It was deleted meanwhile, and its text may have been written back.
            shutil.rmtree(record.folder, ignore_errors=True)


def _uploaded_files(job: Job, record: ReferenceCorpus) -> Iterator[SourceFile | Skipped]:
    """Progress goes by how far into its upload the reader is, which also serves for one large ZIP."""
    for number, name in enumerate(record.file_names):
        path = record.sources_folder / str(number)
        with path.open("rb") as file:
            for found in unpack(name, file):
                done = number + file.tell() / max(path.stat().st_size, 1)
                job.report(translatable("Reading and tagging"), 0.9 * done / len(record.file_names))
                yield found
