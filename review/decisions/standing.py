"""Where a term stands, worked out from its history alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from review.models.decisions import Decision, Origin, Status, Verdict

STATUS_AFTER: dict[str, Status] = {
    Verdict.ACCEPT: Status.ACCEPTED,
    Verdict.REJECT: Status.REJECTED,
    Verdict.UNSURE: Status.UNSURE,
}


class Standing(NamedTuple):
    """The fields of a Term that its verdicts settle."""

    status: str = Status.OPEN
    origin: str = ""
    decided_at: datetime | None = None
    drawn: float | None = None
    sole_reviewer: str = ""


def in_force(history: Sequence[Decision]) -> list[Decision]:
    """The history without the undone steps and their undoing."""
    undone = {decision.undoes for decision in history}
    return [decision for decision in history if not decision.undoes and decision.batch not in undone]


@dataclass
class Verdicts:
    """The latest word of each reviewer, and of each other source."""

    reviewers: dict[str, Decision] = field(default_factory=dict)
    others: dict[str, Decision] = field(default_factory=dict)
    drawn: float | None = None

    @classmethod
    def of(cls, history: Sequence[Decision]) -> "Verdicts":
        verdicts = cls()
        for decision in in_force(history):
            merged_away = decision.correction and not decision.correction["after"]["forms"]
            if merged_away or (decision.verdict, decision.origin) == (Verdict.CLEAR, Origin.RULING):
                verdicts = cls()
            elif decision.verdict:
                verdicts._hear(decision)
        return verdicts

    def standing(self) -> Standing:
        """A ruling outranks the reviewers, they outrank an import, and anyone outranks the model."""
        if Origin.RULING in self.others:
            return self._settled_by([self.others[Origin.RULING]])
        votes = list(self.reviewers.values())
        sure = [vote for vote in votes if vote.verdict != Verdict.UNSURE]
        imported, predicted = self.others.get(Origin.IMPORT), self.others.get(Origin.MODEL)
        if sure:
            return self._settled_by(sure)
        if imported and all(vote.time <= imported.time for vote in votes):
            return self._settled_by([imported])
        if votes:
            return self._settled_by(votes)
        return self._settled_by([predicted]) if predicted else Standing()

    def _hear(self, decision: Decision) -> None:
        if decision.verdict == Verdict.CLEAR:
            self.reviewers.pop(decision.author, None)
            self.others.pop(Origin.IMPORT, None)
            self.others.pop(Origin.MODEL, None)
            self.drawn = self.drawn if self.reviewers else None
        elif decision.origin == Origin.REVIEWER:
            self.reviewers[decision.author] = decision
            self.drawn = self.drawn or decision.drawn
        else:
            self.others[decision.origin] = decision

    def _settled_by(self, decisions: Iterable[Decision]) -> Standing:
        first, *rest = sorted(decisions, key=lambda decision: decision.time)
        agreed = all(decision.verdict == first.verdict for decision in rest)
        alone = first.origin == Origin.REVIEWER and len(self.reviewers) == 1
        status = STATUS_AFTER[first.verdict] if agreed else Status.DISPUTED
        return Standing(status, first.origin, first.time, self.drawn, first.author if alone else "")
