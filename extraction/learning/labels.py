"""What people have said about a run's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Labels:
    """One label a row, in decision order."""

    rows: np.ndarray
    is_term: np.ndarray
    drawn: np.ndarray  # A random draw's probability; NaN for any other label.
    listed: np.ndarray  # It came in a list, such as a glossary, whose share of terms says nothing about the corpus.

    @classmethod
    def of(
        cls, rows: Sequence[int] | np.ndarray = (), is_term: Sequence[bool] | np.ndarray = (), listed: bool = False
    ) -> "Labels":
        """Labels that were not drawn at random; with no arguments, no labels."""
        return cls(
            np.asarray(rows, np.int64),
            np.asarray(is_term, bool),
            np.full(len(rows), np.nan),
            np.full(len(rows), listed),
        )

    def __len__(self) -> int:
        return len(self.rows)

    def select(self, which: np.ndarray | slice) -> "Labels":
        return Labels(self.rows[which], self.is_term[which], self.drawn[which], self.listed[which])

    @property
    def terms(self) -> int:
        return int(self.is_term.sum())

    @property
    def non_terms(self) -> int:
        return len(self) - self.terms

    @property
    def at_random(self) -> np.ndarray:
        return ~np.isnan(self.drawn)
