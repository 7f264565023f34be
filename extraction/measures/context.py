"""Unithood from a candidate's surroundings: its neighbours, and the longer candidates that contain it."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import count_pairs
from extraction.candidates.grammar import NOUNS
from extraction.candidates.occurrences import Occurrences
from extraction.text.corpus import CLUTTER, SENTENCE_START, Corpus

CONTEXT_CLASSES = (*NOUNS, "ADJ", "VERB")
LEADING_CANDIDATES = 200
C_VALUE_SHARE = 0.8


def c_value(counts: np.ndarray, lengths: np.ndarray, longer: np.ndarray, shorter: np.ndarray) -> np.ndarray:
    """log2(n + 1) · (TF − the mean TF of the longer candidates that contain it), after Frantzi et al. (2000)."""
    containers = np.bincount(shorter, weights=counts[longer] > 0, minlength=len(counts))
    contained = np.bincount(shorter, weights=counts[longer], minlength=len(counts))
    return np.log2(lengths + 1.0) * (counts - contained / np.maximum(containers, 1))


def context_measures(
    corpus: Corpus, words: pl.DataFrame, occurrences: Occurrences, counts: np.ndarray, c_values: np.ndarray
) -> dict[str, np.ndarray]:
    """The entropy of the stems on either side, and NC-value. A sentence's edge counts as one more stem."""
    stem_of_word = words["stem"].to_numpy()
    edge = stem_of_word.max(initial=-1) + 1
    stems = stem_of_word[corpus.words]
    opens = np.append(corpus.flags & SENTENCE_START > 0, True)

    def neighbours(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.where(opens[starts], edge, stems[starts - 1]), np.where(
            opens[ends], edge, stems.take(ends, mode="clip")
        )

    weights = np.zeros(edge + 1)
    by_c_value = np.argsort(-c_values, kind="stable")
    leading = by_c_value[counts[by_c_value] > 0][:LEADING_CANDIDATES]
    for row in leading:
        starts, lengths = occurrences.of(row)
        clean = corpus.flags[starts] & CLUTTER == 0
        weights[np.concatenate(neighbours(starts[clean], starts[clean] + lengths[clean]))] += 1 / len(leading)
    weights *= _is_context_word(corpus, words, edge + 1)

    left, right, context = np.full((3, len(c_values)), np.nan)
    for block in occurrences.blocks(corpus):
        size = block.rows.stop - block.rows.start
        before, after = neighbours(block.starts, block.ends)
        left[block.rows], right[block.rows] = entropy(block.owners, before, size), entropy(block.owners, after, size)
        context[block.rows] = np.bincount(block.owners, weights=weights[before] + weights[after], minlength=size)
    return {
        "entropy_left": left,
        "entropy_right": right,
        "nc_value": C_VALUE_SHARE * c_values + (1 - C_VALUE_SHARE) * context,
    }


def entropy(groups: np.ndarray, values: np.ndarray, group_count: int) -> np.ndarray:
    """−Σ p log2 p over the values of each group; NaN for a group with none."""
    owners, _, counts = count_pairs(groups, values)
    totals = np.bincount(owners, weights=counts, minlength=group_count)
    shares = counts / totals[owners]
    return np.where(
        totals > 0, np.bincount(owners, weights=shares * np.log2(1 / shares), minlength=group_count), np.nan
    )


def _is_context_word(corpus: Corpus, words: pl.DataFrame, stem_count: int) -> np.ndarray:
    """For each stem, whether its commonest spelling is mostly a noun, an adjective or a verb."""
    commonest = words.select("stem", "count", "tag", "is_word").sort("count", "tag").unique("stem", keep="last")
    is_context = np.zeros(stem_count, dtype=bool)
    is_context[commonest["stem"].to_numpy()] = (
        np.isin(corpus.language.word_classes, CONTEXT_CLASSES)[commonest["tag"].to_numpy()]
        & commonest["is_word"].to_numpy()
    )
    return is_context
