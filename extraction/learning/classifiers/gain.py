"""The gain and gain ratio of each attribute's best split, compiled: a decision list weighs thousands of them.

From Quinlan, C4.5: Programs for Machine Learning (1993), chapters 2 and 3, with the charge on numeric thresholds of
"Improved use of continuous attributes in C4.5" (1996).
"""

import math

import numpy as np
from numba import njit

FEWEST_CASES = 2
MOST_CASES_ASKED_OF_A_CUT = 25
TOLERANCE = 1e-6


@njit(cache=True, nogil=True, inline="always")
def _weighted_log(weight: float) -> float:
    return weight * math.log2(weight) if weight > TOLERANCE else 0.0


@njit(cache=True, nogil=True, inline="always")
def information(weights: np.ndarray) -> float:
    """Bits to name the group of every case, given the groups' weights."""
    total = bits = 0.0
    for weight in weights:
        total += weight
        bits -= _weighted_log(weight)
    return bits + _weighted_log(total)


@njit(cache=True, nogil=True)
def entropies(table: np.ndarray) -> np.ndarray:
    """Of each row of class weights."""
    result = np.empty(len(table))
    for row in range(len(table)):
        result[row] = information(table[row]) / table[row].sum()
    return result


@njit(cache=True, nogil=True)
def assess_attribute(
    column: np.ndarray, order: np.ndarray, classes: np.ndarray, weights: np.ndarray, class_count: int, nominal: bool
) -> tuple[float, float, float]:
    """Gain, gain ratio and threshold; a gain of NaN where no split leaves enough cases on two sides.

    `order` lists the examples whose value is known, by value. `weights` is zero for those outside the node. Cases with
    a missing value save no bits, and count as one more outcome of the split.
    """
    # A row for each distinct value in the node, with its class weights.
    table, values, distinct = np.zeros((len(order), class_count)), np.empty(len(order)), 0
    known = np.zeros(class_count)
    for example in order:
        if weights[example] > 0:
            if distinct == 0 or column[example] != values[distinct - 1]:
                values[distinct] = column[example]
                distinct += 1
            table[distinct - 1, classes[example]] += weights[example]
            known[classes[example]] += weights[example]
    if nominal:
        remaining, branch_logs, cut = _by_category(table[:distinct])
    else:
        remaining, branch_logs, cut = _by_best_cut(table[:distinct], known)
    saved, total = information(known) - remaining, weights.sum()
    if math.isinf(remaining) or (saved <= 0 and not nominal):
        return math.nan, math.nan, math.nan
    split_bits = _weighted_log(total) - branch_logs - _weighted_log(total - known.sum())
    return saved / total, saved / split_bits, (values[cut] + values[cut + 1]) / 2


@njit(cache=True, nogil=True)
def _by_category(table: np.ndarray) -> tuple[float, float, int]:
    remaining, branch_logs, large_enough = 0.0, 0.0, 0
    for row in range(len(table)):
        size = table[row].sum()
        remaining += information(table[row])
        branch_logs += _weighted_log(size)
        large_enough += size >= FEWEST_CASES - TOLERANCE
    return remaining if large_enough >= 2 else math.inf, branch_logs, 0


@njit(cache=True, nogil=True)
def _by_best_cut(table: np.ndarray, known: np.ndarray) -> tuple[float, float, int]:
    """The bits that remain include those to name the cut among all that were tried."""
    total = known.sum()
    fewest = min(max(0.1 * total / len(known), FEWEST_CASES), MOST_CASES_ASKED_OF_A_CUT) - TOLERANCE
    below, above, size = np.zeros(len(known)), known.copy(), 0.0
    least, best_size, best_cut, tried = math.inf, 0.0, 0, 0
    for cut in range(len(table) - 1):
        for each in range(len(known)):
            below[each] += table[cut, each]
            above[each] -= table[cut, each]
            size += table[cut, each]
        if fewest <= size <= total - fewest:
            tried += 1
            remaining = information(below) + information(above)
            if remaining < least:
                least, best_size, best_cut = remaining, size, cut
    return least + math.log2(max(tried, 1)), _weighted_log(best_size) + _weighted_log(total - best_size), best_cut
