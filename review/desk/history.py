"""A term's history, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from extraction.messages import translatable
from review.decisions.ledger import histories
from review.decisions.standing import Verdicts, in_force
from review.models.decisions import Decision, Origin, Status, Term

CORRECTIONS = {
    "rename": translatable("Citation form changed from “%(before)s” to “%(after)s”"),
    "merge": translatable("Merged with “%(other)s”"),
    "merged": translatable("Merged into “%(other)s”"),
    "split": translatable("“%(other)s” was split off"),
    "parted": translatable("Split from “%(other)s”"),
}


class Event(NamedTuple):
    decision: Decision
    summary: str
    undone: bool


def term_history(term: Term) -> list[Event]:
    """Newest first."""
    history = histories([term])[term.pk]
    standing = in_force(history)
    return [Event(step, _summarise(step), step not in standing) for step in reversed(history) if not step.undoes]


def remark(history: Sequence[Decision]) -> str:
    """What whoever meets the term should know at once: who disagrees, and the latest note."""
    verdicts = Verdicts.of(history)
    votes = verdicts.reviewers.values() if verdicts.standing().status == Status.DISPUTED else []
    notes = [f"{step.author}: “{step.note}”" for step in in_force(history) if step.note]
    return "; ".join([*(f"{vote.author}: {_summarise(vote)}" for vote in votes), *notes[-1:]])


def _summarise(decision: Decision) -> str:
    if correction := decision.correction:
        texts = {side: correction[side]["text"] for side in ("before", "after")}
        return _(CORRECTIONS[correction["kind"]]) % (texts | {"other": correction["other"]})
    origin = "" if decision.origin == Origin.REVIEWER else decision.get_origin_display()
    parts = [decision.get_verdict_display() or _("Note"), decision.get_reason_display(), origin]
    return " · ".join(part for part in parts if part)
