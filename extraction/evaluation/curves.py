"""A ranker at every threshold: the ROC curve, its area, and the curves that follow from the same table."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from extraction.evaluation.confusion import Confusion
from extraction.messages import translatable

BANDS = (
    (0.97, translatable("excellent")),
    (0.92, translatable("very good")),
    (0.75, translatable("good")),
    (0.50, translatable("fair")),
    (0.00, translatable("worse than chance")),
)
NORMAL_95 = 1.959964


@dataclass(frozen=True)
class Curve:
    """What is called a term when the score must reach each threshold. The first threshold, infinity, calls nothing.

    The effective counts are how many unweighted labels would say as much as the weighted ones (Kish).
    """

    thresholds: np.ndarray
    true_positives: np.ndarray
    false_positives: np.ndarray
    effective_terms: float
    effective_non_terms: float

    @classmethod
    def of(cls, is_term: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> "Curve":
        """A label whose score is undefined (NaN) is left out. Tied scores make one step."""
        values = np.asarray(scores, dtype=float)
        defined = np.flatnonzero(~np.isnan(values))
        order = defined[np.argsort(-values[defined], kind="stable")]
        values, actual = values[order], np.asarray(is_term, dtype=bool)[order]
        mass = np.ones(len(order)) if weights is None else np.asarray(weights, dtype=float)[order]
        ends_tie = values != np.append(values[1:], np.nan)
        return cls(
            thresholds=np.append(np.inf, values[ends_tie]),
            true_positives=np.append(0, np.cumsum(mass * actual)[ends_tie]),
            false_positives=np.append(0, np.cumsum(mass * ~actual)[ends_tie]),
            effective_terms=_effective_count(mass[actual]),
            effective_non_terms=_effective_count(mass[~actual]),
        )

    @property
    def terms(self) -> float:
        return float(self.true_positives[-1])

    @property
    def non_terms(self) -> float:
        return float(self.false_positives[-1])

    @property
    def recall(self) -> np.ndarray:
        return self.true_positives / self.terms

    @property
    def false_positive_rate(self) -> np.ndarray:
        return self.false_positives / self.non_terms

    @property
    def share_read(self) -> np.ndarray:
        return (self.true_positives + self.false_positives) / (self.terms + self.non_terms)

    @property
    def precision(self) -> np.ndarray:
        """NaN where nothing is called a term."""
        with np.errstate(invalid="ignore"):
            return self.true_positives / (self.true_positives + self.false_positives)

    @property
    def lift(self) -> np.ndarray:
        """Precision as a multiple of a random order's."""
        return self.precision * (self.terms + self.non_terms) / self.terms

    @property
    def auc(self) -> float:
        """The chance that a term outranks a non-term, a tie counting half. NaN unless both classes have labels."""
        if not (self.terms and self.non_terms):
            return math.nan
        return min(1.0, float(np.trapezoid(self.recall, self.false_positive_rate)))

    def auc_interval(self) -> tuple[float, float]:
        """The 95 % score interval over Hanley and McNeil's variance (Newcombe 2006).

        Unlike the area plus or minus its error, it keeps a width when a few labels are ranked perfectly.
        """
        area, terms, non_terms = self.auc, self.effective_terms, self.effective_non_terms
        if math.isnan(area):
            return math.nan, math.nan
        truth = np.append(np.linspace(0, 1, 2001), area)
        dependence = ((terms + non_terms) / 2 - 1) * ((1 - truth) / (2 - truth) + truth / (1 + truth))
        variance = truth * (1 - truth) * (1 + dependence) / (terms * non_terms)
        plausible = truth[(truth - area) ** 2 <= NORMAL_95**2 * variance]
        return float(plausible.min()), float(plausible.max())

    def confusion(self, step: int) -> Confusion:
        hits, false_alarms = float(self.true_positives[step]), float(self.false_positives[step])
        return Confusion(hits, self.terms - hits, false_alarms, self.non_terms - false_alarms)

    def step_at(self, threshold: float) -> int:
        """The step that calls terms exactly the labels that score `threshold` or more."""
        return int(np.count_nonzero(self.thresholds[1:] >= threshold))


def auc(is_term: ArrayLike, scores: ArrayLike) -> float:
    return Curve.of(is_term, scores).auc


def band(area: float) -> str:
    return next(name for floor, name in BANDS if area >= floor)


def _effective_count(weights: np.ndarray) -> float:
    return float(weights.sum() ** 2 / (weights**2).sum()) if weights.any() else 0.0
