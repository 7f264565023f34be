"""Stems: what the variants of a word have in common.

A text is cut into pieces at spaces, hyphens and apostrophes. Its key is its pieces' stems, joined with nothing
between them, so "wind turbines", "wind-turbine" and "Windturbine" share a key. A language's endings only propose a base
form: it becomes the stem when the corpus has it too, in the same word class.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from extraction.candidates.forms import ACCENT, PLAIN_MARKS
from extraction.candidates.grammar import NOUNS, Inflection, load_grammar
from extraction.languages import Language
from extraction.text.dictionary import lemma_dictionary

PIECE = r"(?:\pN-\pN|[\pL\pM\pN])+|[^\s'-]"
SHORTEST_HALF = 3
LONGEST_CHAIN_OF_ENDINGS = 4
LEMMATISED = Inflection([*NOUNS, "ADJ"], [])


def folded(texts: pl.Expr) -> pl.Expr:
    """`forms.fold`, over a column."""
    plain = _unless_ascii(texts, texts.str.normalize("NFC").str.replace_many(PLAIN_MARKS)).str.to_lowercase()
    return plain.str.replace_all(r"\s+", " ").str.strip_chars()


def without_accents(texts: pl.Expr) -> pl.Expr:
    return _unless_ascii(texts, texts.str.normalize("NFD").str.replace_all(ACCENT.pattern, ""))


def _unless_ascii(texts: pl.Expr, changed: pl.Expr) -> pl.Expr:
    """Only to save work: polars evaluates a branch just for the texts that take it."""
    return pl.when(texts.str.len_bytes() == texts.str.len_chars()).then(texts).otherwise(changed)


def cut(texts: pl.Series) -> pl.DataFrame:
    """The pieces of the texts, in order, each with the index of its `text`."""
    pieces = folded(pl.col("piece")).str.replace_all(r"'s\b", "").str.replace_all("ß", "ss").str.extract_all(PIECE)
    return texts.to_frame("piece").select(pieces).with_row_index("text").explode("piece").drop_nulls()


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: Language
    stems: pl.DataFrame  # piece, word (the piece in the usual spelling), stem

    def stem(self, texts: pl.Series, guess: bool = False) -> pl.Series:
        """The list of stems of each text. A piece that the corpus lacks stands for itself, unless we `guess`."""
        pieces = cut(texts)
        stems = self.stems.select("piece", "stem")
        if guess:
            unknown = pieces.select("piece").unique().join(stems, on="piece", how="anti")
            stems = pl.concat([stems, self._guess(unknown)]) if len(unknown) else stems
        found = pieces.join(stems, on="piece", how="left", maintain_order="left")
        return _by_text(found, len(texts), pl.coalesce("stem", "piece"))["stem"].fill_null([])

    def keys(self, texts: pl.Series, guess: bool = False) -> pl.Series:
        return self.stem(texts, guess).list.join("")

    def _guess(self, unknown: pl.DataFrame) -> pl.DataFrame:
        """The stem of a known word that is another spelling of the piece, its base, or an inflection of it."""
        wanted = unknown.with_columns(word=_respelled(self.language))
        near = self.stems.filter(pl.col("word").str.head(1).is_in(wanted["word"].str.head(1).implode()))
        known = pl.concat([near.select("stem", "word"), near.select("stem", word="stem")]).unique()
        as_inflection = wanted.join(_all_proposals(self.language, wanted["word"]), on="word")
        as_base = known.join(_all_proposals(self.language, near["word"]), on="word")
        guesses = [
            wanted.join(known, on="word"),
            as_inflection.join(known, left_on="base", right_on="word"),
            wanted.join(as_base, left_on="word", right_on="base"),
        ]
        ranked = [
            guess.select("piece", "stem").sort(pl.col("stem").str.len_chars(), "stem", descending=True)
            for guess in guesses
        ]
        return pl.concat(ranked).unique("piece", keep="first")


def learn_lexicon(
    language: Language, vocabulary: pl.Series, tag_counts: np.ndarray, also_known: Sequence[str]
) -> tuple[Lexicon, pl.DataFrame]:
    """`tag_counts` has a row for each word and a column for each tag. Also returns each word's `stems`, with spaces
    between them, and whether it is `inflected`."""
    pieces = cut(vocabulary)
    known = pl.concat([pieces["piece"], cut(pl.Series(also_known, dtype=pl.String))["piece"]]).unique()
    table = known.to_frame().with_columns(word=_respelled(language))
    pieces = pieces.join(table, on="piece", maintain_order="left")
    usage = _usage(language, vocabulary, tag_counts, pieces.filter(pl.col("text").is_last_distinct()))
    bases = _choose_bases(language, table["word"].unique(), usage)
    ends = bases["base"]
    for _ in range(LONGEST_CHAIN_OF_ENDINGS - 1):
        ends = ends.replace(bases["word"], bases["base"])
    stem = pl.col("word").replace(bases["word"], ends)
    inflected = (pl.col("stem") != pl.col("word")).any().alias("inflected")
    words = _by_text(pieces.with_columns(stem=stem), len(vocabulary), pl.col("stem"), inflected)
    return (
        Lexicon(language, table.with_columns(stem=stem)),
        words.select(pl.col("inflected").fill_null(False), stems=pl.col("stem").list.join(" ").fill_null("")),
    )


def count_classes(language: Language, tag_counts: np.ndarray, classes: Sequence[str]) -> np.ndarray:
    """How often each word is tagged with one of these word classes."""
    return np.einsum("wt,t", tag_counts, np.isin(language.word_classes, classes).astype(np.int32)).astype(np.int64)


def _by_text(pieces: pl.DataFrame, text_count: int, *aggregates: pl.Expr) -> pl.DataFrame:
    """A row for each text, null where it has no piece."""
    texts = pieces.group_by(pl.col("text").set_sorted(), maintain_order=True).agg(*aggregates)
    return pl.select(text=pl.int_range(text_count, dtype=pl.UInt32)).join(
        texts, on="text", how="left", maintain_order="left"
    )


def _respelled(language: Language) -> pl.Expr:
    word, spellings = pl.col("piece"), load_grammar(language).spellings
    for spelling, usual in spellings:
        word = word.str.replace_all(spelling, usual)
    any_spelling = "|".join(f"(?:{spelling})" for spelling, _ in spellings)
    return pl.when(pl.col("piece").str.contains(any_spelling)).then(word).otherwise("piece")


def _inflections(language: Language) -> list[Inflection]:
    return load_grammar(language).inflections or [LEMMATISED]


def _usage(
    language: Language, vocabulary: pl.Series, tag_counts: np.ndarray, last_pieces: pl.DataFrame
) -> pl.DataFrame:
    """For each word: its count, its share in capitals, and its share in the classes of each inflection."""
    counts = tag_counts.sum(axis=1)
    columns = {"capitals": counts * vocabulary.str.contains(r"\p{Lu}{2}$").to_numpy()}
    for index, inflection in enumerate(_inflections(language)):
        columns[f"share{index}"] = count_classes(language, tag_counts, inflection.classes)
    by_word = pl.DataFrame(columns | {"count": counts})[last_pieces["text"]].with_columns(last_pieces["word"])
    return by_word.group_by("word").sum().with_columns(pl.col(*columns) / pl.col("count"))


def _choose_bases(language: Language, words: pl.Series, usage: pl.DataFrame) -> pl.DataFrame:
    """Each inflected word's commonest fitting base: one that is attested, proposed by two words, or made of two."""
    fitting = []
    described = words.to_frame().join(usage, on="word", how="left")
    for index, inflection in enumerate(_inflections(language)):
        share = pl.col(f"share{index}").fill_null(1)
        inflectable = described.filter(share >= inflection.word_share, pl.col("capitals").fill_null(0) < 0.5)
        proposals = _proposals(language, inflection, inflectable["word"])
        fitting.append(
            proposals.join(usage, left_on="base", right_on="word", how="left")
            .filter(share >= inflection.base_share)
            .select("word", "base", pl.col("count").fill_null(0), order=pl.lit(index), shared=pl.len().over("base") > 1)
        )
    proposals = pl.concat(fitting).with_columns(attested=pl.col("base").is_in(words.implode()))
    compounds = _compounds(proposals.filter(~pl.col("attested"))["base"], words)
    supported = proposals.filter(pl.col("attested") | pl.col("shared") | pl.col("base").is_in(compounds.implode()))
    preferred = supported.sort(~pl.col("attested"), "order", -pl.col("count").cast(pl.Int64), ~pl.col("shared"), "base")
    return preferred.unique("word", keep="first")


