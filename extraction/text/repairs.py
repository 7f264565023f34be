"""Repairs by corpus frequency. Each writes into the token columns, which must be the caller's own."""

from dataclasses import replace

import numpy as np
import polars as pl

from extraction.text.corpus import CLUTTER, HEADING, LINE_START, Corpus
from extraction.text.dictionary import lemma_dictionary
from extraction.text.sentences import forced_capitals
from extraction.text.words import BROKEN_HYPHEN, WORD_CHARACTER, intern, positions_in

# A line is boilerplate from this many copies. Shorter lines are headings and table cells, which rightly recur.
BOILERPLATE_COPIES = 3
BOILERPLATE_WORDS = 4
# With no other evidence, a word in capitals up to this long is taken for an acronym.
LONGEST_ACRONYM = 4


def repair_hyphens(corpus: Corpus) -> Corpus:
    """Rejoin each word broken at a line's end, or keep its hyphen, by which spelling the corpus has more often."""
    broken = np.flatnonzero(corpus.vocabulary.str.contains(BROKEN_HYPHEN, literal=True).to_numpy())
    if not len(broken):
        return corpus
    folded, folded_ids = intern(corpus.vocabulary.str.to_lowercase())
    counts = np.append(np.bincount(folded_ids, _counts(corpus.words, len(folded_ids))), 0)
    spellings = corpus.vocabulary[broken]
    joined, hyphenated = (spellings.str.replace_all(BROKEN_HYPHEN, mark, literal=True) for mark in ("", "-"))
    joined_counts, hyphenated_counts = (
        counts[positions_in(folded, spelling.str.to_lowercase())] for spelling in (joined, hyphenated)
    )
    keeps = hyphenated_counts > joined_counts
    for tied in np.flatnonzero(hyphenated_counts == joined_counts).tolist():
        keeps[tied] = _is_true_hyphen(spellings[tied], corpus.language.code)
    vocabulary, new_ids = intern(
        corpus.vocabulary.clone().scatter(broken, hyphenated.zip_with(pl.Series(keeps), joined))
    )
    return replace(corpus, vocabulary=vocabulary, words=new_ids[corpus.words])


def _is_true_hyphen(spelling: str, language_code: str) -> bool:
    """Where the corpus doesn't tell: between two words that the dictionary doesn't know as one, or by a capital."""
    before, _, after = spelling.partition(BROKEN_HYPHEN)
    if not (before[-1].isalpha() and after[0].isalpha()) or before[-1].isupper() != after[0].isupper():
        return True
    dictionary = lemma_dictionary(language_code)
    left, right = before.split("-")[-1], after.split("-")[0]
    whole, *parts = (dictionary.get(word) or dictionary.get(word.lower()) for word in (left + right, left, right))
    return not whole and all(parts) and min(len(left), len(right)) > 2


def repair_case(corpus: Corpus) -> Corpus:
    """Give each word that its place capitalised the casing that the corpus has most often elsewhere."""
    forced = np.flatnonzero(forced_capitals(corpus.vocabulary, corpus.words, corpus.flags))
    size = len(corpus.vocabulary)
    forced_words = corpus.words[forced]
    word, lower, count = pl.col("word"), pl.col("lower"), pl.col("count")
    table = corpus.vocabulary.to_frame("word").with_columns(
        lower=word.str.to_lowercase(),
        count=_counts(corpus.words, size) - _counts(forced_words, size),
        named=_counts(forced_words[_keeps_capital(corpus)[corpus.tags[forced]]], size),
        forced=_counts(forced_words, size),
    )
    attested = (
        table.filter(count > 0)
        .sort("count", "word")
        .group_by("lower")
        .agg(commonest=word.last(), lower_count=count.filter(word == lower).sum())
    )
    in_capitals = ~word.str.contains(r"\p{Ll}") & (word.str.len_chars() > 1)
    is_named = 2 * pl.col("named") > pl.col("forced")
    unattested = (
        pl.when(
            word.str.contains(r"\d|\p{Ll}\p{Lu}") | (in_capitals & (word.str.len_chars() <= LONGEST_ACRONYM) & is_named)
        )
        .then(word)
        .when(is_named)
        .then(word)
        .otherwise(lower)
    )
    repaired = (
        table.with_row_index("id")
        .filter(pl.col("forced") > 0)
        .join(attested, on="lower", how="left", maintain_order="left")
        .select(
            "id",
            word=pl.when(in_capitals & pl.col("commonest").is_not_null())
            .then("commonest")
            .when(pl.col("lower_count") >= pl.max_horizontal(count, 1))
            .then(lower)
            .when(count > 0)
            .then(word)
            .otherwise(unattested),
        )
    )
    vocabulary, ids = intern(pl.concat([corpus.vocabulary, repaired["word"]]))
    new_ids = np.arange(size, dtype=np.int32)
    new_ids[repaired["id"].to_numpy()] = ids[size:]
    corpus.words[forced] = new_ids[forced_words]
    corpus = replace(corpus, vocabulary=vocabulary)
    _retag_lowered_names(corpus, forced)
    return corpus


