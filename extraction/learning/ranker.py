"""The default ranker: the starter model's opinion, corrected by the labels."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit

from extraction.learning.embeddings import Embeddings
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared
from extraction.messages import Message

if TYPE_CHECKING:
    from extraction.run import Run

FOLDS = 5


@dataclass(frozen=True)
class Ranking:
    """A score in 0..1 for each row. Rows that score at least `threshold` are called terms."""

    scores: np.ndarray
    threshold: float
    ranker: Message


def rank(run: "Run", prepared: Prepared, labels: Labels, embeddings: Embeddings | None = None) -> Ranking:
    """Score every row. Any labels will do: none, or those of one class."""
    features = prepared.features[labels.rows]
    weights = np.zeros(features.shape[1])
    for _ in range(8):
        likelihood = expit(prepared.logits[labels.rows] + features @ weights)
        curvature = (features.T * likelihood * (1 - likelihood)) @ features + 10 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (labels.is_term - likelihood) - 10 * weights)
    scores = expit(prepared.logits + prepared.features @ weights).astype(np.float32)
    return Ranking(scores, 0.3, Message("Starter model and your decisions" if len(labels) else "Starter model"))


def held_out_scores(
    run: "Run",
    prepared: Prepared,
    labels: Labels,
    embeddings: Embeddings | None = None,
    folds: np.ndarray | None = None,
) -> np.ndarray:
    """Each label's score by a ranker that has not seen its fold. `folds` gives a fold number for each label."""
    if folds is None:
        folds = np.random.default_rng(0).permutation(len(labels)) % FOLDS
    scores = np.zeros(len(labels), np.float32)
    for fold in np.unique(folds):
        held_out = folds == fold
        scores[held_out] = rank(run, prepared, labels.select(~held_out), embeddings).scores[labels.rows[held_out]]
    return scores
