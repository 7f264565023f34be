"""Lines that recur through a corpus: footers, notices, signatures."""

import numpy as np

from extraction.candidates.arrays import factorise, tally
from extraction.compiling import compiled
from extraction.text.corpus import CLUTTER, LINE_START, Corpus

LEAST_COPIES = 3
# Shorter lines are headings and table cells, which rightly recur.
LEAST_WORDS = 4


def mark_repeated_lines(corpus: Corpus) -> None:
    """Flag as CLUTTER each copy of a line whose words recur, whatever its numbers and punctuation.

    A document made mostly of such lines is the first of several versions, not boilerplate, and keeps its own.
    """
    bounds = np.append(np.flatnonzero(corpus.flags & LINE_START > 0), len(corpus))
    if len(bounds) == 1:
        return
    fingerprints, word_counts = _fingerprints(corpus, bounds)
    lines, firsts = factorise(fingerprints)
    repeated = (tally(lines, len(firsts))[lines] >= LEAST_COPIES) & (word_counts >= LEAST_WORDS)

    sizes, documents = np.diff(bounds), corpus.document_of(bounds[:-1])
    original = firsts[lines] == np.arange(len(lines))
    is_version = np.bincount(documents, sizes * (repeated & original)) > np.bincount(documents, sizes * original) / 2
    corpus.flags[:] |= np.repeat((repeated & ~(original & is_version[documents])) * np.uint8(CLUTTER), sizes)


def _fingerprints(corpus: Corpus, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each line, the sum of its words' hashes, and their number."""
    hashes = corpus.vocabulary.hash().to_numpy() * corpus.vocabulary.str.contains(r"\p{L}").to_numpy()
    sums, counts = np.zeros(len(bounds) - 1, dtype=np.uint64), np.zeros(len(bounds) - 1, dtype=np.int32)
    _add_hashes(corpus.words, bounds, hashes, sums, counts)
    return sums, counts


@compiled
def _add_hashes(
    words: np.ndarray, bounds: np.ndarray, hashes: np.ndarray, sums: np.ndarray, counts: np.ndarray
) -> None:
    for line in range(len(sums)):
        for token in range(bounds[line], bounds[line + 1]):
            sums[line] += hashes[words[token]]
            counts[line] += hashes[words[token]] > 0
