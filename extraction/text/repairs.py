"""Hyphen and case repair by corpus frequency. Both write into the token columns, which must be the caller's own."""

from dataclasses import replace

import numpy as np
import polars as pl

from extraction.candidates.arrays import look_up, tally
from extraction.languages import Language
from extraction.text.corpus import CAPITALISED, HEADING, SENTENCE_START, Corpus
from extraction.text.dictionary import lemma_dictionary
from extraction.text.sentences import forced_capitals
from extraction.text.words import BROKEN_HYPHEN, intern, positions_in

# With no other evidence, a word in capitals up to this long is taken for an acronym.
LONGEST_ACRONYM = 4
# "in" and "put" are words too, but a break between them is no sign of a compound.
SHORTEST_COMPOUND_PART = 3
# Many names end in a shorter word by chance.
SHORTEST_LAST_PART = 5

_WORD, _LOWER, _COUNT = pl.col("word"), pl.col("lower"), pl.col("count")
_IN_CAPITALS = ~_WORD.str.contains(r"\p{Ll}") & (_WORD.str.len_chars() > 1)


def repair_hyphens(corpus: Corpus) -> Corpus:
    """Rejoin each word broken at a line's end, or keep its hyphen, by which spelling the corpus has more often."""
    broken = np.flatnonzero(corpus.vocabulary.str.contains(BROKEN_HYPHEN, literal=True).to_numpy())
    if not len(broken):
        return corpus
    folded, counts = corpus.vocabulary.str.to_lowercase(), tally(corpus.words, len(corpus.vocabulary))

    def count(lower: pl.Series) -> np.ndarray:
        wanted, places = intern(lower)
        return np.bincount(positions_in(wanted, folded) + 1, counts, len(wanted) + 1)[places + 1]

    spellings = corpus.vocabulary[broken]
    joined, hyphenated = (spellings.str.replace_all(BROKEN_HYPHEN, mark, literal=True) for mark in ("", "-"))
    # The singular speaks for the plural, and the other way round.
    joined_counts, hyphenated_counts = (
        sum(count(lower.str.strip_suffix("s") + ending) for ending in ("", "s"))
        for lower in (joined.str.to_lowercase(), hyphenated.str.to_lowercase())
    )
    keeps = np.greater(hyphenated_counts, joined_counts)
    for tied in np.flatnonzero(hyphenated_counts == joined_counts).tolist():
        keeps[tied] = _looks_hyphenated(spellings[tied], corpus.language)
    return _respell(corpus, broken, hyphenated.zip_with(pl.Series(keeps), joined), np.s_[:])


def _looks_hyphenated(spelling: str, language: Language) -> bool:
    """By a digit or a change of case at the break, or by two words that the dictionary doesn't know as one."""
    before, _, after = spelling.partition(BROKEN_HYPHEN)
    left, right = before.split("-")[-1], after.split("-")[0]
    changes_case = (left.isupper() and len(left) > 1) != right.isupper() or right.istitle() and len(right) > 1
    if not (left[-1].isalpha() and right[0].isalpha()) or changes_case:
        return True
    find = lemma_dictionary(language.code).get
    whole, *parts = (find(word) or find(word.lower()) for word in (left + right, left, right))
    is_compound = not whole and all(parts) and min(len(left), len(right)) >= SHORTEST_COMPOUND_PART
    return is_compound and not language.joins_compounds


def repair_case(corpus: Corpus) -> Corpus:
    """Give each word that its place capitalised the casing that the corpus has most often elsewhere."""
    forced = np.flatnonzero(forced_capitals(corpus.vocabulary, corpus.words, corpus.flags))
    size = len(corpus.vocabulary)
    table = corpus.vocabulary.to_frame("word").with_columns(
        lower=_WORD.str.to_lowercase(), count=tally(corpus.words, size) - tally(corpus.words[forced], size)
    )
    keeps_capital = np.isin(corpus.language.word_classes, corpus.language.capitalised_classes)[corpus.tags[forced]]
    doubtful = ~_needs_capital(corpus, forced, keeps_capital)
    forced, keeps_capital = forced[doubtful], keeps_capital[doubtful]
    ids, places = np.unique(corpus.words[forced], return_inverse=True)
    chosen = table[ids].with_columns(named=np.bincount(places, keeps_capital) > np.bincount(places) / 2)
    corpus = _respell(corpus, ids, _usual_casings(chosen, table, corpus.language), forced)
    _retag_lowered_names(corpus, forced)
    return corpus


