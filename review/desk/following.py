"""What an open desk needs to follow the project: the decisions made since it last asked, and the progress."""

from datetime import timedelta
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, Q
from django.db.models.functions import Now

from extraction.learning.policy import DRAW_EVERY
from extraction.learning.stopping import FEWEST_DRAWS, Unseen, Yield, estimate_unseen, recent_yield
from review.decisions.state import ReviewState
from review.live import Live
from review.models.decisions import Decision, Status, TermForm
from review.models.jobs import ACTIVE_STATES, Job
from review.models.projects import Project
from review.models.runs import Ranking

MOST_CHANGES = 500
TRAINING_OVERDUE = timedelta(seconds=20)


class Progress(NamedTuple):
    accepted: int
    rejected: int
    unsure: int
    disputed: int
    recent: Yield
    unseen: Unseen | None
    decisions_to_estimate: int
    ranking: Ranking


def progress(project: Project, live: Live, state: ReviewState) -> Progress:
    counts = dict(project.terms.values_list("status").annotate(Count("pk")))
    labels = state.labels
    reviewed = labels.select(~labels.listed)
    missing_draws = max(1, FEWEST_DRAWS - int(np.count_nonzero(labels.at_random)))
    since_draw = len(reviewed) - 1 - int(np.flatnonzero(reviewed.at_random).max(initial=-1))
    return Progress(
        counts.get(Status.ACCEPTED, 0),
        counts.get(Status.REJECTED, 0),
        counts.get(Status.UNSURE, 0),
        counts.get(Status.DISPUTED, 0),
        recent_yield(reviewed),
        estimate_unseen(live.scores, labels, trust_scores=not live.record.classifier),
        missing_draws * DRAW_EVERY - min(since_draw, DRAW_EVERY - 1),
        live.record,
    )


def changes_since(project: Project, decision_id: int) -> dict[str, dict[str, Any]] | None:
    """The standing of each changed term, under each of its forms. None if there are too many to tell."""
    decisions = Decision.objects.filter(project=project, pk__gt=decision_id)
    term_ids = list(decisions.values_list("term", flat=True)[: MOST_CHANGES + 1])
    if len(term_ids) > MOST_CHANGES:
        return None
    forms = TermForm.objects.filter(term__in=term_ids).values_list(
        "spelling", "term__text", "term__status", "term__origin"
    )
    return {form: {"text": text, "status": status, "origin": origin} for form, text, status, origin in forms}


def seen(project: Project, live: Live, state: ReviewState) -> dict[str, int | str]:
    """How far a desk has followed; it sends this back to ask what is new."""
    return {
        "decision": state.last_decision,
        "ranking": live.record.pk,
        "run": live.record.run_id,
        "work": _work(project, live.record),
    }


def _work(project: Project, ranking: Ranking) -> str:
    """What the reviewer should know of the background work: "stalled", "extracting" or nothing."""
    jobs = Job.objects.filter(project=project, kind__in=["train", "extract"])
    overdue = Q(state__in=ACTIVE_STATES, created__lt=Now() - TRAINING_OVERDUE)
    failed = Q(state=Job.State.FAILED, ended__gt=ranking.created_at)
    kinds = jobs.filter(Q(overdue | failed, kind="train") | Q(kind="extract", state__in=ACTIVE_STATES))
    found = set(kinds.values_list("kind", flat=True))
    return "stalled" if "train" in found else "extracting" if found else ""
