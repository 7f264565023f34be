"""Tests over a 2×2 table, given by its first cell, that cell's row and column totals, and the grand total.

Both are signed: negative where the first cell is below expectation. They are NaN where a row or column is empty.
"""

import numpy as np

Counts = np.ndarray | float


def chi_squared(observed: np.ndarray, row: Counts, column: Counts, total: Counts) -> np.ndarray:
    """Pearson's Σ (O − E)² / E, with no continuity correction."""
    return _signed_sum(
        [(cell - expected) ** 2 / expected for cell, expected in _cells(observed, row, column, total)],
        observed - row * column / total,
    )


def log_likelihood(observed: np.ndarray, row: Counts, column: Counts, total: Counts) -> np.ndarray:
    """Dunning's G² = 2 Σ O ln(O/E), where an empty cell adds nothing."""
    terms = [
        2 * cell * np.log(np.where(cell > 0, cell, 1) / expected)
        for cell, expected in _cells(observed, row, column, total)
    ]
    return _signed_sum(terms, observed - row * column / total)


def _cells(observed: np.ndarray, row: Counts, column: Counts, total: Counts) -> list[tuple[np.ndarray, Counts]]:
    return [
        (observed, row * column / total),
        (row - observed, row * (total - column) / total),
        (column - observed, (total - row) * column / total),
        (total - row - column + observed, (total - row) * (total - column) / total),
    ]


def _signed_sum(terms: list[np.ndarray], excess: np.ndarray) -> np.ndarray:
    return np.sign(excess) * np.abs(sum(terms))
