"""Sentences that seem to define a candidate: "X is a ...", "..., called X", "X: ..."."""

from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.concordance import on_one_line
from extraction.candidates.grammar import NOUNS, load_grammar
from extraction.run import Run
from extraction.text.corpus import CLUTTER, HEADING, LINE_START, SENTENCE_START

MOST_OCCURRENCES = 5_000
TOKENS_BEFORE, TOKENS_AFTER = 6, 9
FEWEST_OTHER_TOKENS = 4
QUOTE = """(?:["'“”‘«»„`*]+ ?)"""
ASIDE = r"(?:\( [^()]* \) )?(?:, )?"


class DefiningSentence(NamedTuple):
    document: int
    token: int  # With `length`, the candidate's occurrence.
    length: int
    text: str
    page: int | None


def defining_sentences(run: Run, row: int, limit: int = 5) -> list[DefiningSentence]:
    """Outright definitions first, then glossary lines and "X is a", each in the order of the text."""
    corpus = run.corpus
    starts, lengths = run.occurrences.of(row)
    usable = np.flatnonzero(corpus.flags[starts] & (CLUTTER | HEADING) == 0)
    # Of a very common candidate's occurrences, those near a sentence's start are the likeliest.
    opens = (corpus.flags[starts[usable]] | corpus.flags[starts[usable] - 1]) & SENTENCE_START > 0
    usable = np.sort(usable[np.argsort(~opens, kind="stable")[:MOST_OCCURRENCES]])
    sentences: dict[str, DefiningSentence] = {}
    for token, length in _cued(run, starts[usable], lengths[usable]).iter_rows():
        first, last = corpus.sentence_around(token)
        text = on_one_line(corpus.slice(first, last))
        if last + 1 - first - length >= FEWEST_OTHER_TOKENS and not text.endswith("?"):
            sentence = DefiningSentence(int(corpus.document_of(token)), token, length, text, corpus.page_of(token))
            sentences.setdefault(text, sentence)
        if len(sentences) == limit:
            break
    return list(sentences.values())


def _cued(run: Run, starts: np.ndarray, lengths: np.ndarray) -> pl.DataFrame:
    """The occurrences that stand by a defining phrase as a whole noun phrase, the surest first."""
    corpus, grammar = run.corpus, load_grammar(run.corpus.language)
    ends = starts + lengths
    classes = np.array(corpus.language.word_classes)
    class_before, class_after = (classes[corpus.tags.take(at, mode="clip")] for at in (starts - 1, ends))
    opens = corpus.flags[starts] & SENTENCE_START > 0
    after_article = (class_before == "DET") & ~opens
    governor = classes[corpus.tags.take(starts - 1 - after_article, mode="clip")]
    is_subject = opens | (after_article & (corpus.flags[starts - 1] & SENTENCE_START > 0))
    is_governed = np.isin(governor, [*NOUNS, "ADJ", "ADP"]) & ~is_subject
    is_continued = np.isin(class_after, [*NOUNS, "ADJ"] if grammar.head_first else NOUNS)
    before, after = pl.col("before").str, pl.col("after").str
    cues = [
        grammar.defines_after
        and pl.lit(~is_governed) & after.contains(rf"(?i)^{QUOTE}?{ASIDE}(?:{grammar.defines_after})\b"),
        grammar.defines_before
        and pl.lit(~is_continued) & before.contains(rf"(?i)(?:{grammar.defines_before}) {QUOTE}?$"),
        pl.lit(corpus.flags[starts] & LINE_START > 0) & after.contains(rf"^{ASIDE}[:–—] (?:\pL\S* ){{4}}"),
        grammar.copula and pl.lit(is_subject) & after.contains(rf"(?i)^{ASIDE}(?:{grammar.copula}) "),
    ]
    table = pl.DataFrame(
        {
            "token": starts,
            "length": lengths,
            "before": _window(run, starts[:, None] + np.arange(-TOKENS_BEFORE, 0), leading=True),
            "after": _window(run, ends[:, None] + np.arange(TOKENS_AFTER), leading=False),
        }
    )
    cue = pl.coalesce(pl.when(found).then(rank) for rank, found in enumerate(cues) if isinstance(found, pl.Expr))
    return table.with_columns(cue=cue).drop_nulls("cue").sort("cue", "token").select("token", "length")


def _window(run: Run, tokens: np.ndarray, leading: bool) -> pl.Series:
    """The words of each row of tokens, each with a space after it, as far as the candidate's sentence goes."""
    corpus = run.corpus
    edges = (corpus.flags.take(tokens + leading, mode="clip") & SENTENCE_START > 0) | (tokens >= len(corpus))
    outside = np.cumsum(edges[:, ::-1], axis=1)[:, ::-1] if leading else np.cumsum(edges, axis=1)
    words = np.ma.masked_array(corpus.words.take(tokens, mode="clip"), outside > 0)
    columns = [corpus.vocabulary.gather(pl.Series(column.filled(-1)).replace(-1, None)) for column in words.T]
    return pl.select(pl.concat_str(columns, separator=" ", ignore_nulls=True) + " ").to_series()
