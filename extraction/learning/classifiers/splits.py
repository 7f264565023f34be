"""The tests of a C4.5 tree, how one is chosen, and how cases with a missing value are shared among its branches."""

import math
from typing import NamedTuple

import numpy as np

from extraction.learning.classifiers.examples import Attribute, Condition, Examples
from extraction.learning.classifiers.gain import TOLERANCE, assess_attribute

MANY_CATEGORIES_SHARE = 0.3
SHOWN_DIGITS = 4


class Cases(NamedTuple):
    """Rows of a table of values. A weight below one is the part of a case that a missing value sent this way."""

    rows: np.ndarray
    weights: np.ndarray

    @classmethod
    def whole(cls, count: int) -> "Cases":
        return cls(np.arange(count), np.ones(count))

    def class_weights(self, examples: Examples) -> list[float]:
        return np.bincount(examples.classes[self.rows], self.weights, len(examples.class_names)).tolist()


class Split(NamedTuple):
    """A nominal split has a branch a category. A numeric one has branch 0 up to its threshold, and 1 above."""

    attribute: int
    threshold: float | None = None

    def branches(self, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Each row's branch; -1 where its value is missing."""
        column = values[rows, self.attribute]
        return np.where(np.isnan(column), -1, column if self.threshold is None else column > self.threshold).astype(int)

    def condition(self, branches: list[int], attributes: tuple[Attribute, ...]) -> Condition:
        """What the cases of these branches have in common. Only a nominal split is asked about several."""
        name, categories = attributes[self.attribute]
        if self.threshold is None:
            return Condition(name, "=", tuple(categories[branch] for branch in branches))
        value = np.format_float_positional(self.threshold, SHOWN_DIGITS, fractional=False, trim="-")
        return Condition(name, ">" if branches[0] else "≤", (value,))


class Partition:
    """Cases divided by a split. For each branch that has any: its share of the known cases, and its class weights."""

    def __init__(self, split: Split, examples: Examples, cases: Cases) -> None:
        self._cases, self._branches = cases, split.branches(examples.values, cases.rows)
        classes = len(examples.class_names)
        cells = (self._branches + 1) * classes + examples.classes[cases.rows]
        table = np.bincount(cells, cases.weights, (self._branches.max() + 2) * classes).reshape(-1, classes)
        missing, sizes = table[0], table[1:].sum(axis=1)
        taken = np.flatnonzero(sizes)
        shares = sizes[taken] / sizes.sum()
        self.shares: dict[int, float] = dict(zip(taken.tolist(), shares.tolist(), strict=True))
        self.class_weights: np.ndarray = table[1:][taken] + shares[:, None] * missing

    def subset(self, branch: int) -> Cases:
        return follow(branch, self.shares[branch], self._branches, self._cases)


def follow(branch: int, share: float, branches: np.ndarray, cases: Cases) -> Cases:
    """The cases that take a branch, and `share` of each one whose value is missing."""
    missing = branches < 0
    taken = missing | (branches == branch)
    return Cases(cases.rows[taken], np.where(missing, cases.weights * share, cases.weights)[taken])


def best_split(examples: Examples, cases: Cases) -> Split | None:
    """The greatest gain ratio among the splits of at least average gain; None when no split gains anything."""
    weights = np.bincount(cases.rows, cases.weights, len(examples.classes))
    sizes = [len(attribute.categories) for attribute in examples.attributes]
    options = [
        assess_attribute(column, order, examples.classes, weights, len(examples.class_names), size > 0)
        for (column, order), size in zip(examples.sorted_columns, sizes, strict=True)
    ]
    # An attribute with nearly a category a case has a gain that nothing else could reach, so it sets no bar.
    many = max(MANY_CATEGORIES_SHARE * len(weights), min(sizes))
    gains = [gain for (gain, _, _), size in zip(options, sizes, strict=True) if size <= many and not math.isnan(gain)]
    bar = max(sum(gains) / len(gains) - 1e-3, TOLERANCE) if gains else math.inf
    ratios = {attribute: ratio for attribute, (gain, ratio, _) in enumerate(options) if gain >= bar}
    if not ratios:
        return None
    best = max(ratios, key=ratios.__getitem__)
    if sizes[best]:
        return Split(best)
    # The threshold is lowered to a value that occurs, so that the tree shows only numbers from the data.
    column = examples.values[:, best]
    return Split(best, float(column[column <= options[best][2]].max()))
