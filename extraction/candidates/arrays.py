"""Grouping over integer arrays."""

import numpy as np

DENSE_KEYS = 1 << 26


def factorise(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct non-negative keys. Returns each key's number, and an index of a key for each number."""
    if len(keys) and keys.max() < min(DENSE_KEYS, 64 * len(keys)):
        present = np.zeros(int(keys.max()) + 1, dtype=bool)
        present[keys] = True
        numbers = (np.cumsum(present, dtype=np.int32) - 1)[keys]
    else:
        order = np.argsort(keys)
        numbers = np.empty(len(keys), dtype=np.int32)
        numbers[order] = np.cumsum(opens_run(keys[order]), dtype=np.int32) - 1
        del order
    firsts = np.empty(numbers.max(initial=-1) + 1, dtype=np.int32)
    firsts[numbers[::-1]] = np.arange(len(keys) - 1, -1, -1, dtype=np.int32)
    return numbers, firsts


def opens_run(values: np.ndarray) -> np.ndarray:
    """Where a value differs from the one before it."""
    opens = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def count_pairs(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct pairs of non-negative 32-bit integers, in order, and how often each occurs."""
    pairs = groups.astype(np.int64) << 32 | values
    pairs.sort()
    firsts = np.flatnonzero(opens_run(pairs))
    return pairs[firsts] >> 32, pairs[firsts] & 0xFFFFFFFF, np.diff(firsts, append=len(pairs))


def tally(numbers: np.ndarray, size: int) -> np.ndarray:
    """Like `np.bincount`, without its 64-bit copy of the input."""
    counts = np.zeros(size, dtype=np.int32)
    np.add.at(counts, numbers, np.int32(1))
    return counts


def spread(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges start, start + 1, ... of these lengths, end to end."""
    lengths = lengths.astype(np.int64)
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
