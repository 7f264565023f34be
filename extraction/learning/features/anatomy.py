"""A run's candidates taken apart: their words, and a sample of their occurrences."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.candidates.arrays import look_up, spread, tally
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
    owners: np.ndarray  # The row of each sampled occurrence outside clutter. They come in the order of the text.
    starts: np.ndarray
    ends: np.ndarray
    following: np.ndarray  # The token after each, or the last one.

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

    @cached_property
    def sampled(self) -> np.ndarray:
        """How many of the sampled occurrences each row owns, or 1 for none."""
        return np.maximum(tally(self.owners, len(self.heads)), 1)

    def over_occurrences(self, values: np.ndarray) -> np.ndarray:
        """Each row's sum of a value that is given for each sampled occurrence."""
        if values.dtype == bool:
            return tally(self.owners, len(self.heads), values)
        return np.bincount(self.owners, values, len(self.heads))


def _sample_occurrences(run: Run) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Evenly through the text, so that the work follows the number of candidates and not the corpus's size."""
    counts = np.diff(run.occurrences.bounds)
    taken = np.minimum(counts, SAMPLED_OCCURRENCES)
    owners = np.repeat(np.arange(len(run), dtype=np.int32), taken)
    chosen = spread(np.zeros(len(run), int), taken) * counts[owners] // taken[owners] + run.occurrences.bounds[owners]
    # In the text's order, what is read for each occurrence lies beside what was read last.
    packed = run.occurrences.starts[chosen].astype(np.int64) << 32 | np.arange(len(chosen))
    packed.sort()
    starts, order = (packed >> 32).astype(np.int32), packed.astype(np.int32)
    clean = look_up(run.corpus.flags, starts) & CLUTTER == 0
    starts, order = starts[clean], order[clean]
    ends = starts + look_up(run.occurrences.lengths[chosen], order)
    return look_up(owners, order), starts, ends, np.minimum(ends, len(run.corpus) - 1)
