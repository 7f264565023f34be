"""What the spelling of a word, its relatives in the lexicon and a lemma dictionary say about its category.

Each kind of clue is a chain of keys, from the vaguest to the most telling, and null where it has no more to say.
"""

from collections.abc import Mapping, Sequence
from os.path import commonprefix

import polars as pl

from extraction.text.words import ADDRESS, WORD_CHARACTER

LONGEST_SUFFIX = 6
LONGEST_PREFIX = 3
LAST_PART_LENGTHS = range(12, 3, -1)
Inflection = tuple[str, str]

_WORD = pl.col("word")
_LOWER = _WORD.str.to_lowercase()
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
SHAPE = pl.coalesce(*(pl.when(test).then(pl.lit(shape)) for shape, test in _SHAPES.items()), pl.lit("lower"))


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
        self._dictionary = dictionary
        self._inflections = inflections

    def chains(self, words: pl.Series) -> dict[str, pl.DataFrame]:
        frame = words.to_frame("word").with_columns(shape=SHAPE, lower=_LOWER)
        frame = frame.hstack(self._look_up(frame))
        lower, length = pl.col("lower"), pl.col("lower").str.len_chars()
        frame = frame.with_columns(
            relative=pl.coalesce(
                "case " + self._usual_category(lower),
                "part " + self._usual_category(_WORD.str.extract(r"-([^-]+)$")),
                "lemma " + self._usual_category(pl.col("lemma")) + pl.col("ending").fill_null(""),
                *(
                    "tail " + self._usual_category(pl.when(length > size + 2).then(lower.str.tail(size)))
                    for size in LAST_PART_LENGTHS
                ),
                pl.lit("none"),
            )
        )
        chains = {
            "suffix": [pl.when(length > size).then(lower.str.tail(size)) for size in range(1, LONGEST_SUFFIX + 1)],
            "prefix": [pl.when(length > size).then(lower.str.head(size)) for size in range(2, LONGEST_PREFIX + 1)],
            "relative": [pl.col("relative").str.head(4), pl.col("relative")],
            "dictionary": [
                pl.col("entry"),
                pl.col("entry") + pl.col("paradigm"),
                pl.col("entry") + pl.col("paradigm") + pl.col("ending"),
            ],
            "ending": [pl.col("entry"), pl.col("entry") + pl.col("ending")],
        }
        shape = pl.col("shape")
        return {
            name: frame.select(shape, *((shape + key).alias(str(level)) for level, key in enumerate(keys)))
            for name, keys in chains.items()
        }

    def _usual_category(self, relatives: pl.Expr) -> pl.Expr:
        others = pl.when(relatives != _WORD).then(relatives)
        return others.replace_strict(self._usual["word"], self._usual["category"], default=None)

    def _look_up(self, frame: pl.DataFrame) -> pl.DataFrame:
        rows = [self._entry(word, lower) for word, lower in zip(frame["word"], frame["lower"], strict=True)]
        return pl.DataFrame(
            rows, schema=dict.fromkeys(("entry", "lemma", "ending", "paradigm"), pl.String), orient="row"
        )

    def _entry(self, word: str, lower: str) -> tuple[str, str | None, str | None, str | None]:
        find = self._dictionary.get
        as_written, in_lower = find(word), find(lower)
        lemma = as_written or in_lower
        if lemma is None:
            return "absent", None, None, None
        entry = f"{as_written is not None:d}{in_lower is not None:d}{lemma[0].isupper():d}"
        removed, added = inflection_between(lemma.lower(), lower)
        paradigm = "".join(
            "01"[lemma.endswith(old) and find(lemma.removesuffix(old) + new) is not None]
            for old, new in self._inflections
        )
        return entry, lemma, f"{removed[-3:]}>{added[-4:]}", paradigm
