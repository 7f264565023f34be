"""A project's labels with their scores, as the charts take them."""

import numpy as np
from django.utils.translation import gettext as _

from review.charts.evidence import Evidence
from review.decisions.state import review_state
from review.live import Live
from review.models.projects import Project
from review.pipeline.stored import load_held_out


def gather_evidence(project: Project, live: Live, basis: str) -> Evidence:
    labels = review_state(project, live).labels
    caveat = _("They are not a random sample, so the corpus as a whole may differ.")
    evidence = Evidence.of(live.run.table, labels, _held_out_by_row(live)[labels.rows], caveat)
    return evidence.for_the_corpus() if basis == "corpus" else evidence


def _held_out_by_row(live: Live) -> np.ndarray:
    """From the newest cross-validation of the kind of model that is live. Its live scores have seen the labels."""
    by_row = np.full(len(live.run), np.nan)
    evaluated = live.record.run.rankings.filter(classifier=live.record.classifier, auc__isnull=False).first()
    if evaluated and (held_out := load_held_out(evaluated)):
        labels, scores = held_out
        by_row[labels.rows] = scores
    return by_row
