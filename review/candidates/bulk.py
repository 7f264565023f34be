"""One verdict on many candidates, as one step with one undo."""

from typing import NamedTuple
from uuid import UUID

import numpy as np
from django.contrib.auth.models import User

from extraction.messages import InputError, Message
from review.decisions.recording import decide
from review.decisions.standing import STATUS_AFTER
from review.decisions.state import ReviewState, subjects_of_rows
from review.live import Live
from review.models.decisions import Origin, Status, Verdict
from review.models.projects import Project

MOST_ROWS = 50_000


class Outcome(NamedTuple):
    """`overruled` of the decided have another status, because of a colleague's verdict or a ruling."""

    decided: int
    overruled: int


def decide_rows(
    project: Project,
    user: User,
    live: Live,
    state: ReviewState,
    rows: np.ndarray,
    verdict: str,
    batch: UUID,
    *,
    by_model: bool = False,
) -> Outcome:
    """The model's verdicts fill in open candidates only, and never train it. A curator reopens anybody's."""
    origin = Origin.REVIEWER
    if by_model:
        rows, origin = rows[state.having(Status.OPEN)[rows]], Origin.MODEL
    elif verdict == Verdict.CLEAR:
        rows, origin = rows[~state.having(Status.OPEN)[rows]], Origin.RULING if project.can_curate else origin
    if len(rows) > MOST_ROWS:
        raise InputError(
            Message("One step can decide at most %(limit)s candidates. Narrow the filter.", limit=MOST_ROWS)
        )
    subjects = subjects_of_rows(live.run, state, rows)
    terms = decide(project, user, subjects, verdict, batch=batch, origin=origin, ranking_id=live.record.pk)
    return Outcome(len(rows), sum(term.status != STATUS_AFTER.get(verdict, Status.OPEN) for term in terms))


def follows_the_model(predicted: bool | None, verdict: str) -> bool:
    """Accepting all that the model calls terms, or rejecting all the rest, only repeats its own opinion."""
    return (predicted, verdict) in ((True, Verdict.ACCEPT), (False, Verdict.REJECT))
