"""Zipf's ranking of a corpus's words, and Luhn's two cut-offs on it."""

import numpy as np
import polars as pl

COMMON_SHARE_OF_TEXT = 0.4
RARE_BELOW = 3


def word_ranks(words: pl.DataFrame) -> pl.DataFrame:
    """`rank`, `word` and `count`, commonest first, from a run's words. Numbers and punctuation are left out."""
    spelt = words.filter(pl.col("count") > 0, pl.col("folded").str.contains(r"\p{L}"))
    counted = spelt.group_by(word="folded").agg(pl.col("count").sum())
    return counted.sort("count", "word", descending=[True, False]).with_row_index("rank", offset=1)


def luhn_cutoffs(counts: np.ndarray) -> tuple[int, int]:
    """The first and last rank of the words that are neither too common nor too rare to say what a text is about.

    Luhn gave no formula. Too common are the first words, that make up two fifths of the text; too rare, those seen
    once or twice.
    """
    too_common = int(np.count_nonzero(np.cumsum(counts) <= COMMON_SHARE_OF_TEXT * counts.sum()))
    return too_common + 1, max(too_common + 1, int(np.count_nonzero(counts >= RARE_BELOW)))
