"""What a dashboard can do to its project: set the threshold from costs, and draw a sample to label."""

import math
from dataclasses import asdict

import numpy as np
from django.db import transaction

from extraction.evaluation.confusion import Costs
from extraction.evaluation.operating import best_threshold
from extraction.messages import InputError, Message
from review.charts.evidence import FEWEST_OF_A_CLASS, MODEL
from review.dashboards.evidence import gather_evidence
from review.decisions.state import review_state
from review.live import load_live
from review.models.comparisons import CostMatrix
from review.models.decisions import Status
from review.models.projects import Project

LARGEST_SAMPLE = 1000


def apply_costs(project: Project, costs: Costs, basis: str) -> float:
    """Make the live model's best threshold for these costs the project's, and return it."""
    live = load_live(project)
    curve = gather_evidence(project, live, basis).curve(MODEL) if live else None
    if live is None or curve is None:
        raise InputError(
            Message(
                "A threshold needs a model that has been cross-validated on %(count)d terms and %(count)d non-terms.",
                count=FEWEST_OF_A_CLASS,
            )
        )
    threshold = best_threshold(curve, costs)
    if math.isinf(threshold):
        raise InputError(Message("At these costs no candidate is worth calling a term. Lower a wrong term's cost."))
    with transaction.atomic():
        # A threshold means nothing on another model's scale.
        if not Project.objects.filter(pk=project.pk, classifier=live.record.classifier).update(threshold=threshold):
            raise InputError(Message("Another model is about to rank this project. Try again once it does."))
        CostMatrix.objects.update_or_create(project=project, defaults=asdict(costs))
    return threshold


def forget_costs(project: Project) -> None:
    """Go back to the ranker's own threshold."""
    Project.objects.filter(pk=project.pk).update(threshold=None)
    CostMatrix.objects.filter(project=project).delete()


def draw_sample(project: Project, size: int) -> tuple[list[str], float]:
    """Open candidates, all equally likely, and the probability that one draw has of picking each."""
    if not 1 <= size <= LARGEST_SAMPLE:
        raise InputError(Message("A sample has from 1 to %(most)d candidates.", most=LARGEST_SAMPLE))
    live = load_live(project)
    if live is None or not len(rows := np.flatnonzero(review_state(project, live).having(Status.OPEN))):
        raise InputError(Message("There is no open candidate to draw. Add documents."))
    drawn = np.random.default_rng().choice(rows, min(size, len(rows)), replace=False)
    # Each draw is made from one candidate fewer than the one before it.
    return live.run.table["term"].gather(drawn).to_list(), 1 / (len(rows) - (len(drawn) - 1) / 2)
