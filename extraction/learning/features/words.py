"""Features of a candidate's words. Each is worked out once for the vocabulary, then read off for the rows."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise_texts, look_up, tally
from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.scales import as_share
from extraction.run import Run
from extraction.text.corpus import CAPITALISED, CLUTTER

FAMILY_LETTERS, SUFFIX_LETTERS = 5, 3


def word_features(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray]]:
    for name, by_word, with_extremes in _describe_words(run, anatomy):
        yield f"{name}: head", by_word[anatomy.heads]
        yield f"{name}: far word", by_word[anatomy.far_words]
        if with_extremes:
            yield f"{name}: least", anatomy.over_content(np.minimum, by_word)
            yield f"{name}: greatest", anatomy.over_content(np.maximum, by_word)


def clean_counts(run: Run, tokens: np.ndarray | None = None) -> np.ndarray:
    """For each word, how many of these tokens outside clutter are it or a variant of it."""
    corpus = run.corpus
    clean = corpus.flags & CLUTTER == 0
    counts = tally(corpus.words, len(corpus.vocabulary), clean if tokens is None else clean & tokens)
    return _pooled(run.words["stem"].to_numpy(), counts)


def specificity(run: Run, counts: np.ndarray) -> np.ndarray:
    """The logarithm of how many times more frequent each word is here than in general language."""
    return np.log((counts + 0.5) / max(run.size, 1) / run.words["general"].to_numpy())


def _describe_words(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray, bool]]:
    corpus, stems, counts = run.corpus, run.words["stem"].to_numpy(), clean_counts(run)
    general, specific = run.words["general"].to_numpy(), specificity(run, counts)
    yield "general frequency", np.log(general), True
    yield "count", np.log1p(counts), True
    yield "specificity", specific, True
    yield "letters", np.log(corpus.vocabulary.str.len_chars().to_numpy()), True
    yield "capitalised", as_share(clean_counts(run, corpus.flags & CAPITALISED > 0) / np.maximum(counts, 1)), True
    yield "inflected", run.words["inflected"].to_numpy(), False
    for word_class in ("NOUN", "ADJ", "VERB"):
        tagged = look_up(np.array(corpus.language.word_classes) == word_class, corpus.tags)
        yield f"share as {word_class}", as_share(clean_counts(run, tagged) / np.maximum(counts, 1)), False

    is_phrase = (run.table["length"] > 1).to_numpy() & (run.table["clean_count"] > 0).to_numpy()
    as_head, as_far_word = (
        np.log1p(_pooled(stems, tally(words[is_phrase], len(stems)))) for words in (anatomy.heads, anatomy.far_words)
    )
    yield "phrases headed", as_head - np.log1p(counts), False
    yield "phrases modified", as_far_word - np.log1p(counts), False

    # Words that begin or end alike stand in for the parts of compounds, and for derivations.
    variants, key = np.bincount(stems)[stems], pl.col("key").str
    for side, letters in {"beginning": key.head(FAMILY_LETTERS), "ending": key.tail(FAMILY_LETTERS)}.items():
        families, _ = factorise_texts(run.words.select(letters).to_series())
        family_counts = _pooled(families, counts / variants) + 0.5
        yield f"count of its {side}", np.log(family_counts), False
        yield f"specificity of its {side}", np.log(family_counts / _pooled(families, general / variants)), False
    suffixes, _ = factorise_texts(run.words["folded"].str.tail(SUFFIX_LETTERS))
    sharing = np.bincount(suffixes)[suffixes]
    yield "words with its suffix", np.log(sharing), False
    yield "specificity of its suffix", _pooled(suffixes, specific) / (sharing + 1), False


def _pooled(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each member, its group's sum."""
    return np.bincount(groups, values)[groups]
