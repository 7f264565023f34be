"""From a treebank's sentences to a model's counts, and the model's accuracy on other sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.text.corpus import SENTENCE_START, bounds_of
from extraction.text.sentences import flag_headings, forced_capitals
from extraction.text.tnt.clues import inflection_between
from extraction.text.tnt.counts import BOUNDARY_STATE, CAPITAL_GROUP, LOWER_GROUP, Counts
from extraction.text.tnt.model import Tagger
from extraction.text.tnt.treebank import Sentence, as_tokenised
from extraction.text.words import intern, plain_spelling

# The features that refine each tag into categories: those that help to predict a word's neighbours.
FEATURES = {
    "VERB": ("VerbForm", "Contracted"),
    "AUX": ("VerbForm",),
    "ADP": ("Contracted", "Number"),
    "PRON": ("PronType",),
    **dict.fromkeys(("NOUN", "ADJ", "DET"), ("Number",)),
    **dict.fromkeys(("IN", "DT", "VBD", "VBP", "VBZ"), ("Class",)),
    "VBN": ("Class", "Voice"),
    "VB": ("Class", "Mood"),
    "VBG": ("Class", "VerbForm"),
    "CD": ("NumForm",),
    "JJ": ("NumType",),
    "PRP": ("Case",),
}
# The commonest words get states of their own, in the categories that they have often enough.
WORDS_WITH_STATES = 200
LEAST_OF_WORD = 20
LEAST_OF_STATE = 3
INFLECTIONS_OF_A_CLASS = 3
# Each sentence is read as annotated and as tokenised, so that the model takes either.
READINGS = 2

_WORD = pl.col("word")


class _Columns(NamedTuple):
    """What `Tagger.tag` takes."""

    vocabulary: pl.Series
    words: np.ndarray
    forced: np.ndarray
    sentence_starts: np.ndarray


def train(sentences: Sequence[Sentence], language: Language) -> Counts:
    tokens = _token_table([*sentences, *as_tokenised(sentences, language)], language)
    tokens = tokens.with_columns(third=pl.col("category") + " " + _group(tokens))
    endings = tokens.select(pl.col("sentence").unique(), third=pl.lit(BOUNDARY_STATE))
    states = pl.concat([tokens.select("sentence", "third"), endings]).sort("sentence", maintain_order=True)
    trigrams = states.with_columns(
        first=pl.col("third").shift(2, fill_value=BOUNDARY_STATE).over("sentence"),
        second=pl.col("third").shift(1, fill_value=BOUNDARY_STATE),
    )
    count = ((pl.len() + READINGS - 1) // READINGS).alias("count")
    return Counts(
        lexicon=tokens.group_by("word", "category").agg(count).sort("word", "category"),
        trigrams=trigrams.group_by("first", "second", "third").agg(count).sort("first", "second", "third"),
        inflections=_common_inflections(sentences),
    )


def accuracy(sentences: Sequence[Sentence], tagger: Tagger, language: Language) -> float:
    """The share of the words, punctuation included, that get their annotated tag."""
    given = np.array(language.tags)[tagger.tag(*_columns(sentences, language))]
    return float(np.mean(given == [word.tag for sentence in sentences for word in sentence]))


def _columns(sentences: Sequence[Sentence], language: Language) -> _Columns:
    vocabulary, words = intern(plain_spelling(pl.Series([word.form for sentence in sentences for word in sentence])))
    starts = bounds_of([len(sentence) for sentence in sentences])[:-1]
    flags = np.zeros(len(words), dtype=np.uint8)
    flags[starts] = SENTENCE_START
    flags = flag_headings(vocabulary, words, flags, language.capitalises_nouns)
    return _Columns(vocabulary, words, forced_capitals(vocabulary, words, flags), starts)


def _token_table(sentences: Sequence[Sentence], language: Language) -> pl.DataFrame:
    """A row a word, in lower case where only its place gave it a capital."""
    vocabulary, words, forced, starts = _columns(sentences, language)
    table = pl.DataFrame(
        {
            "word": vocabulary[words],
            "forced": forced,
            "sentence": np.searchsorted(starts, np.arange(len(words)), side="right"),
            "word_class": [word.word_class for sentence in sentences for word in sentence],
            "category": [_category(word.tag, word.features) for sentence in sentences for word in sentence],
        }
    )
    loses_capital = pl.col("forced") & ~pl.col("word_class").is_in(language.capitalised_classes)
    return table.with_columns(word=pl.when(loses_capital).then(_WORD.str.to_lowercase()).otherwise(_WORD))


def _group(tokens: pl.DataFrame) -> pl.Expr:
    counts = tokens.filter(pl.col("word_class") != "PROPN").group_by("word").len()
    frequent = counts.filter(pl.col("len") >= READINGS * LEAST_OF_WORD).sort("len", "word", descending=True)
    has_state = pl.len().over("word", "category") >= READINGS * LEAST_OF_STATE
    # However small the vocabulary, most of it must be left to the groups, whose states are all that a new word has.
    with_states = frequent["word"].head(min(WORDS_WITH_STATES, len(counts) // 10))
    return (
        pl.when(_WORD.is_in(with_states.implode()) & has_state)
        .then(_WORD)
        .when(_WORD.str.contains(r"^\p{Lu}") & ~pl.col("forced"))
        .then(pl.lit(CAPITAL_GROUP))
        .otherwise(pl.lit(LOWER_GROUP))
    )


@cache
def _category(tag: str, features: str) -> str:
    values = dict(feature.split("=", 1) for feature in features.split("|") if "=" in feature)
    return "/".join([tag, *(values[name] for name in FEATURES.get(tag, ()) if name in values)])


def _common_inflections(sentences: Sequence[Sentence]) -> pl.DataFrame:
    """The commonest ways to inflect a noun, an adjective and a verb, and to make an adverb of an adjective."""
    words = {(word.word_class, word.lemma.lower(), word.form.lower()) for sentence in sentences for word in sentence}
    inflected = sorted((word_class, lemma, form) for word_class, lemma, form in words if lemma not in (form, "_"))
    adjectives = {lemma[:-1]: lemma for word_class, lemma, _ in sorted(words) if word_class == "ADJ" and len(lemma) > 4}
    adverbs = sorted({form for word_class, _, form in words if word_class == "ADV"})
    inflected += [
        ("ADV", adjectives[form[:end]], form)
        for form in adverbs
        for end in range(len(form) - 2)
        if form[:end] in adjectives
    ]
    chosen: set[tuple[str, str]] = set()
    for wanted in ("NOUN", "ADJ", "VERB", "ADV"):
        found = Counter(
            inflection_between(lemma, form) for word_class, lemma, form in inflected if word_class == wanted
        )
        chosen.update(inflection for inflection, _ in found.most_common(INFLECTIONS_OF_A_CLASS))
    return pl.DataFrame(sorted(chosen), schema={"removed": pl.String, "added": pl.String}, orient="row")
