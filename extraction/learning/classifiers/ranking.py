"""A promoted classifier in the default ranker's place: fitted on all the labels, it classifies the whole run."""

from typing import TYPE_CHECKING

import numpy as np

from extraction.evaluation.validation import cross_validate, stratified_folds
from extraction.learning.classifiers.attributes import attribute_values, labelled_examples
from extraction.learning.classifiers.table import CLASSIFIERS
from extraction.learning.labels import Labels
from extraction.learning.ranker import Ranking
from extraction.messages import Message

if TYPE_CHECKING:
    from extraction.run import Run

# Just over a half: a tie, such as a tree's verdict on a pattern that it never saw, is not a term.
THRESHOLD = 0.500001
FEWEST_OF_A_CLASS = 2
MOST_LABELS = 5000
KEPT_OF_A_RARE_CLASS = 50
TIE_BREAK = 1e-4


def can_fit(labels: Labels) -> bool:
    """Two of a class leave one to learn from in every fold."""
    return min(labels.terms, labels.non_terms) >= FEWEST_OF_A_CLASS


def manageable(is_term: np.ndarray) -> np.ndarray:
    """Indices of all the labels or, past MOST_LABELS, of an even sample that keeps each class's share."""
    share = MOST_LABELS / max(len(is_term), MOST_LABELS)
    kept = []
    for members in (np.flatnonzero(is_term), np.flatnonzero(~is_term)):
        count = max(round(share * len(members)), min(len(members), KEPT_OF_A_RARE_CLASS))
        kept.append(members[np.linspace(0, len(members) - 1, count).round().astype(int)])
    return np.sort(np.concatenate(kept))


def rank_with(key: str, run: "Run", labels: Labels) -> Ranking:
    """Needs labels that `can_fit`. A tree gives thousands of rows one probability: among those, RFR sets the order."""
    classifier, examples = CLASSIFIERS[key], labelled_examples(run.table, labels.select(manageable(labels.is_term)))
    scores = classifier.fit(examples).probabilities(attribute_values(run.table, examples.attributes))[:, 1]
    usage = (run.table["rfr"].rank() / (len(run.table) + 1)).fill_null(0).to_numpy()
    same_side = (usage + (scores >= THRESHOLD)) / 2
    scores += TIE_BREAK * (same_side - scores)
    return Ranking(scores.astype(np.float32), THRESHOLD, Message("%(name)s, on your decisions", name=classifier.label))


def held_out_with(key: str, run: "Run", labels: Labels, folds: np.ndarray | None = None) -> np.ndarray:
    """Each label's score by a classifier that has not seen its fold."""
    examples = labelled_examples(run.table, labels)

    def fit_and_score(training: np.ndarray, test: np.ndarray) -> np.ndarray:
        model = CLASSIFIERS[key].fit(examples.select(training[manageable(labels.is_term[training])]))
        return model.probabilities(examples.values[test])[:, 1]

    return cross_validate(fit_and_score, stratified_folds(labels.is_term, seed=0) if folds is None else folds)
