"""A candidate as the desk sees it: a row of the live run, with the corrections that the run doesn't have yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from django.db.models import Q

from extraction.candidates.concordance import occurrences_of_forms
from extraction.candidates.forms import fold
from extraction.run import Run
from review.decisions.state import ReviewState
from review.decisions.subjects import Subject
from review.models.decisions import Status, Term, TermForm
from review.models.projects import Project


@dataclass(frozen=True)
class Candidate:
    """`key` is the text that it was asked for by. A term that was typed in may have no row."""

    key: str
    text: str
    forms: list[str]
    row: int | None
    term: Term | None

    @property
    def subject(self) -> Subject:
        return Subject(self.text, self.forms)

    @property
    def status(self) -> Status:
        return Status(self.term.status) if self.term else Status.OPEN

    def occurrences(self, run: Run) -> tuple[np.ndarray, np.ndarray]:
        """Their first tokens and their lengths."""
        if self.row is None or (self.term and self.term.grouped):
            return occurrences_of_forms(run, self.forms)
        return run.occurrences.of(self.row)


def find_candidates(project: Project, run: Run, state: ReviewState, keys: Sequence[str]) -> list[Candidate]:
    """A key is any of a candidate's forms, or a variant of one."""
    rows = run.match(keys)
    folded = [fold(key) for key in keys]
    by_form = TermForm.objects.filter(project=project, folded__in=folded).values("term")
    by_row = state.term_ids[rows[rows >= 0]].tolist()
    terms = Term.objects.filter(Q(pk__in=by_form) | Q(pk__in=by_row)).prefetch_related("forms").in_bulk()
    owners = {form.folded: term for term in terms.values() for form in term.forms.all()}
    attested = run.table["forms"].gather(pl.Series(rows).replace(-1, None)).to_list()
    found = []
    for key, own_form, row, forms in zip(keys, folded, rows.tolist(), attested, strict=True):
        term = owners.get(own_form)
        if row >= 0 and not (term and term.grouped):
            term = terms.get(int(state.term_ids[row]), term)
        found.append(_candidate(key, row if row >= 0 else None, forms or [], term))
    return found


def _candidate(key: str, row: int | None, attested: list[str], term: Term | None) -> Candidate:
    if term is None:
        forms = attested or [key]
        return Candidate(key, forms[0], forms, row, None)
    stored = [form.spelling for form in term.forms.all()]
    forms = stored if term.grouped else list(Subject(term.text, [*attested, *stored]).spellings().values())
    return Candidate(key, term.text, forms, row, term)


def key_for(project: Project, run: Run, state: ReviewState, text: str) -> str:
    """The key that the queue uses for the candidate which has this text, as a form or as its citation form."""
    renamed = TermForm.objects.filter(project=project, term__renamed=True, term__text=text).first()
    [found] = find_candidates(project, run, state, [renamed.spelling if renamed else text])
    own = None if found.row is None else run.table["term"][found.row]
    return own if own in found.forms else found.forms[0]
