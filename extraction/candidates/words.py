"""What is worked out once for each word of the vocabulary."""

from collections.abc import Callable, Mapping

import numpy as np
import polars as pl

from extraction.candidates.grammar import FUNCTION_WORDS, load_grammar
from extraction.candidates.lexicon import count_classes, folded, without_accents
from extraction.compiling import compiled
from extraction.text.corpus import GLUED, Corpus
from extraction.text.dictionary import lemma_dictionary
from extraction.threads import in_threads

LONGEST_WORD = 50
LEAST_SHARE_OF_VERB = 0.8
NOT_A_WORD = r"://|@|^www\.|[\\|=<>{}]"


def count_tags(corpus: Corpus) -> np.ndarray:
    """A row for each word of the vocabulary, and a column for each tag."""
    counts = np.zeros((len(corpus.vocabulary), len(corpus.language.tags)), dtype=np.int32)
    _count_tags(corpus.words, corpus.tags, counts)
    return counts


@compiled
def _count_tags(words: np.ndarray, tags: np.ndarray, counts: np.ndarray) -> None:
    for token in range(len(words)):
        counts[words[token], tags[token]] += 1


def describe_words(corpus: Corpus, tag_counts: np.ndarray) -> pl.DataFrame:
    """A row for each word of the vocabulary.

    folded        the word as `fold` has it
    count, tag    its occurrences, and its commonest tag
    is_word       it has a letter or a digit
    usable        it may be part of a candidate: no address, code or run of garbage
    is_acronym    a function word in capitals, as in "OR gate": it is another word than "or"
    order         its place in the alphabet
    """
    word, lower = pl.col("word"), pl.col("folded")
    words = pl.DataFrame(
        {"word": corpus.vocabulary, "count": tag_counts.sum(axis=1), "tag": tag_counts.argmax(axis=1).astype(np.uint8)}
    ).with_columns(folded=folded(word), is_word=word.str.contains(r"[\pL\pN]"))
    as_function_word = count_classes(corpus.language, tag_counts, FUNCTION_WORDS)
    function_words = words["folded"].filter(2 * as_function_word > words["count"].to_numpy())
    return words.with_columns(
        usable=pl.col("is_word") & (word.str.len_chars() <= LONGEST_WORD) & ~word.str.contains(NOT_A_WORD),
        is_acronym=word.str.contains(r"^\p{Lu}{2,4}$") & lower.is_in(function_words.implode()),
        order=(pl.when("is_word").then(without_accents(lower)).otherwise(" " + lower)).rank("dense"),
    ).drop("word")


def add_stems(
    corpus: Corpus, tag_counts: np.ndarray, words: pl.DataFrame, stemmed: pl.DataFrame, group_forms: bool
) -> pl.DataFrame:
    """The table of words, with what the lexicon makes of each.

    key           the word as the lexicon has it
    stems         the stems that make up the key, with spaces between them
    stem          a number that the word's variants share
    inflected     it is not its own base form
    verb          its infinitive, where it is a verb and no participle
    """
    words = words.hstack(stemmed).with_columns(key=pl.col("stems").str.replace_all(" ", "", literal=True))
    word = pl.lit(corpus.vocabulary)
    variant = pl.when(pl.col("is_word") & (pl.col("key") != "") & group_forms).then("key").otherwise("folded")
    stem = pl.when(pl.col("is_acronym") | word.str.ends_with("-")).then(word).otherwise(variant)
    as_verb = count_classes(corpus.language, tag_counts, ["VERB"])
    return words.with_columns(
        stem=stem.rank("dense").cast(pl.Int32) - 1, verb=_infinitives(corpus, words.with_columns(as_verb=as_verb))
    )


def _infinitives(corpus: Corpus, words: pl.DataFrame) -> pl.Series:
    """Words with one key get one answer, which is that for the commonest of them."""
    if (participle := load_grammar(corpus.language).participle) is None:
        return pl.repeat(None, len(words), dtype=pl.String, eager=True)
    verbs = (
        words.group_by("key")
        .agg(pl.col("as_verb", "count").sum(), pl.col("folded").sort_by("count", "folded").last())
        .filter(pl.col("as_verb") >= LEAST_SHARE_OF_VERB * pl.col("count"), ~pl.col("folded").str.contains(participle))
    )
    lemmas = lemma_dictionary(corpus.language.code)
    found = pl.Series([_infinitive(word, lemmas) for word in verbs["folded"]], dtype=pl.String)
    return words["key"].replace_strict(verbs["key"], found, default=None, return_dtype=pl.String)


def _infinitive(word: str, lemmas: Mapping[str, str]) -> str:
    """Where a Romance verb form is also a noun ("galope", "toca"), the dictionary has only the noun."""
    lemma = lemmas.get(word, word)
    return word + "r" if lemma == word and word + "r" in lemmas else lemma


def stems_of_spans(corpus: Corpus, words: pl.DataFrame, starts: np.ndarray, lengths: np.ndarray) -> pl.Series:
    """What `Lexicon.stem` would make of each span's text."""
    return join_spans(starts, lengths, lambda tokens: words["stems"].gather(corpus.words[tokens]), " ").str.split(" ")


def spell(corpus: Corpus, starts: np.ndarray, lengths: np.ndarray) -> pl.Series:
    """The words of each span, as repaired, with a space between them where the text has one."""

    def with_space(tokens: np.ndarray) -> pl.Series:
        spaces = pl.Series([" ", ""]).gather((corpus.flags[tokens] & GLUED) // GLUED)
        return spaces + corpus.vocabulary.gather(corpus.words[tokens])

    return join_spans(starts, lengths, with_space).str.strip_prefix(" ")


def join_spans(
    starts: np.ndarray, lengths: np.ndarray, texts_of: Callable[[np.ndarray], pl.Series], separator: str = ""
) -> pl.Series:
    """For each span, the texts of its tokens, joined."""

    def join(length: int) -> pl.Series:
        firsts = starts[lengths == length]
        columns = [texts_of(firsts + offset) for offset in range(length)]
        return pl.select(pl.concat_str(columns, separator=separator)).to_series()

    joined = [pl.Series(dtype=pl.String), *in_threads(join, np.unique(lengths))]
    places = np.empty(len(starts), dtype=np.int64)
    places[np.argsort(lengths, kind="stable")] = np.arange(len(starts))
    return pl.concat(joined, rechunk=True).gather(places)
