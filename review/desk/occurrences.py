"""A page of a candidate's concordance, and places in documents that stay true from one run to the next."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.concordance import Line, lines, on_one_line
from extraction.run import Run
from extraction.text.corpus import HEADING, SENTENCE_START, Corpus
from review.desk.candidates import Candidate

LINES_A_PAGE = 20
SENTENCE_REACH = 60
PROSE_REACH, FEWEST_PROSE_WORDS = 8, 13
NOT_WORDS = ("NUM", "PROPN", "PUNCT", "SYM", "X")


class ShownLine(NamedTuple):
    """`before` and `after` are the rest of the keyword's sentence."""

    line: Line
    place: str
    source: str
    before: str
    after: str


@dataclass(frozen=True)
class ConcordancePage:
    lines: list[ShownLine]
    order: str
    number: int
    pages: int
    count: int
    documents: int


def concordance_page(run: Run, candidate: Candidate, order: str = "mixed", number: int = 1) -> ConcordancePage:
    tokens, lengths = candidate.occurrences(run)
    pages = max(1, ceil(len(tokens) / LINES_A_PAGE))
    number = min(max(1, number), pages)
    documents = np.count_nonzero(np.diff(np.searchsorted(tokens, run.corpus.document_bounds)))
    if order == "mixed":
        # Each page samples the whole corpus; in text order the first would show one document's front matter.
        dealt = np.lexsort(((np.arange(len(tokens)) + pages // 2) % pages, ~_in_prose(run.corpus, tokens, lengths)))
        tokens, lengths = tokens[dealt], lengths[dealt]
    shown = lines(run, tokens, lengths, order.replace("mixed", "text"), (number - 1) * LINES_A_PAGE, LINES_A_PAGE)
    return ConcordancePage(
        [_show(run.corpus, line) for line in shown], order, number, pages, len(tokens), int(documents)
    )


def place_of(corpus: Corpus, token: int) -> str:
    """The document's digest and the byte at which the token starts."""
    return f"{corpus.documents['digest'][int(corpus.document_of(token))]}:{corpus.starts[token]}"


def token_at(corpus: Corpus, place: str) -> int | None:
    """None if the corpus no longer has the place's document."""
    digest, _, byte = place.partition(":")
    document = corpus.documents.select(pl.col("digest").index_of(digest)).item()
    if document is None or not byte.isdecimal() or len(byte) > 10:
        return None
    first, end = corpus.document_bounds[document : document + 2]
    return int(min(first + np.searchsorted(corpus.starts[first:end], int(byte)), end - 1))


def _in_prose(corpus: Corpus, tokens: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Whether words stand around each occurrence, as they don't in a formula, a table or a list of contents."""
    is_word = ~np.isin(corpus.language.word_classes, NOT_WORDS)
    words = np.zeros(len(tokens), np.int8)
    is_heading = corpus.flags[tokens] & HEADING > 0
    for step in range(PROSE_REACH):
        left, right = tokens - 1 - step, tokens + lengths - 1 + step
        word_on_right = is_word[corpus.tags.take(right, mode="clip")]
        words += is_word[corpus.tags.take(left, mode="clip")]
        words += word_on_right
        # Plain text marks no headings, but they end without a stop.
        is_heading |= word_on_right & (corpus.flags.take(right + 1, mode="clip") & SENTENCE_START > 0)
    return (words >= FEWEST_PROSE_WORDS) & ~is_heading


def _show(corpus: Corpus, line: Line) -> ShownLine:
    token, last = line.token, line.token + line.length - 1
    opening, closing = corpus.sentence_around(token)
    keyword = corpus.slice(token, last)
    before = corpus.slice(max(opening, token - SENTENCE_REACH), last).removesuffix(keyword)
    after = corpus.slice(token, max(last, min(closing, last + SENTENCE_REACH))).removeprefix(keyword)
    before = "… " * (opening < token - SENTENCE_REACH) + before
    after += " …" * (closing > last + SENTENCE_REACH)
    source = corpus.documents["name"][line.document]
    return ShownLine(line, place_of(corpus, token), source, on_one_line(before), on_one_line(after))
