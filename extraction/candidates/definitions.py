"""Sentences that seem to define a candidate: "X is a ...", "..., called X", "X: ..."."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from extraction.candidates.concordance import on_one_line
from extraction.candidates.grammar import NOUNS, load_grammar
from extraction.languages import Language
from extraction.run import Run
from extraction.text.corpus import CLUTTER, HEADING, LINE_START, SENTENCE_START, Corpus

MOST_OCCURRENCES = 2_000
TOKENS_BEFORE, TOKENS_AFTER = 6, 9
FEWEST_OTHER_TOKENS = 4
SENTENCE_BREAK = "¶ "
QUOTE = """(?:["'“”‘«»„`*]+ )?"""
ASIDE = r"(?:\( [^()¶]* \) )?(?:, )?"
NOTHING = "(?!)"


class DefiningSentence(NamedTuple):
    document: int
    token: int  # With `length`, the candidate's occurrence.
    length: int
    text: str
    page: int | None


class Cues(NamedTuple):
    """The surest first. They read words with a space after each."""

    defines_after: re.Pattern[str]
    defines_before: re.Pattern[str]
    glossary_line: re.Pattern[str]
    copula: re.Pattern[str]


def defining_sentences(run: Run, row: int, limit: int = 5) -> list[DefiningSentence]:
    """Outright definitions first, then glossary lines and "X is a", each in the order of the text."""
    corpus = run.corpus
    sentences: dict[str, DefiningSentence] = {}
    for _, token, length in sorted(_cued(corpus, *_likeliest(corpus, *run.occurrences.of(row)))):
        first, last = corpus.sentence_around(token)
        text = on_one_line(corpus.slice(first, last))
        if last + 1 - first - length >= FEWEST_OTHER_TOKENS and not text.endswith("?"):
            sentence = DefiningSentence(int(corpus.document_of(token)), token, length, text, corpus.page_of(token))
            sentences.setdefault(text, sentence)
        if len(sentences) == limit:
            break
    return list(sentences.values())


def _likeliest(corpus: Corpus, starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The occurrences in running text; of very many, those near a sentence's start first."""
    usable = np.flatnonzero(corpus.flags[starts] & (CLUTTER | HEADING) == 0)
    opens = (corpus.flags[starts[usable]] | corpus.flags[starts[usable] - 1]) & SENTENCE_START > 0
    chosen = usable[np.argsort(~opens, kind="stable")[:MOST_OCCURRENCES]]
    return starts[chosen], lengths[chosen]


def _cued(corpus: Corpus, starts: np.ndarray, lengths: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """The cue's rank, the token and the length of each occurrence that stands by a cue as a whole noun phrase."""
    cues = _compile_cues(corpus.language)
    followers = (*NOUNS, "ADJ") if load_grammar(corpus.language).head_first else NOUNS
    tokens = np.hstack(
        [starts[:, None] + np.arange(-TOKENS_BEFORE, 1), (starts + lengths)[:, None] + np.arange(TOKENS_AFTER)]
    )
    tokens = tokens % len(corpus)  # The corpus's first token opens a sentence, so no window reads across the join.
    words = corpus.vocabulary.gather(corpus.words[tokens.ravel()]).to_numpy().reshape(tokens.shape)
    opens = corpus.flags[tokens] & SENTENCE_START > 0
    words[:, TOKENS_BEFORE] = ""
    words[opens] = SENTENCE_BREAK + words[opens]
    classes = np.array(corpus.language.word_classes, dtype=object)[corpus.tags[tokens]]
    for index, (window, word_classes) in enumerate(zip(words.tolist(), classes.tolist(), strict=True)):
        before, after = " ".join(window[: TOKENS_BEFORE + 1]), " ".join(window[TOKENS_BEFORE + 1 :]) + " "
        has_article = word_classes[TOKENS_BEFORE - 1] == "DET" and not opens[index, TOKENS_BEFORE]
        is_subject = opens[index, TOKENS_BEFORE - has_article]
        is_governed = not is_subject and word_classes[TOKENS_BEFORE - 1 - has_article] in (*NOUNS, "ADJ", "ADP")
        is_continued = word_classes[TOKENS_BEFORE + 1] in followers and not after.startswith(SENTENCE_BREAK)
        found = [
            not is_governed and cues.defines_after.match(after),
            not is_continued and cues.defines_before.search(before),
            corpus.flags[starts[index]] & LINE_START and cues.glossary_line.match(after),
            is_subject and cues.copula.match(after),
        ]
        if any(found):
            yield list(map(bool, found)).index(True), int(starts[index]), int(lengths[index])


@cache
def _compile_cues(language: Language) -> Cues:
    grammar = load_grammar(language)
    expressions = (
        rf"{QUOTE}{ASIDE}(?:{grammar.defines_after or NOTHING}) ",
        rf"(?:{grammar.defines_before or NOTHING}) {QUOTE}$",
        rf"{ASIDE}[:–—] (?:[^\W\d]\S* ){{4}}",
        rf"{ASIDE}(?:{grammar.copula or NOTHING}) ",
    )
    return Cues(*(re.compile(expression, re.IGNORECASE) for expression in expressions))
