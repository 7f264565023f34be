"""A document a passage at a time, with its accepted terms and the current candidate marked."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from extraction.candidates.concordance import occurrences_of_forms
from extraction.text.corpus import Corpus
from review.decisions.state import ReviewState
from review.desk.candidates import Candidate
from review.live import Live
from review.models.decisions import Origin, Status, TermForm
from review.models.projects import Project

PASSAGE_TOKENS = 3000
NEWEST_FORMS = 200
MARKS = ("", "accepted", "current", "current here")


class Piece(NamedTuple):
    text: str
    mark: str


class Passage(NamedTuple):
    pieces: list[Piece]
    source: str
    page: int | None
    number: int
    total: int


def read_passage(
    project: Project, live: Live, state: ReviewState, current: Candidate, token: int, number: int | None = None
) -> Passage:
    """The passage with this number in the token's document, or else the one that holds the token."""
    run, corpus = live.run, live.run.corpus
    document = int(corpus.document_of(token))
    bounds = _passage_bounds(corpus, document)
    number = min(max(1, number or int(np.searchsorted(bounds, token, side="right"))), len(bounds) - 1)
    first, end = bounds[number - 1 : number + 1]
    rows, tokens, lengths = run.occurrences.between(first, end)
    accepted = state.having(Status.ACCEPTED)[rows]
    own_tokens, own_lengths = current.occurrences(run)
    marks = np.zeros(end - first, np.int8)
    for mark, (starts, sizes) in [
        ("accepted", (tokens[accepted], lengths[accepted])),
        ("accepted", occurrences_of_forms(run, _added_since_extraction(project, live))),
        ("current", (own_tokens, own_lengths)),
        ("current here", (own_tokens[own_tokens == token], own_lengths[own_tokens == token])),
    ]:
        inside = (starts >= first) & (starts < end)
        for start, size in zip((starts[inside] - first).tolist(), sizes[inside].tolist(), strict=True):
            marks[start : start + size] = MARKS.index(mark)
    page = corpus.page_of(token if first <= token < end else first)
    return Passage(
        _cut(corpus, document, first, marks), corpus.documents["name"][document], page, number, len(bounds) - 1
    )


def _passage_bounds(corpus: Corpus, document: int) -> list[int]:
    first, end = corpus.document_bounds[document : document + 2].tolist()
    cuts = range(first + PASSAGE_TOKENS, end - PASSAGE_TOKENS // 4, PASSAGE_TOKENS)
    return [first, *(corpus.sentence_around(cut)[0] for cut in cuts), end]


def _added_since_extraction(project: Project, live: Live) -> list[str]:
    """Accepted forms that will be rows only in the next run."""
    terms = {"term__status": Status.ACCEPTED, "term__origin": Origin.REVIEWER}
    newest = TermForm.objects.filter(project=project, **terms).order_by("-pk")[:NEWEST_FORMS]
    forms = list(newest.values_list("spelling", flat=True))
    return [form for form, row in zip(forms, live.run.rows_of_forms(forms), strict=True) if row < 0]


def _cut(corpus: Corpus, document: int, first: int, marks: np.ndarray) -> list[Piece]:
    """The text as written, in pieces of one mark each. The space between two pieces has none."""
    tokens = np.arange(first, first + len(marks))
    starts, ends = corpus.character_spans(document, tokens, tokens)
    text, pieces, position = corpus.text(document), [], starts[0]
    for mark, group in groupby(range(len(marks)), key=marks.__getitem__):
        indices = list(group)
        if mark:
            start, end = starts[indices[0]], ends[indices[-1]]
            pieces += [Piece(text[position:start], ""), Piece(text[start:end], MARKS[mark])]
            position = end
    return [*pieces, Piece(text[position : ends[-1]], "")]
