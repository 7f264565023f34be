"""Lines that recur through a corpus: footers, notices, signatures."""

import numpy as np

from extraction.text.corpus import CLUTTER, LINE_START, Corpus

LEAST_COPIES = 3
# Shorter lines are headings and table cells, which rightly recur.
LEAST_WORDS = 4
LINES_AT_ONCE = 200_000


def mark_repeated_lines(corpus: Corpus) -> None:
    """Flag as CLUTTER each copy of a line whose words recur, whatever its numbers and punctuation.

    A document made mostly of such lines is the first of several versions, not boilerplate, and keeps its own.
    """
    bounds = np.append(np.flatnonzero(corpus.flags & LINE_START), len(corpus))
    if len(bounds) == 1:
        return
    fingerprints, word_counts = _fingerprints(corpus, bounds)
    _, firsts, lines, copies = np.unique(fingerprints, return_index=True, return_inverse=True, return_counts=True)
    repeated = (copies[lines] >= LEAST_COPIES) & (word_counts >= LEAST_WORDS)

    sizes, documents = np.diff(bounds), corpus.document_of(bounds[:-1])
    original = firsts[lines] == np.arange(len(lines))
    is_version = np.bincount(documents, sizes * (repeated & original)) > np.bincount(documents, sizes * original) / 2
    corpus.flags[:] |= np.repeat((repeated & ~(original & is_version[documents])) * np.uint8(CLUTTER), sizes)


def _fingerprints(corpus: Corpus, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each line, the sum of its words' hashes, and their number."""
    lettered = corpus.vocabulary.str.contains(r"\p{L}").to_numpy()
    hashes = corpus.vocabulary.hash().to_numpy() * lettered
    sums, counts = [], []
    for first in range(0, len(bounds) - 1, LINES_AT_ONCE):
        block = bounds[first : first + LINES_AT_ONCE + 1]
        words, starts = corpus.words[block[0] : block[-1]], block[:-1] - block[0]
        sums.append(np.add.reduceat(hashes[words], starts))
        counts.append(np.add.reduceat(lettered[words], starts, dtype=np.int32))
    return np.concatenate(sums), np.concatenate(counts)
