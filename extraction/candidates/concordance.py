"""A candidate's occurrences, with the text around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.forms import fold
from extraction.candidates.phrases import find_phrases
from extraction.candidates.words import spell
from extraction.run import Run
from extraction.text.corpus import CLUTTER

ORDERS = ("text", "left", "right")
CONTEXT_TOKENS = 20
SORTING_WORDS = 3


class Line(NamedTuple):
    document: int
    token: int
    length: int
    left: str
    keyword: str
    right: str
    page: int | None
    translation: tuple[str, str] | None  # Language and text.
    clutter: bool


def concordance(run: Run, row: int, order: str = "text", offset: int = 0, limit: int = 20) -> list[Line]:
    return lines(run, *run.occurrences.of(row), order, offset, limit)


def lines(
    run: Run, tokens: np.ndarray, lengths: np.ndarray, order: str = "text", offset: int = 0, limit: int = 20
) -> list[Line]:
    """One page of these occurrences: by their place, or by the words to their left or right. Clutter comes last."""
    corpus = run.corpus
    keys = (corpus.flags[tokens] & CLUTTER > 0).astype(np.int64)
    if order != "text":
        alphabet = run.words["order"].to_numpy()
        bits = len(alphabet).bit_length()
        for step in range(min(SORTING_WORDS, 62 // max(bits, 1))):
            beside = tokens - 1 - step if order == "left" else tokens + lengths + step
            keys = keys << bits | alphabet[corpus.words.take(beside, mode="clip")]
    chosen = np.argsort(keys, kind="stable")[offset : offset + limit]
    return [_line(run, int(tokens[index]), int(lengths[index])) for index in chosen]


def occurrences_of_forms(run: Run, forms: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The tokens and lengths of exactly these forms, in the order of the text, whether or not they are candidates."""
    wanted = pl.Series(sorted({fold(form) for form in forms}), dtype=pl.String)
    rows = run.rows_of_forms(wanted)
    found = [(np.zeros(0, dtype=np.int32), np.zeros(0, dtype=np.uint8))]
    for row in np.unique(rows[rows >= 0]).tolist():
        whole = np.count_nonzero(rows == row) == len(run.table["forms"][row])
        found.append(run.occurrences.of(row) if whole else _spelled_as(run, *run.occurrences.of(row), wanted))
    if len(absent := wanted.filter(rows < 0)):
        spans = find_phrases(run.corpus, run.words["key"], run.lexicon.stem(absent))
        found.append(_spelled_as(run, spans["start"].to_numpy(), spans["length"].to_numpy(), absent))
    tokens, lengths = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(tokens, kind="stable")
    return tokens[order], lengths[order]


def _spelled_as(run: Run, tokens: np.ndarray, lengths: np.ndarray, forms: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    chosen = spell(run.corpus, tokens, lengths).str.to_lowercase().is_in(forms.implode()).to_numpy()
    return tokens[chosen], lengths[chosen]


def _line(run: Run, token: int, length: int) -> Line:
    corpus = run.corpus
    document, last = int(corpus.document_of(token)), token + length - 1
    first_token, end_token = corpus.document_bounds[document : document + 2]
    keyword = corpus.slice(token, last)
    left = corpus.slice(max(first_token, token - CONTEXT_TOKENS), last).removesuffix(keyword)
    right = corpus.slice(token, min(end_token - 1, last + CONTEXT_TOKENS)).removeprefix(keyword)
    return Line(
        document,
        token,
        length,
        on_one_line(left),
        on_one_line(keyword),
        on_one_line(right),
        corpus.page_of(token),
        corpus.translation_of(token),
        bool(corpus.flags[token] & CLUTTER),
    )


def on_one_line(text: str) -> str:
    return text.replace("-\n", "-").replace("\n", " ")
