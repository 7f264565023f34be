"""Grouping over integer arrays."""

import numpy as np
import polars as pl

from extraction.compiling import compiled

MIXER = np.uint64(0x9E3779B97F4A7C15)
FEWEST_SLOTS = 1 << 12


def factorise(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct keys in order of appearance. Returns each key's number, and each number's first index."""
    keys = _read_only(keys.astype(np.uint64, copy=False))
    numbers, firsts, distinct = np.empty(len(keys), np.int32), np.empty(len(keys), np.int32), np.empty_like(keys)
    done, count, slots = 0, 0, FEWEST_SLOTS
    while done < len(keys):
        done, count = _number(keys, done, count, np.zeros(slots, np.int32), numbers, firsts, distinct)
        slots *= 4
    return numbers, firsts[:count].copy()


def factorise_texts(texts: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """The same for texts, which are told apart by 64-bit hashes."""
    return factorise(texts.hash().to_numpy())


@compiled
def _number(
    keys: np.ndarray,
    done: int,
    count: int,
    slots: np.ndarray,
    numbers: np.ndarray,
    firsts: np.ndarray,
    distinct: np.ndarray,
) -> tuple[int, int]:
    """Goes on from `done` until `slots`, an empty hash table of numbers plus one, is a third full."""
    mask, shift = np.uint64(len(slots) - 1), np.uint64(64 - round(np.log2(len(slots))))
    for number in range(count):
        slot = distinct[number] * MIXER >> shift
        while slots[slot]:
            slot = (slot + np.uint64(1)) & mask
        slots[slot] = number + 1
    while done < len(keys) and 3 * count < len(slots):
        slot = keys[done] * MIXER >> shift
        while slots[slot] and distinct[slots[slot] - 1] != keys[done]:
            slot = (slot + np.uint64(1)) & mask
        if not slots[slot]:
            distinct[count], firsts[count] = keys[done], done
            count += 1
            slots[slot] = count
        numbers[done] = slots[slot] - 1
        done += 1
    return done, count


def look_up(table: np.ndarray, indices: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """`table[indices]` without NumPy's widening of each index, for columns with a row a token."""
    found = np.empty(len(indices), table.dtype) if out is None else out
    bits = f"u{table.itemsize}"  # So that one compiled loop serves all types of a size.
    _look_up(_read_only(table.view(bits)), _read_only(indices), found.view(bits))
    return found


@compiled
def _look_up(table: np.ndarray, indices: np.ndarray, found: np.ndarray) -> None:
    for place in range(len(indices)):
        found[place] = table[indices[place]]


def marked(size: int, indices: np.ndarray) -> np.ndarray:
    marks = np.zeros(size, dtype=bool)
    marks[indices] = True
    return marks


def opens_run(values: np.ndarray) -> np.ndarray:
    """Where a value differs from the one before it."""
    opens = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def tally(numbers: np.ndarray, size: int, where: np.ndarray | None = None) -> np.ndarray:
    """How often each number below `size` occurs, in all places or in those where a mask is true."""
    counts = np.zeros(size, dtype=np.int32)
    _tally(_read_only(numbers), np.broadcast_to(True if where is None else where, numbers.shape), counts)
    return counts


@compiled
def _tally(numbers: np.ndarray, where: np.ndarray, counts: np.ndarray) -> None:
    for place in range(len(numbers)):
        counts[numbers[place]] += where[place]


def greatest(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Each group's greatest value, or 0."""
    found = np.zeros(size, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def spread(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges start, start + 1, ... of these lengths, end to end."""
    lengths = lengths.astype(np.int64)
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def _read_only(array: np.ndarray) -> np.ndarray:
    """A loop would be compiled once more for arrays that can be written to."""
    view = array.view()
    view.flags.writeable = False
    return view
