"""The confusion matrix, its rates, and what its cells cost."""

import math
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from extraction.messages import InputError, Message, translatable


class Rate(NamedTuple):
    label: str
    help: str


RATES = {
    "accuracy": Rate(translatable("Accuracy"), translatable("Calls that are right.")),
    "error": Rate(translatable("Error"), translatable("Calls that are wrong.")),
    "recall": Rate(translatable("Recall (sensitivity)"), translatable("Terms that it finds.")),
    "silence": Rate(translatable("Silence"), translatable("Terms that it misses.")),
    "precision": Rate(translatable("Precision"), translatable("Its terms that are right.")),
    "noise": Rate(translatable("Noise"), translatable("Its terms that are wrong.")),
    "f_measure": Rate(translatable("F-measure"), translatable("Recall and precision in one.")),
    "specificity": Rate(translatable("Specificity"), translatable("Non-terms that it leaves out.")),
    "false_positive_rate": Rate(translatable("False positive rate"), translatable("Non-terms that it lets in.")),
}


@dataclass(frozen=True)
class Costs:
    """What each kind of mistake costs, and what each kind of right answer is worth, in any one unit."""

    false_positive: float = 1.0
    false_negative: float = 1.0
    true_positive: float = 0.0
    true_negative: float = 0.0

    def __post_init__(self) -> None:
        if not all(math.isfinite(value) and value >= 0 for value in astuple(self)):
            raise InputError(Message("Costs and benefits must be numbers of zero or more."))
        if not (self.false_positive + self.true_negative and self.false_negative + self.true_positive):
            raise InputError(Message("Give a cost or a benefit above zero both to terms and to non-terms."))

    def slope(self, terms: float, non_terms: float) -> float:
        """The slope in ROC space along which benefit minus cost is constant.

        Without benefits it is (non-terms / terms) · (C_FP / C_FN). A mistake also forgoes the right answer's benefit.
        """
        return (non_terms / terms) * (
            (self.false_positive + self.true_negative) / (self.false_negative + self.true_positive)
        )


@dataclass(frozen=True)
class Confusion:
    """Counts are fractional when they are weighted or averaged. A rate with nothing to divide by is NaN."""

    true_positives: float
    false_negatives: float
    false_positives: float
    true_negatives: float

    @classmethod
    def of(cls, is_term: ArrayLike, predicted: ArrayLike) -> "Confusion":
        """`predicted` may hold a row for each repetition of an experiment: the result is their mean."""
        actual, called = np.asarray(is_term, dtype=bool), np.atleast_2d(np.asarray(predicted, dtype=bool))
        cells = (actual & called, actual & ~called, ~actual & called, ~actual & ~called)
        return cls(*(float(cell.sum() / len(called)) for cell in cells))

    @property
    def terms(self) -> float:
        return self.true_positives + self.false_negatives

    @property
    def non_terms(self) -> float:
        return self.false_positives + self.true_negatives

    @property
    def accuracy(self) -> float:
        return _share(self.true_positives + self.true_negatives, self.terms + self.non_terms)

    @property
    def error(self) -> float:
        return 1 - self.accuracy

    @property
    def recall(self) -> float:
        """Also called sensitivity, and the true positive rate."""
        return _share(self.true_positives, self.terms)

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def f_measure(self) -> float:
        return _share(2 * self.true_positives, self.terms + self.true_positives + self.false_positives)

    @property
    def specificity(self) -> float:
        return _share(self.true_negatives, self.non_terms)

    @property
    def false_positive_rate(self) -> float:
        return 1 - self.specificity

    @property
    def noise(self) -> float:
        return 1 - self.precision

    @property
    def silence(self) -> float:
        return 1 - self.recall

    def rates(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in RATES}

    def cost(self, costs: Costs) -> float:
        return self.false_positives * costs.false_positive + self.false_negatives * costs.false_negative

    def benefit(self, costs: Costs) -> float:
        return self.true_positives * costs.true_positive + self.true_negatives * costs.true_negative


def _share(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
