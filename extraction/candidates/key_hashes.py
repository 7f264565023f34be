"""The hash of a span's key, from those of its words' keys and without spelling it out."""

from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.arrays import MIXER
from extraction.compiling import compiled

SPACE = ord(" ")


class KeyHashes(NamedTuple):
    """Polynomial hashes: that of two keys joined is the first one's times the second one's shift, plus its hash."""

    hashes: np.ndarray
    shifts: np.ndarray

    @classmethod
    def of(cls, keys: pl.Series) -> "KeyHashes":
        hashes, shifts = np.zeros(len(keys), np.uint64), np.ones(len(keys), np.uint64)
        letters = keys.str.replace_all(" ", "", literal=True).str.join(" ").item().encode()
        _hash(np.frombuffer(letters, np.uint8), hashes, shifts)
        return cls(hashes, shifts)

    def joined(self, spans: list[np.ndarray]) -> np.ndarray:
        """`spans` has the index of each span's first key, then that of each one's second, and so on."""
        hashes = np.zeros(len(spans[0]), np.uint64)
        for keys in spans:
            hashes *= self.shifts[keys]
            hashes += self.hashes[keys]
        return hashes


@compiled
def _hash(letters: np.ndarray, hashes: np.ndarray, shifts: np.ndarray) -> None:
    key = 0
    for letter in letters:
        if letter == SPACE:
            key += 1
        else:
            hashes[key] = hashes[key] * MIXER + letter
            shifts[key] *= MIXER
