"""Corrections: a term's citation form, merges and splits. Each is one step that `recording.undo` takes back."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib.auth.models import User

from extraction.candidates.forms import fold
from extraction.messages import InputError, Message
from review.decisions.ledger import append, locked
from review.decisions.shapes import Shape, reshape, shape_of
from review.decisions.subjects import Subject, clean_subject, clean_text, resolve
from review.models.decisions import Decision, Origin, Status, Term, Verdict
from review.models.projects import Project
from review.pipeline.requests import request_extraction, request_training

VERDICT_BEHIND: dict[str, str] = {Status.ACCEPTED: Verdict.ACCEPT, Status.REJECTED: Verdict.REJECT}


def rename(project: Project, user: User, subject: Subject, text: str, *, batch: UUID) -> None:
    """The citation form can be any spelling, attested or not."""
    subject, text = clean_subject(subject), clean_text(text)
    with locked(project):
        term = resolve(project, [subject])[0][0]
        before = shape_of(term)
        _correct(project, user, [_change(term, "rename", before, before | {"text": text, "renamed": True}, batch)])


def merge(project: Project, user: User, subject: Subject, other: Subject, *, batch: UUID) -> None:
    """`other` becomes more forms of `subject`, and brings its verdict along if `subject` has none."""
    subjects = [clean_subject(subject), clean_subject(other)]
    with locked(project):
        kept, absorbed = (terms[0] for terms in resolve(project, subjects))
        if kept == absorbed:
            raise InputError(Message("“%(term)s” is already a form of this candidate.", term=other.text))
        own, brought = shape_of(kept), shape_of(absorbed)
        joined = own | {"forms": own["forms"] + brought["forms"], "grouped": True}
        growth = _change(kept, "merge", own, joined, batch, other=absorbed.text)
        if kept.status == Status.OPEN and absorbed.status in VERDICT_BEHIND:
            growth.verdict = VERDICT_BEHIND[absorbed.status]
            growth.origin = Origin(absorbed.origin)
        ending = _change(absorbed, "merged", brought, brought | {"forms": []}, batch, other=kept.text)
        _correct(project, user, [growth, ending])
    _regroup(project)


def split(project: Project, user: User, subject: Subject, parted: Sequence[str], *, batch: UUID) -> None:
    """The parted forms become an undecided candidate of their own; the others keep the verdict."""
    subject = clean_subject(subject)
    parted_folded = {fold(form) for form in parted}
    with locked(project):
        term = resolve(project, [subject])[0][0]
        before = shape_of(term)
        leaving = [form for form in before["forms"] if fold(form) in parted_folded]
        staying = [form for form in before["forms"] if form not in leaving]
        if not leaving or not staying:
            raise InputError(Message("To split a candidate, choose some of its forms but not all."))
        text = staying[0] if fold(term.text) in parted_folded else term.text
        rest = Term.objects.create(project=project, text=leaving[0])
        unborn = Shape(text=rest.text, renamed=False, grouped=False, forms=[])
        remainder = before | {"text": text, "forms": staying, "grouped": True}
        changes = [
            _change(term, "split", before, remainder, batch, other=rest.text),
            _change(rest, "parted", unborn, unborn | {"forms": leaving, "grouped": True}, batch, other=text),
        ]
        _correct(project, user, changes)
    _regroup(project)


def _change(term: Term, kind: str, before: Shape, after: Shape, batch: UUID, other: str = "") -> Decision:
    return Decision(term=term, batch=batch, correction={"kind": kind, "before": before, "after": after, "other": other})


def _correct(project: Project, user: User, changes: Sequence[Decision]) -> None:
    if not Decision.objects.filter(project=project, batch=changes[0].batch).exists():
        reshape([(change.term, change.correction["after"]) for change in changes if change.correction])
        append(project, user, changes)


def _regroup(project: Project) -> None:
    request_training(project)
    request_extraction(project)
