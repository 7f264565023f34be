"""What the spelling of a word, its relatives in the lexicon and a lemma dictionary say about its category.

Each kind of clue is a chain of keys, from the vaguest to the most telling, and null where it has no more to say.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from os.path import commonprefix

import polars as pl

from extraction.text.words import ADDRESS, WORD_CHARACTER, intern

LONGEST_SUFFIX = 6
LONGEST_PREFIX = 3
LAST_PART_LENGTHS = range(12, 3, -1)
Inflection = tuple[str, str]

_WORD = pl.col("word")
_LOWER = pl.col("lower")
_LENGTH = _LOWER.str.len_chars()
_SHAPES = {
    "symbol": ~_WORD.str.contains(WORD_CHARACTER),
    "number": ~_WORD.str.contains(r"\p{L}"),
    "address": _WORD.str.contains(f"^(?:{ADDRESS})$"),
    "ordinal": _WORD.str.contains(r"^\d"),
    "letter": _WORD.str.len_chars() == 1,
    "code": _WORD.str.contains(r"\d|_|^\p{Ll}+\p{Lu}"),
    "capitals": _WORD.str.contains(r"^\p{Lu}[^\p{Ll}]*\p{Lu}s?[^\p{Ll}]*$"),
    "capitalised": _WORD.str.contains(r"^\p{Lu}"),
    "hyphenated": _WORD.str.contains("-", literal=True),
}
_SHAPES_IN_DICTIONARIES = ["lower", "capitalised", "capitals"]
SHAPE = pl.coalesce(*(pl.when(test).then(pl.lit(shape)) for shape, test in _SHAPES.items()), pl.lit("lower"))

_DICTIONARY_KEYS: list[str | pl.Expr] = ["entry", "paradigm", pl.col("lemma").str.tail(1), "ending"]
# Every key is read together with the word's shape.
CHAINS: dict[str, list[pl.Expr]] = {
    "suffix": [pl.when(size < _LENGTH).then(_LOWER.str.tail(size)) for size in range(1, LONGEST_SUFFIX + 1)],
    "prefix": [pl.when(size < _LENGTH).then(_LOWER.str.head(size)) for size in range(2, LONGEST_PREFIX + 1)],
    "relative": [pl.col("relative").str.head(4), pl.col("relative")],
    "dictionary": [pl.concat_str(_DICTIONARY_KEYS[:size]) for size in range(1, len(_DICTIONARY_KEYS) + 1)],
}


def inflection_between(lemma: str, form: str) -> Inflection:
    """The ending to take off the lemma, and the ending to put on."""
    shared = len(commonprefix([lemma, form]))
    return lemma[shared:], form[shared:]


class Clues:
    def __init__(
        self, usual_categories: pl.DataFrame, dictionary: Mapping[str, str], inflections: Sequence[Inflection]
    ) -> None:
        """`usual_categories` has each known `word` once, with its commonest `category`."""
        self._usual = usual_categories
        self._find = dictionary.get
        self._inflections = inflections
        self._paradigm = cache(self._probe_paradigm)
        self._ending = cache(_ending)

    def describe(self, words: pl.Series) -> pl.DataFrame:
        """The columns that CHAINS are made of, and whether the dictionary has the word `listed` as it is written."""
        frame = words.to_frame("word").with_columns(shape=SHAPE, lower=_WORD.str.to_lowercase()).with_row_index("row")
        found = self._look_up(frame.filter(pl.col("shape").is_in(_SHAPES_IN_DICTIONARIES)))
        frame = frame.join(found, on="row", how="left", maintain_order="left")
        frame = frame.with_columns(pl.col("entry").fill_null("none"), pl.col("listed").fill_null(False))
        return frame.with_columns(relative=self._nearest_relatives(frame))

    def _look_up(self, frame: pl.DataFrame) -> pl.DataFrame:
        """A row for each word that the dictionary has, as written or in lower case."""
        spellings, ids = intern(pl.concat([frame["word"], frame["lower"]]))
        lemmas = pl.Series(list(map(self._find, spellings.to_list())), dtype=pl.String)[ids]
        lemma, listed = pl.col("lemma"), pl.col("as_written").is_not_null()
        found = (
            frame.with_columns(as_written=lemmas[: len(frame)], in_lower=lemmas[len(frame) :])
            .with_columns(lemma=pl.coalesce("as_written", "in_lower"))
            .drop_nulls("lemma")
        )
        found_lemmas = found["lemma"].to_list()
        return found.select(
            "row",
            "lemma",
            listed=listed,
            entry=pl.concat_str(listed, pl.col("in_lower").is_not_null(), lemma != lemma.str.to_lowercase()),
            paradigm=pl.Series(list(map(self._paradigm, found_lemmas)), dtype=pl.String),
            ending=pl.Series(list(map(self._ending, found_lemmas, found["lower"].to_list())), dtype=pl.String),
        )

    def _probe_paradigm(self, lemma: str) -> str:
        """Which of the language's common inflections the lemma has: nouns, adjectives and verbs differ in them."""
        forms = [lemma.endswith(old) and self._find(lemma.removesuffix(old) + new) for old, new in self._inflections]
        return "".join(["1" if form else "0" for form in forms])

    def _nearest_relatives(self, frame: pl.DataFrame) -> pl.Series:
        """How each word is related to a known one, and that one's category; compounds go by their last part."""
        may_be_compound = pl.col("shape").is_in(["lower", "capitalised"])
        relatives = [
            ("case", _LOWER),
            ("part", _WORD.str.extract(r"-([^-]+)$")),
            ("stem", pl.col("lemma")),
            *(
                ("tail", pl.when(may_be_compound & (size + 2 < _LENGTH)).then(_LOWER.str.tail(size)))
                for size in LAST_PART_LENGTHS
            ),
        ]
        numbered = frame.lazy()
        found = (
            pl.concat(
                numbered.select("row", "ending", kind=pl.lit(kind), word=relative).filter(
                    pl.lit(frame["word"]) != _WORD
                )
                for kind, relative in relatives
            )
            .join(self._usual.lazy(), on="word", maintain_order="left")
            .unique("row", keep="first")
            .select(
                "row",
                relative=pl.concat_str("kind", "category", pl.when(kind="stem").then("ending"), ignore_nulls=True),
            )
            .collect()
        )
        return pl.repeat("none", len(frame), eager=True).scatter(found["row"], found["relative"])


def _ending(lemma: str, lower: str) -> str:
    removed, added = inflection_between(lemma.lower(), lower)
    return f"{removed[-3:]}>{added[-4:]}"
