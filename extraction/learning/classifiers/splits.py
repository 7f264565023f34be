"""How C4.5 chooses a test: by gain ratio, with fractional cases for missing values.

From Quinlan, C4.5: Programs for Machine Learning (1993), chapters 2 and 3, with the charge on numeric thresholds of
"Improved use of continuous attributes in C4.5" (1996).
"""

from typing import NamedTuple

import numpy as np

from extraction.learning.classifiers.examples import Attribute, Examples

FEWEST_CASES = 2
MOST_CASES_ASKED_OF_A_CUT = 25
MANY_CATEGORIES_SHARE = 0.3
TOLERANCE = 1e-6


class Cases(NamedTuple):
    """Rows of a table of values. A weight below one is the part of a case that a missing value sent this way."""

    rows: np.ndarray
    weights: np.ndarray

    @classmethod
    def whole(cls, count: int) -> "Cases":
        return cls(np.arange(count), np.ones(count))

    def class_weights(self, examples: Examples) -> np.ndarray:
        return np.bincount(examples.classes[self.rows], self.weights, len(examples.class_names))


class Split(NamedTuple):
    """A nominal split has a branch a category. A numeric one has branch 0 up to its threshold, and 1 above."""

    attribute: int
    threshold: float | None = None

    def branches(self, values: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Each row's branch; -1 where its value is missing."""
        column = values[rows, self.attribute]
        return np.where(np.isnan(column), -1, column if self.threshold is None else column > self.threshold).astype(int)

    def condition(self, branch: int, attributes: tuple[Attribute, ...]) -> str:
        name, categories = attributes[self.attribute]
        if self.threshold is None:
            return f"{name} = {categories[branch]}"
        return f"{name} {'>' if branch else '≤'} {self.threshold:.6g}"


class Partition(NamedTuple):
    """The cases of each branch that has any, and its share of the cases whose value is known."""

    subsets: dict[int, Cases]
    shares: dict[int, float]


class _Option(NamedTuple):
    split: Split
    gain: float
    gain_ratio: float


def partition(split: Split, values: np.ndarray, cases: Cases) -> Partition:
    branches = split.branches(values, cases.rows)
    known = np.bincount(branches + 1, cases.weights)[1:]
    shares = {int(branch): float(known[branch] / known.sum()) for branch in np.flatnonzero(known)}
    return Partition({branch: follow(branch, share, branches, cases) for branch, share in shares.items()}, shares)


def follow(branch: int, share: float, branches: np.ndarray, cases: Cases) -> Cases:
    """The cases that take a branch, and `share` of each one whose value is missing."""
    missing = branches < 0
    taken = missing | (branches == branch)
    return Cases(cases.rows[taken], np.where(missing, cases.weights * share, cases.weights)[taken])


def information(weights: np.ndarray) -> np.ndarray:
    """Bits to name the group of every case, given the groups' weights along the first axis."""
    return _weighted_log(weights.sum(axis=0)) - _weighted_log(weights).sum(axis=0)


def best_split(examples: Examples, cases: Cases) -> Split | None:
    """The greatest gain ratio among the splits of at least average gain; None when the cases should stay a leaf."""
    class_weights = cases.class_weights(examples)
    total = class_weights.sum()
    if total < 2 * FEWEST_CASES or class_weights.max() > total - TOLERANCE:
        return None
    by_class = (examples.classes[cases.rows] == np.arange(len(class_weights))[:, None]) * cases.weights
    options = []
    for index, attribute in enumerate(examples.attributes):
        assess = _nominal_option if attribute.categories else _numeric_option
        if option := assess(index, examples.values[cases.rows, index], by_class, total):
            options.append(option)
    # An attribute with nearly a category a case has a gain that nothing else could reach, so it sets no bar.
    many = max(MANY_CATEGORIES_SHARE * len(examples.classes), min(len(each.categories) for each in examples.attributes))
    gains = [option.gain for option in options if len(examples.attributes[option.split.attribute].categories) <= many]
    bar = max(sum(gains) / len(gains) - 1e-3, TOLERANCE) if gains else np.inf
    eligible = [option for option in options if option.gain >= bar]
    if not eligible:
        return None
    return _attested(max(eligible, key=lambda option: option.gain_ratio).split, examples)


def _nominal_option(attribute: int, column: np.ndarray, by_class: np.ndarray, total: float) -> _Option | None:
    known = ~np.isnan(column)
    categories = column[known].astype(int)
    table = np.array([np.bincount(categories, weights[known]) for weights in by_class])
    sizes = table.sum(axis=0)
    if np.count_nonzero(sizes >= FEWEST_CASES - TOLERANCE) < 2:
        return None
    return _option(Split(attribute), information(table.sum(axis=1)) - information(table).sum(), sizes, total)


def _numeric_option(attribute: int, column: np.ndarray, by_class: np.ndarray, total: float) -> _Option | None:
    order = column.argsort()[: np.count_nonzero(column == column)]
    if not len(order):
        return None
    ordered, below = column[order], by_class[:, order].cumsum(axis=1)
    sizes = below.sum(axis=0)
    known = sizes[-1]
    fewest = min(max(0.1 * known / len(by_class), FEWEST_CASES), MOST_CASES_ASKED_OF_A_CUT) - TOLERANCE
    cuts = np.flatnonzero((ordered[:-1] < ordered[1:]) & (sizes[:-1] >= fewest) & (sizes[:-1] <= known - fewest))
    if not len(cuts):
        return None
    remaining = information(below[:, cuts]) + information(below[:, -1:] - below[:, cuts])
    bits_saved = information(below[:, -1]) - remaining.min() - np.log2(len(cuts))
    if bits_saved <= 0:
        return None
    cut = cuts[remaining.argmin()]
    split = Split(attribute, (ordered[cut] + ordered[cut + 1]) / 2)
    return _option(split, bits_saved, np.array([sizes[cut], known - sizes[cut]]), total)


def _option(split: Split, bits_saved: float, sizes: np.ndarray, total: float) -> _Option:
    """Cases with a missing value save no bits, and count as one more outcome of the split."""
    return _Option(split, bits_saved / total, bits_saved / float(information(np.append(sizes, total - sizes.sum()))))


def _attested(split: Split, examples: Examples) -> Split:
    """Lower a threshold to a value that occurs, so that the tree shows only numbers from the data."""
    if split.threshold is None:
        return split
    column = examples.values[:, split.attribute]
    return Split(split.attribute, float(column[column <= split.threshold].max()))


def _weighted_log(weights: np.ndarray) -> np.ndarray:
    return weights * np.log2(np.maximum(weights, 1e-300))
