"""Features of the text around a candidate, which tell the field's prose from a list of names, figures and formulas."""

from collections.abc import Iterator

import numpy as np

from extraction.candidates.arrays import look_up
from extraction.candidates.grammar import FUNCTION_WORDS
from extraction.compiling import compiled
from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.scales import as_share
from extraction.learning.features.words import clean_counts, specificity
from extraction.run import Run
from extraction.text.corpus import CAPITALISED

# The text is cut into pieces of so many tokens. An occurrence's stretch is its own piece and two on either side.
PIECE_TOKENS = {"nearby": 4, "in the passage": 32}
PIECES_BESIDE = 2
SHORTEST_PIECE = min(PIECE_TOKENS.values())


def passage_features(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray]]:
    running = np.zeros(-(-len(run.corpus) // SHORTEST_PIECE) + 1)
    for name, values, tokens in _describe_tokens(run):
        _accumulate(values.astype(np.float32), tokens, running)
        for reach, size in PIECE_TOKENS.items():
            sums = np.zeros(len(run))
            _sum_stretches(running, size, anatomy.starts, anatomy.owners, sums)
            means = sums / (size * (2 * PIECES_BESIDE + 1)) / anatomy.sampled
            yield f"{name} {reach}", as_share(means) if values.dtype == bool else means


def _describe_tokens(run: Run) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """A name, some values, and which of them each token has."""
    corpus, counts = run.corpus, clean_counts(run)
    classes = np.array(corpus.language.word_classes)
    is_word, general = run.words["is_word"].to_numpy(), run.words["general"].to_numpy()
    specific = np.nan_to_num(specificity(run, counts)).clip(0, 5) * (is_word & (counts > 2))
    yield "specificity", specific, corpus.words
    yield "capitals", np.arange(256) & CAPITALISED > 0, corpus.flags
    is_figure = look_up(classes == "NUM", corpus.tags) | look_up(~is_word, corpus.words)
    yield "figures", np.array([False, True]), is_figure.view(np.uint8)
    yield "unknown words", is_word & (general <= general.min()), corpus.words
    yield "function words", np.isin(classes, FUNCTION_WORDS), corpus.tags


@compiled
def _accumulate(values: np.ndarray, tokens: np.ndarray, running: np.ndarray) -> None:
    """The sum of all tokens' values before each of the shortest pieces."""
    total = 0.0
    for token in range(len(tokens)):
        total += values[tokens[token]]
        running[token // SHORTEST_PIECE + 1] = total


@compiled
def _sum_stretches(running: np.ndarray, size: int, starts: np.ndarray, owners: np.ndarray, sums: np.ndarray) -> None:
    step = size // SHORTEST_PIECE
    for place, start in enumerate(starts):
        own = start // size * step
        first, end = max(own - PIECES_BESIDE * step, 0), min(own + (PIECES_BESIDE + 1) * step, len(running) - 1)
        sums[owners[place]] += running[end] - running[first]
