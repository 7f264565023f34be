"""From a treebank's sentences to a model's counts, and the model's accuracy on other sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.text.corpus import SENTENCE_START, bounds_of
from extraction.text.sentences import flag_headings, forced_capitals
from extraction.text.tnt.clues import inflection_between
from extraction.text.tnt.counts import BOUNDARY_STATE, CAPITAL_GROUP, LOWER_GROUP, Counts
from extraction.text.tnt.model import Tagger
from extraction.text.tnt.treebank import Sentence, as_tokenised, forms_of
from extraction.text.words import intern

FEATURES = {
    "VERB": ("VerbForm", "Contracted"),
    "AUX": ("VerbForm",),
    "NOUN": ("Number",),
    "ADJ": ("Number",),
    "DET": ("Number",),
    "ADP": ("Contracted", "Number"),
    "PRON": ("PronType",),
}
OWN_STATES = 100
OWN_LEAST = 20
OPEN_CLASSES = ("NOUN", "PROPN", "ADJ", "NUM")
INFLECTIONS_OF_A_CLASS = 3


def train(sentences: Sequence[Sentence], language: Language) -> Counts:
    """Count each sentence as annotated and as tokenised, half each, so that the model reads either."""
    both = [*sentences, *as_tokenised(sentences, language)]
    tokens = _token_table(both, language)
    word = pl.col("word")
    frequent = (
        tokens.filter(~pl.col("word_class").is_in(OPEN_CLASSES))
        .group_by("word")
        .len()
        .filter(pl.col("len") >= 2 * OWN_LEAST)
        .sort("len", "word", descending=True)["word"]
        .head(OWN_STATES)
    )
    capitalised = word.str.contains(r"^\p{Lu}") & ~pl.col("forced")
    own = word.is_in(frequent.implode()) & (pl.len().over("word", "category") >= 2 * 3)
    group = pl.when(own).then(word).when(capitalised).then(pl.lit(CAPITAL_GROUP)).otherwise(pl.lit(LOWER_GROUP))
    tokens = tokens.with_columns(third=pl.col("category") + " " + group)
    endings = tokens.select(pl.col("sentence").unique(), third=pl.lit(BOUNDARY_STATE))
    states = pl.concat([tokens.select("sentence", "third"), endings]).sort("sentence", maintain_order=True)
    trigrams = states.with_columns(
        first=pl.col("third").shift(2, fill_value=BOUNDARY_STATE).over("sentence"),
        second=pl.col("third").shift(1, fill_value=BOUNDARY_STATE),
    )
    return Counts(
        lexicon=tokens.group_by("word", "category")
        .agg(count=(pl.len() / 2).ceil().cast(pl.Float32))
        .sort("word", "category"),
        trigrams=trigrams.group_by("first", "second", "third").agg(count=(pl.len() / 2).ceil().cast(pl.Float32)),
        inflections=_common_inflections(sentences, language),
    )


def tag_sentences(sentences: Sequence[Sentence], tagger: Tagger, language: Language) -> list[str]:
    vocabulary, words, forced, starts = _columns(sentences, language)
    tags = language.tags
    return [tags[tag] for tag in tagger.tag(vocabulary, words, forced, starts)]


def accuracy(sentences: Sequence[Sentence], tagger: Tagger, language: Language) -> float:
    expected = [word.tag for sentence in sentences for word in sentence]
    return float(np.mean(np.array(tag_sentences(sentences, tagger, language)) == np.array(expected)))


def _columns(sentences: Sequence[Sentence], language: Language) -> tuple[pl.Series, np.ndarray, np.ndarray, np.ndarray]:
    vocabulary, words = intern(forms_of(sentences))
    starts = bounds_of([len(sentence) for sentence in sentences])[:-1]
    flags = np.zeros(len(words), dtype=np.uint8)
    flags[starts] = SENTENCE_START
    flags = flag_headings(vocabulary, words, flags, language.capitalises_nouns)
    return vocabulary, words, forced_capitals(vocabulary, words, flags), starts


def _token_table(sentences: Sequence[Sentence], language: Language) -> pl.DataFrame:
    """A row a word, in lower case where only its place gave it a capital."""
    vocabulary, words, forced, starts = _columns(sentences, language)
    class_of = dict(zip(language.tags, language.word_classes, strict=True))
    flat = [word for sentence in sentences for word in sentence]
    table = pl.DataFrame(
        {
            "word": vocabulary[words],
            "forced": forced,
            "sentence": np.searchsorted(starts, np.arange(len(words)), side="right"),
            "word_class": [class_of[word.tag] for word in flat],
            "category": [_category(word.tag, word.features) for word in flat],
        }
    )
    word = pl.col("word")
    keeps_capital = pl.col("word_class").is_in(["PROPN", "NOUN"] if language.capitalises_nouns else ["PROPN"])
    return table.with_columns(
        pl.when(pl.col("forced") & ~keeps_capital).then(word.str.to_lowercase()).otherwise(word).alias("word")
    )


@cache
def _category(tag: str, features: str) -> str:
    values = dict(feature.split("=", 1) for feature in features.split("|") if "=" in feature)
    return "/".join([tag, *(values[name] for name in FEATURES.get(tag, ()) if name in values)])


def _common_inflections(sentences: Sequence[Sentence], language: Language) -> pl.DataFrame:
    """The commonest ways to inflect a noun, an adjective and a verb: which of them a lemma allows shows its class."""
    class_of = dict(zip(language.tags, language.word_classes, strict=True))
    distinct = {
        (class_of[word.tag], word.lemma.lower(), word.form.lower()) for sentence in sentences for word in sentence
    }
    chosen: set[tuple[str, str]] = set()
    for wanted in ("NOUN", "ADJ", "VERB"):
        found = Counter(
            inflection_between(lemma, form)
            for word_class, lemma, form in sorted(distinct)
            if word_class == wanted and lemma != form
        )
        chosen.update(inflection for inflection, _ in found.most_common(INFLECTIONS_OF_A_CLASS))
    return pl.DataFrame(sorted(chosen), schema={"removed": pl.String, "added": pl.String}, orient="row")
