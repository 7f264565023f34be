"""The termbase, or a part of it, as a file."""

from typing import NamedTuple

import numpy as np
from django.db.models import Q

from extraction.messages import InputError, Message, translatable
from review.exchange.entry import APPROVED, DRAFT, UNACCEPTED, Entry, same_language
from review.exchange.formats.delivery import Delivery
from review.exchange.formats.table import FORMATS, Format
from review.live import load_live
from review.models.documents import Document
from review.models.projects import Project
from review.models.termbase import Concept, TermImport
from review.termbase.store import load_entries

SCOPES = {
    "current": (translatable("Drafts and approved entries"), ~Q(status=UNACCEPTED)),
    "approved": (translatable("Approved entries"), Q(status=APPROVED)),
    "draft": (translatable("Drafts"), Q(status=DRAFT)),
    "checked": (translatable("All but those that only the model accepted"), ~Q(status=UNACCEPTED) & Q(by_model=False)),
    "all": (translatable("All, with those that are not accepted"), Q()),
}


class Export(NamedTuple):
    format: Format
    data: bytes
    entries: int
    left_out: list[Message]


def export_termbase(
    project: Project,
    format_key: str = "tbx2",
    *,
    status: str = "current",
    document: Document | None = None,
    since: TermImport | None = None,
    source: str = "",
    target: str = "",
) -> Export:
    """`format_key` is one of FORMATS and `status` one of SCOPES. The source language defaults to the project's."""
    chosen = FORMATS[format_key]
    delivery = Delivery(project.name, source or project.language, target)
    if chosen.bilingual and same_language(delivery.source, target):
        raise InputError(Message("The source and target languages must differ."))
    everything = Concept.objects.filter(termbase=project.termbase_id)
    if not everything.exists():
        raise InputError(Message("The termbase is empty, so there is nothing to export. Accept some terms first."))
    concepts = everything.filter(SCOPES[status][1])
    if since:
        concepts = concepts.filter(created_at__gt=since.finished_at or since.created_at)
    entries = list(load_entries(concepts).values())
    if document:
        entries = _occurring_in(project, document, entries)
    if not entries:
        raise InputError(Message("No entry is within these limits, so there is nothing to export."))
    outside = translatable("Entries of another status, or outside the chosen limits: %(count)s.")
    delivery.leave_out(outside, everything.count() - len(entries))
    data = chosen.write(entries, delivery)
    if not data:
        raise InputError(Message("No entry has terms in these languages, so there is nothing to export."))
    return Export(chosen, data, len(entries), [*delivery.left_out, Message(chosen.never_holds)])


def _occurring_in(project: Project, document: Document, entries: list[Entry]) -> list[Entry]:
    live = load_live(project)
    digests = live.run.corpus.documents["digest"].to_list() if live else []
    if live is None or document.digest not in digests:
        raise InputError(Message("“%(name)s” is not in the extracted corpus yet.", name=document.name))
    texts = list({term.text for entry in entries for term in entry.terms_in(project.language)})
    occurs = np.isin(live.run.match(texts), live.run.rows_in_document(digests.index(document.digest)))
    found = {text for text, occurring in zip(texts, occurs, strict=True) if occurring}
    return [entry for entry in entries if any(term.text in found for term in entry.terms_in(project.language))]
