"""Text to tokens. The text is cut at spaces, and each distinct chunk is then split once."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.text.chunks import cut_at_spaces
from extraction.text.corpus import bounds_of

BROKEN_HYPHEN = "-\n"
LONGEST_TOKEN = 300
WORD_CHARACTER = r"[\p{L}\p{N}]"
ADDRESS = r"(?:(?:https?|ftp|file)://|www\.)[^\s\x1f<>\"“”]*[\w/]|\w[\w.+-]*@\w[\w-]*(?:\.\w+)+"

# A boundary that the token pattern can't find without looking ahead. No chunk holds a control character of its own.
_CUT = "\x1f"
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_PLAIN_SPELLING = {"’": "'", "ʼ": "'", "\u2010": "-", "\u2011": "-"} | dict.fromkeys(_INVISIBLE, "")
_LETTERS = rf"[\w\p{{No}}{_INVISIBLE}]"
_HYPHEN = "[-\u2010\u2011]"
_WORD = (
    rf"(?:\d+(?:[.,:]\d+)+{_LETTERS}*|\p{{L}}/\p{{L}}\b|{_LETTERS}+)"
    rf"(?:(?:{_HYPHEN}\n?|[–'’&·]){_LETTERS}+|\.[\p{{Ll}}\d]{_LETTERS}*)*"
    rf"(?:\+\+?\B|#\B|{_HYPHEN}$)?"
)
# Units are shorter: "km²".
_FOOTNOTE_MARK = r"(\p{Ll}{4})([¹²³⁰⁴-⁹])"
_REPEATED_MARK = "|".join(f"{re.escape(mark)}{{2,}}" for mark in ".-=~*#+^'`,!?")
_ASCII_CLASSES = {r"\w": "[0-9A-Za-z_]", r"\p{L}": "[A-Za-z]", r"\p{Ll}": "[a-z]", r"\p{No}": "", r"\d": "[0-9]"}


class Tokens(NamedTuple):
    vocabulary: pl.Series
    words: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


def tokenise(encoded: bytes, language: Language) -> Tokens:
    """The tokens of a UTF-8 text, placed in bytes. A word broken at a line's end keeps its BROKEN_HYPHEN."""
    distinct_chunks, chunk_ids, chunk_starts = cut_at_spaces(encoded)
    pieces = _split_chunks(distinct_chunks, language)
    vocabulary, piece_words = intern(pieces["word"])

    piece_counts = np.bincount(pieces["chunk"].to_numpy(), minlength=len(distinct_chunks))
    repeats = piece_counts[chunk_ids]
    first_pieces = bounds_of(piece_counts)[chunk_ids]
    token_pieces = np.repeat(first_pieces - bounds_of(repeats)[:-1], repeats) + np.arange(repeats.sum())
    starts = np.repeat(chunk_starts, repeats) + pieces["offset"].to_numpy()[token_pieces]
    return Tokens(vocabulary, piece_words[token_pieces], starts, starts + pieces["size"].to_numpy()[token_pieces])


def intern(strings: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The distinct strings in order of appearance, and each string's place among them."""
    distinct = strings.unique(maintain_order=True).rename("word")
    return distinct, positions_in(distinct, strings)


def positions_in(distinct: pl.Series, strings: pl.Series) -> np.ndarray:
    """Each string's place among the distinct ones, or -1."""
    places = distinct.to_frame("key").with_row_index("place")
    found = strings.to_frame("key").join(places, on="key", how="left", maintain_order="left")
    return found["place"].cast(pl.Int32).fill_null(-1).to_numpy(writable=True)


def plain_spelling(words: pl.Series) -> pl.Series:
    return words.str.replace_many(_PLAIN_SPELLING)


def _split_chunks(chunks: pl.Series, language: Language) -> pl.DataFrame:
    """A row for each token of each chunk: chunk, word, and offset and size in bytes."""
    text, word, size = pl.col("text"), pl.col("word"), pl.col("size")
    frame = chunks.to_frame("text").with_row_index("chunk")
    if (chunks.str.len_bytes() > LONGEST_TOKEN).any():
        frame = frame.with_columns(text.str.replace_all(f"(?s).{{{LONGEST_TOKEN}}}", f"${{0}}{_CUT}"))
    frame = frame.with_columns(text.str.replace_all(_FOOTNOTE_MARK, f"${{1}}{_CUT}${{2}}"))
    if language.enclitics:
        marked = text.str.replace_all(rf"(\w)({_any_of(language.enclitics)})($|[^\w-])", f"${{1}}{_CUT}${{2}}${{3}}")
        if language.unsplit:
            marked = pl.when(text.str.contains(_any_of(language.unsplit))).then(text).otherwise(marked)
        frame = frame.with_columns(marked.alias("text"))
    pattern, is_ascii = _token_pattern(language), text.str.len_bytes() == text.str.len_chars()
    parts = [
        frame.filter(is_ascii).select("chunk", word=text.str.extract_all(_for_ascii(pattern))),
        frame.filter(~is_ascii).select("chunk", word=text.str.extract_all(pattern)),
    ]
    pieces = (
        pl.concat(parts)
        .sort("chunk")
        .explode("word")
        .with_columns(word.str.strip_prefix(_CUT))
        .with_columns(size=word.str.len_bytes().cast(pl.Int64))
        .with_columns(offset=size.cum_sum() - size)
        .with_columns(pl.col("offset") - pl.when(pl.col("chunk").diff().ne_missing(0)).then("offset").forward_fill())
    )
    return pieces.with_columns(plain_spelling(pieces["word"])).filter(word.str.contains(r"[^\s\p{Cc}\p{Cf}]"))


@cache
def _token_pattern(language: Language) -> str:
    """Matches every character, so that the tokens' sizes add up to their offsets. The first alternative wins."""
    abbreviations = {form for word in language.abbreviations for form in (word, word[0].upper() + word[1:])}
    alternatives = [
        ADDRESS,
        rf"{_any_of(language.unsplit)}\b" if language.unsplit else "",
        _any_of(language.proclitics) if language.proclitics else "",
        rf"{_CUT}{_any_of(language.enclitics)}\b" if language.enclitics else "",
        rf"(?:{'|'.join(map(re.escape, sorted(abbreviations)))})\B" if abbreviations else "",
        rf"(?:\p{{L}}\.){{2,}}{_HYPHEN}{_LETTERS}+(?:{_HYPHEN}{_LETTERS}+)*",
        r"(?:\p{L}\.){2,}\B",
        _WORD,
        _REPEATED_MARK,
        "(?s:.)",
    ]
    return "|".join(filter(None, alternatives))


def _for_ascii(pattern: str) -> str:
    """The same matches on ASCII text, found eight times as fast."""
    for unicode_class, ascii_class in _ASCII_CLASSES.items():
        pattern = pattern.replace(unicode_class, ascii_class)
    return pattern


def _any_of(spellings: Iterable[str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    return "(?i:" + "|".join(re.escape(spelling).replace("'", "['’]") for spelling in longest_first) + ")"
