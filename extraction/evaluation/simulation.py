"""A reviewer who answers from a gold list, played through the live queue's policy."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from extraction.candidates.forms import fold
from extraction.learning.labels import Labels
from extraction.learning.policy import next_offers, refit_due
from extraction.learning.ranker import Ranking
from extraction.run import Run


class Gold(NamedTuple):
    """How many gold forms each row holds, and how many the list has."""

    forms_by_row: np.ndarray
    forms: int

    @classmethod
    def of(cls, run: Run, terms: Iterable[str]) -> "Gold":
        rows = run.rows_of_forms(list({fold(term) for term in terms}))
        return cls(np.bincount(rows[rows >= 0], minlength=len(run)), len(rows))

    @property
    def is_term(self) -> np.ndarray:
        return self.forms_by_row > 0


def simulate(
    ranker: Callable[[Labels], Ranking],
    gold: Gold,
    decisions: int | None = None,
    seed: int = 0,
    wrong_share: float = 0.0,
    until_share: float = 0.8,
) -> tuple[Labels, Ranking]:
    """The answers in the order given, and the last ranking. The ranker sees nothing of the gold list but answers.

    Without a number of `decisions`, the review goes on until that share of the gold forms has been shown.
    """
    candidates = len(gold.forms_by_row)
    answers = gold.is_term ^ (np.random.default_rng(seed).random(candidates) < wrong_share)
    review = Labels.of(np.zeros(candidates, int), np.zeros(candidates, bool))
    available = np.ones(candidates, bool)
    labels = Labels.of()
    ranking, labels_at_last_fit, forms_found = ranker(labels), 0, 0
    for position in range(candidates if decisions is None else min(decisions, candidates)):
        if decisions is None and forms_found >= until_share * gold.forms:
            break
        if refit_due(labels_at_last_fit, position):
            ranking, labels_at_last_fit = ranker(labels), position
        [offer] = next_offers(ranking.scores, available, position, 1, seed)
        review.rows[position], review.is_term[position] = offer.row, answers[offer.row]
        review.drawn[position], available[offer.row] = offer.drawn or np.nan, False
        forms_found += gold.forms_by_row[offer.row]
        labels = review.select(slice(position + 1))
    return labels, ranker(labels)