def _needs_capital(corpus: Corpus, forced: np.ndarray, keeps_capital: np.ndarray) -> np.ndarray:
    """Whatever the counts say, a sentence may open with a German noun, or with the first word of "New York"."""
    following = corpus.flags[np.minimum(forced + 1, len(corpus) - 1)]
    opens_name = following & (CAPITALISED | SENTENCE_START) == CAPITALISED
    return keeps_capital & (corpus.flags[forced] & HEADING == 0) & (opens_name | corpus.language.capitalises_nouns)


def _usual_casings(chosen: pl.DataFrame, table: pl.DataFrame, language: Language) -> pl.Series:
    """Where the corpus has a word nowhere else, its tags and the dictionary decide."""
    attested = (
        table.filter(_COUNT > 0, _LOWER.is_in(chosen["lower"].implode()))
        .sort("count", "word")
        .with_columns(lower_count=_COUNT * (_WORD == _LOWER))
        .group_by("lower")
        .agg(pl.col("lower_count").sum(), commonest=_WORD.last())
    )
    by_corpus = (
        pl.when(_IN_CAPITALS & pl.col("commonest").is_not_null())
        .then("commonest")
        .when(pl.col("lower_count") >= pl.max_horizontal(_COUNT, 1))
        .then(_LOWER)
        .when((_COUNT > 0) | _WORD.str.contains(r"\d|\p{Ll}\p{Lu}"))
        .then(_WORD)
    )
    casings = chosen.join(attested, on="lower", how="left", maintain_order="left").select(by_corpus).to_series()
    unattested = casings.is_null().arg_true()
    return casings.scatter(unattested, _listed_casings(chosen[unattested], language))


def _listed_casings(chosen: pl.DataFrame, language: Language) -> pl.Series:
    lemmas = lemma_dictionary(language.code)
    is_common = pl.Series([_is_common(word, language) for word in chosen["lower"]], dtype=pl.Boolean)
    is_listed = pl.Series([word in lemmas for word in chosen["word"]], dtype=pl.Boolean)
    casing = (
        pl.when(_IN_CAPITALS & (_WORD.str.len_chars() > LONGEST_ACRONYM) & is_common)
        .then(_LOWER)
        .when((pl.col("named") & (is_listed | ~is_common | _IN_CAPITALS)) | (_IN_CAPITALS & ~is_common))
        .then(_WORD)
        .otherwise(_LOWER)
    )
    return chosen.select(casing).to_series()


def _is_common(word: str, language: Language) -> bool:
    """Whether the dictionary has the word, or the last part of it as a compound, in lower case."""
    word = word.split("-")[-1]
    cuts = range(SHORTEST_COMPOUND_PART, len(word) - SHORTEST_LAST_PART + 1)
    splits = language.joins_compounds and not language.capitalises_nouns
    find = lemma_dictionary(language.code).get
    return any(find(word[cut:], "").islower() for cut in (0, *(cuts if splits else ())))


def _retag_lowered_names(corpus: Corpus, forced: np.ndarray) -> None:
    """A word that was tagged as a name for its capital, and has lost it, takes its usual tag, or else a noun's."""
    in_lower = (corpus.vocabulary == corpus.vocabulary.str.to_lowercase()).to_numpy()
    is_name = np.array(corpus.language.word_classes) == "PROPN"
    tokens = forced[is_name[corpus.tags[forced]] & in_lower[corpus.words[forced]]]
    wanted, token_rows = np.unique(corpus.words[tokens], return_inverse=True)
    rows = np.full(len(corpus.vocabulary), -1, dtype=np.int32)
    rows[wanted] = np.arange(len(wanted))
    voters = np.flatnonzero(look_up(rows >= 0, corpus.words))
    cells = rows[corpus.words[voters]] * np.int32(len(is_name)) + corpus.tags[voters]
    votes = tally(cells, len(wanted) * len(is_name)).reshape(-1, len(is_name)) * ~is_name
    usual = np.where(votes.any(axis=1), votes.argmax(axis=1), corpus.language.word_classes.index("NOUN"))
    corpus.tags[tokens] = usual[token_rows]


def _respell(corpus: Corpus, ids: np.ndarray, spellings: pl.Series, tokens: np.ndarray | slice) -> Corpus:
    """Among these tokens, give the words with these ids the new spellings."""
    distinct, places = intern(spellings)
    known = positions_in(corpus.vocabulary, distinct)
    vocabulary = pl.concat([corpus.vocabulary, distinct.filter(known < 0)], rechunk=True)
    known[known < 0] = np.arange(len(corpus.vocabulary), len(vocabulary))
    new_ids = np.arange(len(corpus.vocabulary), dtype=np.int32)
    new_ids[ids] = known[places]
    words = corpus.words[tokens]
    corpus.words[tokens] = look_up(new_ids, words, out=words)
    return replace(corpus, vocabulary=vocabulary)
