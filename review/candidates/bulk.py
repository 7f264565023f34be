"""One verdict on many candidates, as one step with one undo."""

from uuid import UUID

import numpy as np
from django.contrib.auth.models import User

from extraction.messages import InputError, Message
from review.decisions.recording import decide
from review.decisions.state import ReviewState, subjects_of_rows
from review.live import Live
from review.models.decisions import Origin, Status, Verdict
from review.models.projects import Project

MOST_ROWS = 50_000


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
) -> int:
    """Returns how many were decided. The model's verdicts fill in open candidates only, and never train it."""
    if by_model:
        rows = rows[state.having(Status.OPEN)[rows]]
    elif verdict == Verdict.CLEAR:
        rows = rows[~state.having(Status.OPEN)[rows]]
    if len(rows) > MOST_ROWS:
        raise InputError(
            Message("One step can decide at most %(limit)s candidates. Narrow the filter.", limit=f"{MOST_ROWS:,}")
        )
    subjects = subjects_of_rows(live.run, state, rows)
    origin = Origin.MODEL if by_model else Origin.REVIEWER
    decide(project, user, subjects, verdict, batch=batch, origin=origin, ranking_id=live.record.pk)
    return len(rows)


def follows_the_model(predicted: bool | None, verdict: str) -> bool:
    """Accepting all that the model calls terms, or rejecting all the rest, only repeats its own opinion."""
    return (predicted, verdict) in ((True, Verdict.ACCEPT), (False, Verdict.REJECT))
