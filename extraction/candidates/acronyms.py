"""Acronyms that the corpus spells out, as "long form (LF)" or "LF (long form)", after Schwartz and Hearst (2003)."""

import re

import numpy as np

from extraction.candidates.forms import fold_for_search
from extraction.candidates.words import spell
from extraction.run import Run

LONGEST_LONG_FORM = 8
LONGEST_ACRONYM = 10
MOST_BRACKETS = 300


def acronym_pairs(run: Run, row: int) -> list[tuple[int, int]]:
    """The pairs of an acronym's row and its long form's row in which this row takes part."""
    corpus = run.corpus
    starts, lengths = run.occurrences.of(row)
    beside = np.concatenate([starts - 1, starts + lengths])
    beside = beside[(beside > 0) & (beside < len(corpus) - 2)]
    brackets = beside[corpus.words[beside] == corpus.vocabulary.index_of("(")]
    # One bracket for each pair of words around it: the same gloss is often repeated.
    around = corpus.words[brackets - 1].astype(np.int64) << 32 | corpus.words[brackets + 1]
    brackets = brackets[np.unique(around, return_index=True)[1]][:MOST_BRACKETS]
    spans = np.array([span for bracket in brackets.tolist() for span in _gloss(run, bracket)])
    if not len(spans):
        return []
    rows = run.rows_of_forms(spell(corpus, spans[:, 0], spans[:, 1])).reshape(-1, 2).tolist()
    return sorted(
        {(short, long) for short, long in rows if row in (short, long) and min(short, long) >= 0 and short != long}
    )


def long_form_length(acronym: str, words: list[str]) -> int:
    """How many of the last words the acronym stands for: its letters are in them in order, the first as an initial."""
    if not re.fullmatch(rf"[\w.&-]{{2,{LONGEST_ACRONYM}}}", acronym) or sum(map(str.isupper, acronym)) < 2:
        return 0
    letters = [letter for letter in fold_for_search(acronym.removesuffix("s")) if letter.isalnum()]
    for length in range(1, min(len(words), 2 * len(letters) + 1) + 1):
        text = fold_for_search(" ".join(words[-length:]))
        rest = iter(text[1:])
        if text[:1] == letters[0] and len(text) > len(acronym) + 1 and all(letter in rest for letter in letters[1:]):
            # A last word that gives no initial, or the acronym itself, shows a chance match.
            ends_well = length == 1 or text.split()[-1][0] in letters[1:]
            return length if ends_well and acronym not in words[-length:] else 0
    return 0


def _gloss(run: Run, bracket: int) -> list[tuple[int, int]]:
    """The start and length of an acronym and of its long form at this opening bracket, or nothing."""
    corpus = run.corpus
    first = max(0, bracket - LONGEST_LONG_FORM)
    words = corpus.vocabulary.gather(corpus.words[first : bracket + LONGEST_LONG_FORM + 2]).to_list()
    before, after = words[: bracket - first], words[bracket - first + 1 :]
    inside = after[: min((after.index(mark) for mark in "),;" if mark in after), default=0)]
    if len(inside) == 1 and (length := long_form_length(inside[0], before)):
        return [(bracket + 1, 1), (bracket - length, length)]
    if length := long_form_length(before[-1], inside):
        return [(bracket - 1, 1), (bracket + 1 + len(inside) - length, length)]
    return []
