"""The endpoints that show something: cards, more lines, a document, search results and the side panel's tabs."""

from typing import Annotated, Literal

from django.template.loader import render_to_string
from django.utils.translation import gettext
from ninja import Field, Schema

from extraction.measures.table import DIMENSIONS, MEASURES
from review.access import Request
from review.desk.cards import describe, listed, render_concordance
from review.desk.endpoints import Answer, Desk, Key, Number, endpoint
from review.desk.history import term_history
from review.desk.occurrences import token_at
from review.desk.passages import read_passage
from review.desk.searching import likely_variants, search_rows
from review.models.projects import Project
from review.team.dealing import HAND_SIZE
from review.termbase.adopting import entries_of


class About(Schema):
    term: Key


class Several(Schema):
    terms: Annotated[list[Key], Field(min_length=1, max_length=HAND_SIZE)]


class Lines(About):
    order: Literal["mixed", "left", "right", "text"] = "mixed"
    page: Number = 1


class Place(About):
    place: str
    passage: Number | None = None


class Search(Schema):
    text: Key = ""
    into: Key = ""


@endpoint("GET", Several)
def cards(request: Request, project: Project, asked: Several) -> Answer:
    return {"candidates": describe(*Desk.of(project), asked.terms, with_card=asked.terms)}


@endpoint("GET", Lines)
def lines(request: Request, project: Project, asked: Lines) -> Answer:
    desk = Desk.of(project)
    return {"html": render_concordance(desk.live, desk.candidate(asked.term), asked.order, asked.page)}


@endpoint("GET", Place)
def document(request: Request, project: Project, asked: Place) -> Answer:
    desk = Desk.of(project)
    token = token_at(desk.live.run.corpus, asked.place)
    passage = None if token is None else read_passage(*desk, desk.candidate(asked.term), token, asked.passage)
    return _fragment("passage", project=project, passage=passage)


@endpoint("GET", Search)
def search(request: Request, project: Project, asked: Search) -> Answer:
    desk = Desk.of(project)
    own = desk.candidate(asked.into).row if asked.into else None
    if asked.text.strip():
        rows = search_rows(*desk, asked.text)
    else:
        rows = [] if own is None else likely_variants(desk.live.run, own)
    hits = listed(desk.live, desk.state, [row for row in rows if row != own])
    return _fragment("search_results", hits=hits, text=asked.text.strip(), language=project.language)


@endpoint("GET", About)
def measures(request: Request, project: Project, asked: About) -> Answer:
    desk = Desk.of(project)
    row = desk.candidate(asked.term).row
    if row is None:
        return _fragment("measures")
    values = desk.live.run.table.row(row, named=True)
    defined = [(measure, values[measure.key]) for measure in MEASURES if values[measure.key] is not None]
    groups = [
        (gettext(title), [(measure, value) for measure, value in defined if measure.dimension == dimension])
        for dimension, title in DIMENSIONS.items()
    ]
    return _fragment("measures", groups=groups, pattern=values["pattern"])


@endpoint("GET", About)
def history(request: Request, project: Project, asked: About) -> Answer:
    term = Desk.of(project).candidate(asked.term).term
    return _fragment("history", events=term and term_history(term))


@endpoint("GET", About)
def entry(request: Request, project: Project, asked: About) -> Answer:
    term = Desk.of(project).candidate(asked.term).term
    return _fragment("entry", project=project, entries=term and entries_of(project, term))


def _fragment(name: str, **context: object) -> Answer:
    return {"html": render_to_string(f"desk/{name}.html", context)}
