"""A term list's way in: staged, previewed, then imported by a job, and perhaps undone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from extraction.messages import InputError, Message, translatable
from review.decisions.ledger import in_turns
from review.decisions.recording import undo
from review.exchange.entering import enter_entries
from review.exchange.entry import clean_line
from review.exchange.labelling import label_terms
from review.exchange.layout import Layout, TermList
from review.exchange.lists import check_languages, check_list_size, check_terms_in, read_list
from review.exchange.matching import without_repeats
from review.jobs.submission import submit
from review.live import load_live
from review.models.jobs import Job
from review.models.projects import Project
from review.models.termbase import Concept, TermImport
from review.termbase.sharing import is_shared
from review.termbase.store import lock_termbase

SKIPS_SHOWN = 200
_PREVIEW_LIFE = timedelta(days=1)
_USUAL_THRESHOLDS, _NEVER = gc.get_threshold(), 2**30


def stage_import(project: Project, user: User, file: UploadedFile, as_terms: bool = True) -> TermImport:
    """Keep the file for its preview. Nothing else changes until `start_import`."""
    check_list_size(file.size or 0)
    abandoned = project.term_imports.filter(layout=None, created_at__lt=timezone.now() - _PREVIEW_LIFE)
    for each in abandoned:
        discard_import(each)
    term_import = TermImport(project=project, user=user, name=clean_line(file.name or ""), as_terms=as_terms)
    term_import.path.parent.mkdir(parents=True, exist_ok=True)
    term_import.path.write_bytes(file.read())
    term_import.save()
    return term_import


def read_import(term_import: TermImport, layout: Layout | None = None) -> TermList:
    return read_list(term_import.name, term_import.path.read_bytes(), term_import.project.language, layout)


def check_import(term_import: TermImport, found: TermList) -> None:
    """A glossary may lack the project's language, and still belong in a termbase that other projects share."""
    project = term_import.project
    if not (term_import.as_terms and found.entries and is_shared(project)):
        check_terms_in(found, project.language)
    if term_import.as_terms:
        check_languages(found)


def start_import(term_import: TermImport, layout: Layout | None = None) -> Job:
    """Raises InputError, and starts nothing, where the list can't be imported with this layout."""
    found = read_import(term_import, layout)
    check_import(term_import, found)
    term_import.layout = asdict(found.layout)
    with transaction.atomic():
        term_import.job = submit("import", term_import.project, import_id=term_import.pk)
        term_import.save(update_fields=["layout", "as_terms", "job"])
    return term_import.job


@contextmanager
def _without_full_collections() -> Iterator[None]:
    """Each would walk the whole list, for 0.25 s with 50,000 entries, and often while SQLite's write lock is held."""
    gc.set_threshold(*_USUAL_THRESHOLDS[:2], _NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL_THRESHOLDS)


@_without_full_collections()
def import_terms(job: Job) -> None:
    """The job. Cut short and run again, it adds only what is still missing."""
    term_import = TermImport.objects.filter(pk=job.arguments["import_id"], finished_at=None).first()
    if term_import is None:
        return
    project = term_import.project
    job.report(translatable("Reading the list"), 0)
    found = read_import(term_import, Layout.from_json(term_import.layout))
    entries = without_repeats(found.entries)
    counts = {"read": len(found.entries), "repeated": len(found.entries) - len(entries), "skipped": len(found.skipped)}
    if term_import.as_terms:
        stage = translatable("Entering the terms in the termbase")
        counts |= enter_entries(term_import, entries, lambda share: job.report(stage, 0.1 + 0.4 * share))
    counts |= label_terms(term_import, entries, lambda share: job.report(translatable("Labelling"), 0.5 + 0.5 * share))
    remarks = [message.to_json() for message in (*found.remarks, *found.skipped[:SKIPS_SHOWN])]
    term_import.result = {"counts": counts, "remarks": remarks}
    term_import.listed = found.texts_in(project.language)
    term_import.finished_at = timezone.now()
    term_import.save(update_fields=["result", "listed", "finished_at"])
    term_import.path.unlink(missing_ok=True)


def missing_from_corpus(term_import: TermImport) -> list[str] | None:
    """The listed terms that the corpus lacks as it stands now; None while there is no corpus."""
    live = load_live(term_import.project)
    if live is None:
        return None
    rows = live.run.match(term_import.listed)
    return [text for text, row in zip(term_import.listed, rows, strict=True) if row < 0]


def discard_import(term_import: TermImport) -> None:
    """Forget the list, and take back whatever it did. An entry that was edited or accepted since stays."""
    if term_import.job and term_import.job.is_active:
        raise InputError(Message("The list is still being imported. Wait for it, or cancel it first."))
    if term_import.layout is not None:
        if term_import.user is None:
            raise InputError(Message("The account that made this import is gone, so it can't be undone."))
        undo(term_import.project, term_import.user, term_import.batch)
        added = term_import.concepts.filter(termbase=term_import.project.termbase_id)
        for ids in in_turns(list(added.values_list("pk", flat=True))):
            with transaction.atomic():
                lock_termbase(term_import.project.termbase_id)
                Concept.objects.filter(pk__in=ids, version=1, acceptances=None).delete()
    term_import.path.unlink(missing_ok=True)
    term_import.delete()
