"""Counts the word sequences that the patterns matched, and their parts, wherever they occur and however tagged.

Sequences of stems are numbered one length at a time: a sequence is a numbered shorter one and one more stem. Only
those that lie inside some match are extended.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.arrays import MIXER, factorise, look_up, marked, tally
from extraction.candidates.key_hashes import KeyHashes
from extraction.candidates.matching import Spans
from extraction.compiling import compiled
from extraction.text.corpus import CAPITALISED, CLUTTER, GLUED, HEADING, SENTENCE_START, Corpus
from extraction.threads import in_threads

# A sequence that fits a pattern more seldom than this owes it to the tagger's mistakes.
LEAST_MATCHED_SHARE = 0.05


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
    nothing = np.zeros(0, dtype=np.int32)
    keys, lettered = KeyHashes.of(words["key"]), words["key"].str.contains(r"\pL").to_numpy()

    def count(level: Level) -> tuple[pl.DataFrame, Sightings]:
        table, found = _count_level(corpus, level, matched.get(level.length, nothing), kept.get(level.length, nothing))
        spans = [corpus.words[table["token"].to_numpy() + offset] for offset in range(level.length)]
        return table.with_columns(key_hash=keys.joined(spans), lettered=np.logical_or.reduce(lettered[spans])), found

    levels = _number_sequences(corpus, words["stem"].to_numpy(), _reach(len(corpus), matched, kept), size)
    tables, sightings = zip(*in_threads(count, levels), strict=True)
    for level, earlier in zip(sightings[1:], accumulate(map(len, tables)), strict=False):
        level.variants[:] += earlier
    return pl.concat(tables).with_row_index("variant"), list(sightings)


def _count_level(corpus: Corpus, level: Level, matched: np.ndarray, kept: np.ndarray) -> tuple[pl.DataFrame, Sightings]:
    """The variants of one length, numbered from 0."""
    sequence_count = len(level.counts["joint"])
    kept_sequences = marked(sequence_count, level.sequences[level.starts.searchsorted(kept)])
    is_match = marked(len(corpus), matched)
    matches = tally(level.sequences, sequence_count, look_up(is_match, level.starts))
    admitted = kept_sequences | (matches >= LEAST_MATCHED_SHARE * tally(level.sequences, sequence_count))
    chosen = np.flatnonzero(look_up(admitted, level.sequences))
    starts = level.starts[chosen]
    fingerprints = np.empty(len(starts), dtype=np.uint64)
    _fingerprint(corpus.words, corpus.tags, corpus.flags, starts, level.length, fingerprints)
    variants, firsts = factorise(fingerprints)
    del fingerprints
    flags, tokens = look_up(corpus.flags, starts), starts[firsts]
    sequences = level.sequences[chosen[firsts]]
    columns = {
        "token": tokens,
        "length": np.full(len(tokens), level.length, dtype=np.uint8),
        "kept": kept_sequences[sequences],
        "count": tally(variants, len(tokens)),
        "clean_count": tally(variants, len(tokens), flags & CLUTTER == 0),
        "prose_count": tally(variants, len(tokens), flags & (CLUTTER | HEADING) == 0),
        "capitalised": tally(variants, len(tokens), flags & CAPITALISED > 0),
        "matched": tally(variants, len(tokens), look_up(is_match, starts)),
    }
    table = pl.DataFrame(columns | {name: counts[sequences] for name, counts in level.counts.items()})
    return table, Sightings(level.length, starts, variants)


def _reach(token_count: int, *spans: Spans) -> np.ndarray:
    """For each token, how many tokens from it onwards lie in one span."""
    reach = np.zeros(token_count, dtype=np.int8)
    for length, starts in (entry for by_length in spans for entry in by_length.items()):
        reach[starts] = np.maximum(reach[starts], length)
    for _ in range(1, reach.max(initial=0)):
        np.maximum(reach[1:], reach[:-1] - 1, out=reach[1:])
    return reach


def _number_sequences(corpus: Corpus, stem_of_word: np.ndarray, reach: np.ndarray, size: int) -> Iterator[Level]:
    sequences = look_up(stem_of_word, corpus.words)
    clean = corpus.flags & CLUTTER == 0
    word_counts = tally(sequences, stem_of_word.max(initial=-1) + 1, clean)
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
        furthest = np.zeros(len(counts["joint"]), dtype=np.int8)
        longer, pairs = np.empty_like(starts), np.empty(len(starts), dtype=np.uint64)
        extended = _extend(starts, sequences, length, reach, corpus.flags, furthest, longer, pairs)
        starts = longer[:extended]
        sequences, firsts = factorise(pairs[:extended])
        prefixes, suffixes = np.divmod(pairs[firsts].astype(np.int64), len(furthest))
        del pairs
        counts = {
            "joint": tally(sequences, len(firsts), look_up(clean, starts)),
            "prefix": counts["joint"][prefixes],
            "suffix": counts["joint"][suffixes],
            "middle": counts["suffix"][prefixes],
            "first": counts["first"][prefixes],
            "last": counts["last"][suffixes],
        }
        yield Level(length, starts, sequences, counts)


@compiled
def _extend(
    starts: np.ndarray,
    sequences: np.ndarray,
    length: int,
    reach: np.ndarray,
    flags: np.ndarray,
    furthest: np.ndarray,
    longer: np.ndarray,
    pairs: np.ndarray,
) -> int:
    """Join neighbouring sequences into ones of this length, wherever both could be part of a match.

    Fills `longer` with their starts and `pairs` with their prefix and suffix in one number, and returns how many.
    """
    for place in range(len(starts)):
        furthest[sequences[place]] = max(furthest[sequences[place]], reach[starts[place]])
    count = 0
    for place in range(len(starts) - 1):
        start, prefix, suffix = starts[place], sequences[place], sequences[place + 1]
        longer[count], pairs[count] = start, prefix * len(furthest) + suffix
        adjoins = (starts[place + 1] == start + 1) & (flags[start + 1] & SENTENCE_START == 0)
        count += adjoins & (furthest[prefix] >= length) & (furthest[suffix] >= length - 1)
    return count


@compiled
def _fingerprint(
    words: np.ndarray, tags: np.ndarray, flags: np.ndarray, starts: np.ndarray, length: int, hashes: np.ndarray
) -> None:
    """A 64-bit hash of each span's words, tags and inner spaces."""
    for span, start in enumerate(starts):
        fingerprint = np.uint64(0)
        for token in range(start, start + length):
            is_glued = (token > start) & (flags[token] & GLUED > 0)
            fingerprint = fingerprint * MIXER + np.uint64((words[token] * 256 + tags[token]) * 2 + is_glued)
        hashes[span] = fingerprint
