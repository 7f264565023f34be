"""Unithood from counts: how strongly a candidate's words attract each other."""

from typing import NamedTuple

import numpy as np

from extraction.measures.contingency import chi_squared, log_likelihood


class PartCounts(NamedTuple):
    """For the words a φ b: the counts of aφb, aφ, φb, φ, a and b. An empty φ counts as the corpus's size."""

    joint: np.ndarray
    prefix: np.ndarray
    suffix: np.ndarray
    middle: np.ndarray
    first: np.ndarray
    last: np.ndarray


@np.errstate(divide="ignore", invalid="ignore")
def association_measures(counts: PartCounts, size: float) -> dict[str, np.ndarray]:
    """A longer candidate is taken as a bigram at its weaker outer joint, a|φb or aφ|b. NaN where `joint` is 0."""
    joint = np.where(counts.joint > 0, counts.joint, np.nan)
    weaker_at_end = counts.prefix * counts.last >= counts.first * counts.suffix
    left = np.where(weaker_at_end, counts.prefix, counts.first)
    right = np.where(weaker_at_end, counts.last, counts.suffix)
    expected = left * right / size
    mutual_information = np.log2(joint / expected)
    # In a text such as "very very very", one token is both parts, and the table's last cell would be negative.
    total = np.maximum(size, left + right - joint)
    return {
        "t": (joint - expected) / np.sqrt(joint),
        "chi2": chi_squared(joint, left, right, total),
        "g2": log_likelihood(joint, left, right, total),
        "mi": mutual_information,
        "mi2": mutual_information + np.log2(joint / size),
        "mi3": mutual_information + 2 * np.log2(joint / size),
        "gmi": np.log2(joint * counts.middle / (counts.prefix * counts.suffix)),
    }
