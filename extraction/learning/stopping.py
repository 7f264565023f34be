"""When to stop: how many terms are still unseen, and how many the last decisions found."""

from typing import NamedTuple

import numpy as np

from extraction.learning.labels import Labels
from extraction.learning.policy import places_of

FEWEST_DRAWS, MOST_DRAWS = 5, 2000
RECENT = 50
GRID = 150
SUREST = 0.85
SCORES_ERROR = 0.3
# A term's density at a place falls as 1 / (place + depth)². The depth is a share of the candidates.
DEPTHS = np.geomspace(0.003, 3, 16)
DEPTH_PRIOR = np.exp(-0.5 * np.square(np.log(DEPTHS / 0.08) / 1.5))


class Unseen(NamedTuple):
    """The terms among the undecided candidates, with a 90 % interval, and the random draws that it rests on."""

    estimate: int
    low: int
    high: int
    draws: int


class Yield(NamedTuple):
    terms: int
    decisions: int


def estimate_unseen(scores: np.ndarray, labels: Labels, trust_scores: bool = True) -> Unseen | None:
    """None until the labels hold FEWEST_DRAWS random draws. Every candidate without a label counts as unseen.

    When a draw was made, the terms left were those still unseen and those found since. They thin out down the ranking,
    at a rate that is not known either. The posterior of the two, on a grid, gives the median and the interval.
    The prior is around the sum of the scores, if these can be trusted as probabilities.
    """
    candidates = len(scores)
    draws, undecided = np.flatnonzero(labels.at_random)[-MOST_DRAWS:], candidates - len(labels)
    if len(draws) < FEWEST_DRAWS:
        return None
    if undecided <= 0:
        return Unseen(0, 0, 0, len(draws))
    found_since = np.cumsum(labels.is_term[::-1])[::-1][draws]
    unseen = np.geomspace(1, undecided + 1, GRID) - 1
    densities = _densities(labels.drawn[draws], draws, candidates)
    chances = np.clip((unseen[:, None, None] + found_since) * densities, 1e-9, SUREST)
    evidence = np.log(np.where(labels.is_term[draws], chances, 1 - chances)).sum(axis=2)
    posterior = np.exp(evidence - evidence.max()) @ DEPTH_PRIOR
    posterior *= _prior(unseen, scores, labels) if trust_scores else np.sqrt(unseen + 1)
    estimate, low, high = np.interp([0.5, 0.05, 0.95], np.cumsum(posterior) / posterior.sum(), unseen)
    return Unseen(round(estimate), int(low), int(np.ceil(high)), len(draws))


def _densities(probabilities: np.ndarray, decided: np.ndarray, candidates: int) -> np.ndarray:
    """For each depth and draw, the chance that any one of the terms left was the candidate drawn.

    Draws that share a probability are of a sample in which all were equally likely; the queue's never repeat.
    """
    left, depths = candidates - decided, candidates * DEPTHS[:, None] + decided
    by_place = (places_of(probabilities, left) + depths) ** -2 / (1 / depths - 1 / (depths + left))
    _, which, sharing = np.unique(probabilities, return_inverse=True, return_counts=True)
    return np.where(sharing[which] > 1, probabilities, by_place)


def _prior(unseen: np.ndarray, scores: np.ndarray, labels: Labels) -> np.ndarray:
    """Student's t over the logarithm, whose long tails let the draws overrule the scores.

    It is twice as wide at the start of a review, when nearly all is extrapolation, and wider for a handful of terms.
    """
    expected = max(scores.sum(dtype=float) - scores[labels.rows].sum(dtype=float), 0) + 1
    width = SCORES_ERROR * (1 + expected / (expected + labels.terms))
    return (1 + np.log((unseen + 1) / expected) ** 2 / (width**2 + 1 / expected) / 4) ** -2.5


def recent_yield(labels: Labels) -> Yield:
    """Terms among the last decisions, leaving out the random draws."""
    recent = labels.is_term[~labels.at_random][-RECENT:]
    return Yield(int(recent.sum()), len(recent))
