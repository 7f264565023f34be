"""Counts the word sequences that the patterns matched, and their parts, wherever they occur and however tagged.

Sequences of stems are numbered one length at a time: a sequence is a numbered shorter one and one more stem. Only
those that lie inside some match are extended.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise, tally
from extraction.candidates.matching import Spans
from extraction.candidates.words import join_spans
from extraction.text.corpus import CAPITALISED, CLUTTER, GLUED, HEADING, SENTENCE_START, Corpus

# A sequence that fits a pattern more seldom than this owes it to the tagger's mistakes.
LEAST_MATCHED_SHARE = 0.05
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Level(NamedTuple):
    """The sequences of one length. Their counts are of occurrences outside clutter."""

    length: int
    starts: np.ndarray
    sequences: np.ndarray  # The number of the sequence at each start.
    counts: dict[str, np.ndarray]  # By sequence: joint; its prefix, suffix and middle; its first and last word.


class Sightings(NamedTuple):
    """The occurrences of one length, and which variant each is."""

    length: int
    starts: np.ndarray
    variants: np.ndarray


def count_variants(
    corpus: Corpus, words: pl.DataFrame, matched: Spans, kept: Spans, size: int
) -> tuple[pl.DataFrame, list[Sightings]]:
    """A variant is one spelling with one tagging. Returns a table of them, and their occurrences."""
    tables, sightings, total = [], [], 0
    nothing = np.zeros(0, dtype=np.int32)
    for level in _number_sequences(corpus, words["stem"].to_numpy(), _reach(len(corpus), matched, kept), size):
        table, starts, variants = _count_level(
            corpus, words, level, matched.get(level.length, nothing), kept.get(level.length, nothing)
        )
        variants += total
        tables.append(table)
        sightings.append(Sightings(level.length, starts, variants))
        total += len(table)
        del level  # Or it would be held while the next one is made.
    return pl.concat(tables).with_row_index("variant"), sightings


def _count_level(
    corpus: Corpus, words: pl.DataFrame, level: Level, matched: np.ndarray, kept: np.ndarray
) -> tuple[pl.DataFrame, np.ndarray, np.ndarray]:
    """The variants of one length; then where each of their occurrences starts, and which variant it is."""
    is_match = _marked(len(corpus), matched)[level.starts]
    is_kept = _marked(len(corpus), kept)[level.starts]
    sequence_count = len(level.counts["joint"])
    kept_sequences = _marked(sequence_count, level.sequences[is_kept])
    matches = tally(level.sequences[is_match], sequence_count)
    admitted = kept_sequences | (matches >= LEAST_MATCHED_SHARE * tally(level.sequences, sequence_count))
    chosen = admitted[level.sequences]
    starts = level.starts[chosen]
    variants, firsts = factorise(_fingerprints(corpus, starts, level.length))
    sequences = level.sequences[chosen][firsts]
    flags, tokens = corpus.flags[starts], starts[firsts]
    lengths = np.full(len(tokens), level.length, dtype=np.uint8)
    keys = join_spans(tokens, lengths, lambda at: words["key"].gather(corpus.words[at]))
    columns = {
        "token": tokens,
        "length": lengths,
        "key_hash": keys.hash(),
        "lettered": keys.str.contains(r"\pL"),
        "kept": kept_sequences[sequences],
        "count": tally(variants, len(tokens)),
        "clean_count": tally(variants[flags & CLUTTER == 0], len(tokens)),
        "prose_count": tally(variants[flags & (CLUTTER | HEADING) == 0], len(tokens)),
        "capitalised": tally(variants[flags & CAPITALISED > 0], len(tokens)),
        "matched": tally(variants[is_match[chosen]], len(tokens)),
    }
    return pl.DataFrame(columns | {name: counts[sequences] for name, counts in level.counts.items()}), starts, variants


def _marked(size: int, indices: np.ndarray) -> np.ndarray:
    marks = np.zeros(size, dtype=bool)
    marks[indices] = True
    return marks


def _reach(token_count: int, *spans: Spans) -> np.ndarray:
    """For each token, how many tokens from it onwards lie in one span."""
    reach = np.zeros(token_count, dtype=np.int8)
    for length, starts in (entry for by_length in spans for entry in by_length.items()):
        reach[starts] = np.maximum(reach[starts], length)
    for _ in range(1, reach.max(initial=0)):
        np.maximum(reach[1:], reach[:-1] - 1, out=reach[1:])
    return reach


def _number_sequences(corpus: Corpus, stem_of_word: np.ndarray, reach: np.ndarray, size: int) -> Iterator[Level]:
    sequences = stem_of_word[corpus.words]
    clean = corpus.flags & CLUTTER == 0
    continues = corpus.flags & SENTENCE_START == 0
    word_counts = tally(sequences[clean], stem_of_word.max(initial=-1) + 1)
    # The empty sequence stands before every word, so GMI equals MI for two words.
    empty = np.full(len(word_counts), size, dtype=np.int32)
    counts = {
        "joint": word_counts,
        "prefix": empty,
        "suffix": empty,
        "middle": empty,
        "first": word_counts,
        "last": word_counts,
    }
    starts = np.arange(len(corpus), dtype=np.int32)
    yield Level(1, starts, sequences, counts)
    for length in range(2, reach.max(initial=0) + 1):
        reaches = reach[starts]
        is_prefix = _marked(len(counts["joint"]), sequences[reaches >= length])[sequences]
        is_part = _marked(len(counts["joint"]), sequences[reaches >= length - 1])[sequences]
        extends = is_prefix[:-1] & is_part[1:] & (np.diff(starts) == 1) & continues[starts[1:]]
        starts, prefixes, suffixes = starts[:-1][extends], sequences[:-1][extends], sequences[1:][extends]
        del reaches, is_prefix, is_part, extends, sequences
        sequences, firsts = factorise(prefixes * np.int64(len(counts["joint"])) + suffixes)
        prefixes, suffixes = prefixes[firsts], suffixes[firsts]
        counts = {
            "joint": tally(sequences[clean[starts]], len(firsts)),
            "prefix": counts["joint"][prefixes],
            "suffix": counts["joint"][suffixes],
            "middle": counts["suffix"][prefixes],
            "first": counts["first"][prefixes],
            "last": counts["last"][suffixes],
        }
        yield Level(length, starts, sequences, counts)


def _fingerprints(corpus: Corpus, starts: np.ndarray, length: int) -> np.ndarray:
    """A 64-bit hash of each span's words, tags and inner spaces."""
    fingerprints = np.zeros(len(starts), dtype=np.uint64)
    for offset in range(length):
        tokens = starts + offset
        code = corpus.words[tokens] * np.int64(len(corpus.language.tags)) + corpus.tags[tokens]
        if offset:
            code = code * 2 + (corpus.flags[tokens] & GLUED > 0)
        fingerprints *= MIXER
        fingerprints += code.view(np.uint64)
    return fingerprints
