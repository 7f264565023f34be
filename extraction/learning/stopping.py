"""When to stop: how many terms are still unseen, and how many the last decisions found."""

from typing import NamedTuple

import numpy as np

from extraction.learning.labels import Labels

FEWEST_DRAWS = 5
RECENT = 50


class Unseen(NamedTuple):
    """The terms among the undecided candidates, with a 90 % interval, and the random draws that it rests on."""

    estimate: int
    low: int
    high: int
    draws: int


class Yield(NamedTuple):
    terms: int
    decisions: int


def estimate_unseen(scores: np.ndarray, labels: Labels) -> Unseen | None:
    """None until the labels hold FEWEST_DRAWS random draws. Every row without a label counts as unseen."""
    draws = labels.at_random
    if draws.sum() < FEWEST_DRAWS:
        return None
    found_since = np.cumsum(labels.is_term[::-1])[::-1]
    estimates = (labels.is_term / labels.drawn - found_since)[draws]
    margin = 1.645 * estimates.std() / np.sqrt(len(estimates))
    bounds = np.clip(estimates.mean() + np.array([0, -margin, margin]), 0, len(scores) - len(labels))
    return Unseen(round(bounds[0]), round(bounds[1]), round(bounds[2]), len(estimates))


def recent_yield(labels: Labels) -> Yield:
    """Terms among the last decisions, leaving out the random draws."""
    recent = labels.is_term[~labels.at_random][-RECENT:]
    return Yield(int(recent.sum()), len(recent))