def _keeps_capital(corpus: Corpus) -> np.ndarray:
    return np.isin(corpus.language.word_classes, ["PROPN", "NOUN"] if corpus.language.capitalises_nouns else ["PROPN"])


def _retag_lowered_names(corpus: Corpus, forced: np.ndarray) -> None:
    """A word that was tagged as a name for its capital, and has lost it, takes the tag that it usually has."""
    in_lower = (corpus.vocabulary == corpus.vocabulary.str.to_lowercase()).to_numpy()
    is_name = np.array(corpus.language.word_classes) == "PROPN"
    tokens = forced[is_name[corpus.tags[forced]] & in_lower[corpus.words[forced]]]
    wanted, token_rows = np.unique(corpus.words[tokens], return_inverse=True)
    rows = np.full(len(corpus.vocabulary), -1, dtype=np.int32)
    rows[wanted] = np.arange(len(wanted))
    uses = np.flatnonzero((rows >= 0)[corpus.words] & ~is_name[corpus.tags])
    cells = rows[corpus.words[uses]] * len(is_name) + corpus.tags[uses]
    votes = _counts(cells, len(wanted) * len(is_name)).reshape(len(wanted), len(is_name))
    corpus.tags[tokens] = np.where(votes.any(axis=1)[token_rows], votes.argmax(axis=1)[token_rows], corpus.tags[tokens])


def mark_repeated_lines(corpus: Corpus) -> None:
    """Flag as CLUTTER every copy of a line that recurs word for word, numbers apart."""
    line_starts = np.flatnonzero(corpus.flags & LINE_START)
    if not len(line_starts):
        return
    lettered = corpus.vocabulary.str.contains(r"\p{L}").to_numpy()
    word_hashes = np.where(lettered, corpus.vocabulary.hash().to_numpy(), 0)
    fingerprints, lengths = [], []
    for starts, end in _blocks(line_starts, len(corpus)):
        words = corpus.words[starts[0] : end]
        fingerprints.append(np.add.reduceat(word_hashes[words], starts - starts[0]))
        lengths.append(np.add.reduceat(lettered[words], starts - starts[0], dtype=np.int64))
    _, lines, copies = np.unique(np.concatenate(fingerprints), return_inverse=True, return_counts=True)
    repeated = (copies[lines] >= BOILERPLATE_COPIES) & (np.concatenate(lengths) >= BOILERPLATE_WORDS)
    corpus.flags[:] |= np.repeat(repeated * np.uint8(CLUTTER), np.diff(line_starts, append=len(corpus)))


def _blocks(line_starts: np.ndarray, token_count: int, lines: int = 100_000) -> list[tuple[np.ndarray, int]]:
    bounds = np.append(line_starts, token_count)
    return [
        (line_starts[low : low + lines], bounds[min(low + lines, len(line_starts))])
        for low in range(0, len(line_starts), lines)
    ]


def _counts(ids: np.ndarray, size: int) -> np.ndarray:
    """np.bincount, without its 64-bit copy of the ids."""
    counts = np.zeros(size, dtype=np.int64)
    np.add.at(counts, ids, 1)
    return counts
