"""Unithood from a candidate's surroundings: its neighbours, and the longer candidates that contain it."""

import numpy as np
import polars as pl

from extraction.candidates.grammar import NOUNS
from extraction.candidates.occurrences import Occurrences
from extraction.compiling import compiled
from extraction.text.corpus import SENTENCE_START, Corpus
from extraction.threads import in_threads

CONTEXT_CLASSES = (*NOUNS, "ADJ", "VERB")
LEADING_CANDIDATES = 200
C_VALUE_SHARE = 0.8


def c_value(counts: np.ndarray, lengths: np.ndarray, longer: np.ndarray, shorter: np.ndarray) -> np.ndarray:
    """log2(n + 1) · (TF − the mean TF of the longer candidates that contain it), after Frantzi et al. (2000)."""
    containers = np.bincount(shorter, weights=counts[longer] > 0, minlength=len(counts))
    contained = np.bincount(shorter, weights=counts[longer], minlength=len(counts))
    return np.log2(lengths + 1.0) * (counts - contained / np.maximum(containers, 1))


def context_measures(
    corpus: Corpus, words: pl.DataFrame, occurrences: Occurrences, c_values: np.ndarray
) -> dict[str, np.ndarray]:
    """The entropy of the stems on either side, and NC-value. A sentence's edge counts as one more stem."""
    stems, bounds = words["stem"].to_numpy(), occurrences.bounds
    edge = stems.max(initial=-1) + 1
    before, after = np.empty((2, len(occurrences.starts)), dtype=np.int32)
    _find_neighbours(
        corpus.words, corpus.flags, np.append(stems, edge), occurrences.starts, occurrences.lengths, before, after
    )

    weights = np.zeros(edge + 1)
    by_c_value = np.argsort(-c_values, kind="stable")
    leading = by_c_value[np.diff(bounds)[by_c_value] > 0][:LEADING_CANDIDATES]
    for row in leading:
        span = slice(bounds[row], bounds[row + 1])
        weights[np.append(before[span], after[span])] += 1 / len(leading)
    weights *= _is_context_word(corpus, words, edge + 1)

    sides = in_threads(lambda neighbours: weigh_neighbours(bounds, neighbours, weights), (before, after))
    (left, left_weights), (right, right_weights) = sides
    return {
        "entropy_left": left,
        "entropy_right": right,
        "nc_value": C_VALUE_SHARE * c_values + (1 - C_VALUE_SHARE) * (left_weights + right_weights),
    }


@compiled
def _find_neighbours(
    words: np.ndarray,
    flags: np.ndarray,
    stems: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
) -> None:
    """A sentence's edge is word -1. With no branch, the processor can wait for many distant tokens at once."""
    for span, start in enumerate(starts):
        end = min(start + lengths[span], len(words) - 1)
        before[span] = words[start - 1] | -np.int32(flags[start] & SENTENCE_START > 0)
        after[span] = words[end] | -np.int32((flags[end] & SENTENCE_START > 0) | (end < start + lengths[span]))
    for span in range(len(starts)):
        before[span], after[span] = stems[before[span]], stems[after[span]]


def weigh_neighbours(bounds: np.ndarray, neighbours: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the neighbours of each row: −Σ p log2 p, which is NaN where it has none, and the sum of their weights."""
    entropies, totals = np.zeros((2, len(bounds) - 1))
    _weigh_neighbours(bounds, neighbours, weights, np.zeros(len(weights), dtype=np.int32), entropies, totals)
    return np.where(np.diff(bounds) > 0, entropies, np.nan), totals


@compiled
def _weigh_neighbours(
    bounds: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    counts: np.ndarray,
    entropies: np.ndarray,
    totals: np.ndarray,
) -> None:
    for row in range(len(bounds) - 1):
        first, end = bounds[row], bounds[row + 1]
        for place in range(first, end):
            counts[neighbours[place]] += 1
        for place in range(first, end):
            stem = neighbours[place]
            count = counts[stem]
            if count:
                entropies[row] += count / (end - first) * np.log2((end - first) / count)
                totals[row] += count * weights[stem]
                counts[stem] = 0


def _is_context_word(corpus: Corpus, words: pl.DataFrame, stem_count: int) -> np.ndarray:
    """For each stem, whether its commonest spelling is mostly a noun, an adjective or a verb."""
    commonest = words.select("stem", "count", "tag", "is_word").sort("count", "tag").unique("stem", keep="last")
    is_context = np.zeros(stem_count, dtype=bool)
    is_context[commonest["stem"].to_numpy()] = (
        np.isin(corpus.language.word_classes, CONTEXT_CLASSES)[commonest["tag"].to_numpy()]
        & commonest["is_word"].to_numpy()
    )
    return is_context
