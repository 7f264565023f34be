"""A run's candidates taken apart: their words, and a sample of their occurrences."""

from dataclasses import dataclass

import numpy as np

from extraction.candidates.arrays import spread
from extraction.run import Run
from extraction.text.corpus import CLUTTER

LINKING_CLASSES = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ")
SAMPLED_OCCURRENCES = 40


@dataclass(frozen=True)
class Anatomy:
    """Words are ids in the corpus's vocabulary. Every row has at least one content word."""

    head_offsets: np.ndarray
    far_offsets: np.ndarray  # Of the word farthest from the head: the first in English, the last in French.
    heads: np.ndarray
    far_words: np.ndarray
    content: np.ndarray  # The content words of all rows, end to end.
    content_bounds: np.ndarray
    owners: np.ndarray  # The row of each sampled occurrence outside clutter.
    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, run: Run) -> "Anatomy":
        corpus = run.corpus
        tokens, lengths, head_offsets = (run.table[name].to_numpy().astype(int) for name in ("token", "length", "head"))
        far_offsets = np.where(2 * head_offsets >= lengths - 1, 0, lengths - 1)
        members, firsts = spread(tokens, lengths), np.cumsum(lengths) - lengths
        is_content = ~np.isin(corpus.language.word_classes, LINKING_CLASSES)[corpus.tags[members]]
        is_content[firsts + head_offsets] = True
        return cls(
            head_offsets,
            far_offsets,
            corpus.words[tokens + head_offsets],
            corpus.words[tokens + far_offsets],
            corpus.words[members[is_content]],
            np.append(0, np.cumsum(is_content))[np.append(firsts, len(members))],
            *_sample_occurrences(run),
        )

    def over_content(self, combine: np.ufunc, by_word: np.ndarray) -> np.ndarray:
        return combine.reduceat(by_word[self.content], self.content_bounds[:-1])

    def over_occurrences(self, values: np.ndarray) -> np.ndarray:
        """Each row's sum of a value that is given for each sampled occurrence."""
        if values.dtype == bool:
            return np.bincount(self.owners[values], minlength=len(self.heads))
        return np.bincount(self.owners, values, len(self.heads))


def _sample_occurrences(run: Run) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Evenly through the text, so that the work follows the number of candidates and not the corpus's size."""
    counts = np.diff(run.occurrences.bounds)
    taken = np.minimum(counts, SAMPLED_OCCURRENCES)
    owners = np.repeat(np.arange(len(run), dtype=np.int32), taken)
    chosen = spread(np.zeros(len(run), int), taken) * counts[owners] // taken[owners] + run.occurrences.bounds[owners]
    starts = run.occurrences.starts[chosen]
    clean = run.corpus.flags[starts] & CLUTTER == 0
    return owners[clean], starts[clean], (starts + run.occurrences.lengths[chosen])[clean]