def _compounds(words: pl.Series, known: pl.Series) -> pl.Series:
    """Those of the words that are two known ones joined."""
    word, joint = pl.col("word"), pl.col("joint")
    joints = pl.int_ranges(SHORTEST_HALF, word.str.len_chars().cast(pl.Int64) - SHORTEST_HALF + 1)
    cuts = words.to_frame("word").with_columns(joint=joints).explode("joint")
    halves = word.str.slice(joint), word.str.head(joint)
    return cuts.filter(half.is_in(known.implode()) for half in halves)["word"]


def _all_proposals(language: Language, words: pl.Series) -> pl.DataFrame:
    return pl.concat([_proposals(language, inflection, words) for inflection in _inflections(language)])


def _proposals(language: Language, inflection: Inflection, words: pl.Series) -> pl.DataFrame:
    table = words.to_frame("word")
    if inflection is LEMMATISED:
        proposals = table.with_columns(base=_lemmas(language, words))
    else:
        word = pl.col("word")
        proposals = pl.concat(
            table.filter(word.str.contains(f"{ending}$")).with_columns(base=word.str.replace(f"{ending}$", base_ending))
            for ending, base_ending in inflection.endings
        )
    if inflection.spares_listed_nouns:
        nouns = proposals["word"].str.to_titlecase()
        lemmas = lemma_dictionary(language.code)
        proposals = proposals.filter(pl.Series([lemmas.get(noun) != noun for noun in nouns], dtype=pl.Boolean))
    return proposals.filter(pl.col("base") != pl.col("word"), pl.col("base").str.len_chars() > 1).unique()


def _lemmas(language: Language, words: pl.Series) -> pl.Series:
    """For a language without endings of its own. These dictionaries take seconds to load."""
    lemmas = lemma_dictionary(language.code)
    return pl.Series([lemmas.get(word, word).lower() for word in words], dtype=pl.String)
