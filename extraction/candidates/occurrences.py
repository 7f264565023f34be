"""Where each candidate occurs."""

from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.arrays import look_up, opens_run, spread
from extraction.candidates.counting import Sightings
from extraction.text.corpus import CLUTTER, Corpus

LENGTH_BITS, START_BITS = 5, 31


class Occurrences(NamedTuple):
    """Row r occurs at starts[bounds[r]:bounds[r + 1]], in the order of the text."""

    bounds: np.ndarray  # int64
    starts: np.ndarray  # int32 tokens
    lengths: np.ndarray  # uint8

    @classmethod
    def gather(cls, sightings: list[Sightings], row_of_variant: np.ndarray, row_count: int) -> "Occurrences":
        packed = np.empty(sum(len(level.starts) for level in sightings), dtype=np.int64)
        filled = 0
        for level in sightings:
            part = packed[filled : filled + len(level.starts)]
            part[:] = look_up(row_of_variant, level.variants)
            part <<= START_BITS
            part |= level.starts
            part <<= LENGTH_BITS
            part |= level.length
            filled += len(part)
        packed.sort()
        bounds = np.searchsorted(packed, np.arange(row_count + 1) << (START_BITS + LENGTH_BITS))
        packed = packed[bounds[0] :]  # Variants with no row have -1, and came first.
        lengths = packed.astype(np.uint8) & (1 << LENGTH_BITS) - 1
        packed >>= LENGTH_BITS
        packed &= (1 << START_BITS) - 1
        return cls(bounds - bounds[0], packed.astype(np.int32), lengths)

    def of(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        span = slice(self.bounds[row], self.bounds[row + 1])
        return self.starts[span], self.lengths[span]

    def between(self, first_token: int, end_token: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows, starts and lengths of the occurrences that start in this range of tokens."""
        found = np.flatnonzero((self.starts >= np.int32(first_token)) & (self.starts < np.int32(end_token)))
        return np.searchsorted(self.bounds, found, side="right") - 1, self.starts[found], self.lengths[found]

    def outside_clutter(self, corpus: Corpus) -> "Occurrences":
        clean = look_up(corpus.flags, self.starts) & CLUTTER == 0
        bounds = self.bounds - np.flatnonzero(~clean).searchsorted(self.bounds)
        return Occurrences(bounds, self.starts[clean], self.lengths[clean])


def find_nesting(
    token_count: int, sightings: list[Sightings], row_of_variant: np.ndarray, forms: pl.DataFrame
) -> pl.DataFrame:
    """The pairs of a `longer` row and a `shorter` one that it contains, from one occurrence of each form."""
    tokens, lengths, rows = (forms[name].to_numpy() for name in ("token", "length", "row"))
    row_at = np.empty(token_count, dtype=np.int32)
    pairs = []
    for level in sightings:
        row_at.fill(-1)
        row_at[level.starts] = look_up(row_of_variant, level.variants)
        containing = lengths > level.length
        places = lengths[containing] - level.length + 1
        longer, shorter = np.repeat(rows[containing], places), row_at[spread(tokens[containing], places)]
        found = (shorter >= 0) & (shorter != longer)
        pairs.append(shorter[found].astype(np.int64) << 32 | longer[found])
    packed = np.sort(np.concatenate(pairs))
    packed = packed[opens_run(packed)]
    return pl.DataFrame({"longer": packed.astype(np.int32), "shorter": (packed >> 32).astype(np.int32)})
