"""Stratified cross-validation."""

from collections.abc import Callable

import numpy as np

FOLDS = 10
REPEATS = 10


def stratified_folds(is_term: np.ndarray, seed: int, count: int = FOLDS) -> np.ndarray:
    """Each label's fold. Folds differ by at most one in size, and by at most one in terms."""
    shuffled = np.random.default_rng(seed).permutation(len(is_term))
    by_class = shuffled[np.argsort(is_term[shuffled], kind="stable")]
    folds = np.empty(len(is_term), dtype=int)
    folds[by_class] = np.arange(len(is_term)) % count
    return folds


def cross_validate(fit_and_score: Callable[[np.ndarray, np.ndarray], np.ndarray], folds: np.ndarray) -> np.ndarray:
    """Each label's score from `fit_and_score(training indices, test indices)`, fitted without that label's fold."""
    scores = np.empty(len(folds))
    for fold in np.unique(folds):
        held_out = folds == fold
        scores[held_out] = fit_and_score(np.flatnonzero(~held_out), np.flatnonzero(held_out))
    return scores
