"""Recording verdicts and notes, and undoing any step. Each is idempotent by its batch."""

from collections.abc import Sequence
from uuid import UUID, uuid5

from django.contrib.auth.models import User
from django.utils import timezone

from extraction.messages import InputError, Message
from review.decisions.ledger import append, in_turns, locked
from review.decisions.shapes import restore_shapes
from review.decisions.subjects import Subject, clean_subject, resolve
from review.models.decisions import Decision, Origin, Term, Verdict
from review.models.projects import Project
from review.pipeline.requests import request_extraction, request_training

__all__ = ["Subject", "add_note", "decide", "undo"]

LONGEST_NOTE = 5000


def decide(
    project: Project,
    user: User | None,
    subjects: Sequence[Subject],
    verdict: str,
    *,
    batch: UUID,
    origin: str = Origin.REVIEWER,
    reason: str = "",
    note: str = "",
    ranking_id: int | None = None,
    drawn: float | None = None,
) -> list[Term]:
    """Give one verdict on any number of subjects, and return the term of each.

    Many subjects are stored in several transactions: if that is cut short, the same call completes it.
    """
    subjects = [clean_subject(subject) for subject in subjects]
    details = {"verdict": verdict, "origin": origin, "note": clean_note(note), "ranking_id": ranking_id, "drawn": drawn}
    details["reason"] = reason if verdict == Verdict.REJECT else ""
    decided = []
    for chunk in in_turns(subjects):
        with locked(project):
            resolved, now = resolve(project, chunk), timezone.now()
            touched = [term for terms in resolved for term in terms]
            append(project, user, [Decision(term=term, batch=batch, time=now, **details) for term in touched])
        decided += [terms[0] for terms in resolved]
    if decided and origin != Origin.MODEL:
        request_training(project)
    return decided


def add_note(project: Project, user: User, subject: Subject, note: str, *, batch: UUID) -> Term:
    subject, note = clean_subject(subject), clean_note(note)
    if not note:
        raise InputError(Message("A note can't be empty."))
    with locked(project):
        term = resolve(project, [subject])[0][0]
        append(project, user, [Decision(term=term, note=note, batch=batch)])
    return term


def undo(project: Project, user: User, batch: UUID) -> int:
    """Take back one of the user's own steps, whatever its size, and return the number of terms that it touched."""
    step = Decision.objects.filter(project=project, batch=batch, author=user.get_username(), undoes=None)
    ids = list(step.values_list("pk", flat=True))
    undoing, regrouped = uuid5(batch, "undo"), False
    for chunk in in_turns(ids):
        with locked(project):
            decisions = list(Decision.objects.filter(pk__in=chunk).select_related("term"))
            regrouped |= restore_shapes([decision for decision in decisions if decision.correction])
            append(project, user, [Decision(term=done.term, batch=undoing, undoes=batch) for done in decisions])
    if regrouped:
        request_extraction(project)
    if ids:
        request_training(project)
    return len(ids)


def clean_note(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise InputError(Message("A note can have at most %(limit)s characters.", limit=LONGEST_NOTE))
    return note.replace("\0", "").strip()
