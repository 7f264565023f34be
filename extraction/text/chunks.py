"""Text cut at its spaces into chunks, each known by its place among the distinct ones."""

import numpy as np
import polars as pl

from extraction.compiling import compiled

SPACE, LINE_END, HYPHEN = b" \n-"


def cut_at_spaces(encoded: bytes) -> tuple[pl.Series, np.ndarray, np.ndarray]:
    """The distinct chunks of a UTF-8 text; then, for every chunk, which of them it is and its offset in bytes.

    Control characters count as spaces, but for a line break after a hyphen, which stays inside its chunk.
    """
    text = np.frombuffer(encoded + b" ", dtype=np.uint8)
    most = len(text) // 2 + 1
    ids, starts = np.empty(most, dtype=np.int32), np.empty(most, dtype=np.int64)
    spellings, spelling_starts = np.empty(len(text), dtype=np.uint8), np.zeros(most + 1, dtype=np.int64)
    slots = np.zeros(1 << most.bit_length(), dtype=np.int32)
    count, size = _scan(text, slots, spellings, spelling_starts, ids, starts)
    distinct = pl.Series([str(spellings[:size].data, "utf-8")]).str.split(" ")[0]
    return distinct[:-1], ids[:count], starts[:count]


@compiled
def _scan(
    text: np.ndarray,
    slots: np.ndarray,
    spellings: np.ndarray,
    spelling_starts: np.ndarray,
    ids: np.ndarray,
    starts: np.ndarray,
) -> tuple[int, int]:
    """`slots` is a hash table of ids plus one. `spellings` gets each distinct chunk, followed by a space."""
    count = distinct = start = digest = 0
    for end in range(len(text)):
        if text[end] > SPACE or (text[end] == LINE_END and end > start and text[end - 1] == HYPHEN):
            digest = (digest ^ text[end]) * 0x100000001B3
            continue
        if end > start:
            slot, size, same = digest ^ (digest >> 32), end - start, -1
            while same != size:
                slot = (slot + 1) & (len(slots) - 1)
                if not slots[slot]:
                    free = spelling_starts[distinct]
                    for offset in range(size):
                        spellings[free + offset] = text[start + offset]
                    spellings[free + size] = SPACE
                    distinct += 1
                    slots[slot], spelling_starts[distinct] = distinct, free + size + 1
                known = spelling_starts[slots[slot] - 1]
                if spelling_starts[slots[slot]] - known == size + 1:
                    same = 0
                    while same < size and spellings[known + same] == text[start + same]:
                        same += 1
            ids[count], starts[count] = slots[slot] - 1, start
            count += 1
        start, digest = end + 1, 0
    return count, spelling_starts[distinct]
