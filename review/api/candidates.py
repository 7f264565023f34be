"""The ranked list, the concordance and the review queue."""

from typing import Any

import numpy as np
from ninja import Field, Query, Router, Schema

from extraction.candidates.concordance import ORDERS, lines
from review.access import Request, get_project
from review.api.conventions import Count, Id, Page, Window, live_of, one_of
from review.candidates.listing import SORTS, Criteria, describe, matching_rows, page_of_rows
from review.decisions.state import ReviewState, review_state
from review.decisions.subjects import clean_text
from review.desk.candidates import Candidate, find_candidates, key_for
from review.live import Live
from review.models.decisions import Origin, Status
from review.models.projects import Project
from review.team.dealing import HAND_SIZE, deal

router = Router(tags=["Review"])

Sort: Any = one_of(sign + key for key in SORTS for sign in ("-", ""))
LineOrder: Any = one_of(ORDERS)
HIDDEN_FROM_A_SECOND_OPINION = {"status": Status.OPEN, "origin": "", "score": None, "predicted": None}


class CandidateQuery(Window):
    text: str = Field("", description="Part of any of its forms, whatever the case and accents.")
    status: Status | None = None
    origin: Origin | None = None
    predicted: bool | None = None
    is_name: bool | None = None
    length: Count | None = Field(None, description="In words.")
    pattern: str = ""
    min_count: Count | None = None
    max_count: Count | None = None
    document: Id | None = None
    reviewer: str = ""
    sort: Sort = Field("-score", description="A minus puts the highest first.")


class CandidateOut(Schema):
    term: str
    forms: list[str]
    score: float | None
    predicted: bool | None
    status: Status
    origin: str
    count: int
    documents: int
    length: int
    pattern: str
    is_name: bool
    measures: dict[str, float | None]


class ConcordanceQuery(Window):
    term: str = Field(description="The candidate, in any of its forms.", examples=["rotor blade"])
    order: LineOrder = "text"


class TranslationOut(Schema):
    language: str
    text: str


class LineOut(Schema):
    left: str
    keyword: str
    right: str
    document: str
    page: int | None
    translation: TranslationOut | None
    clutter: bool = Field(description="It stands in a contents list, a bibliography or boilerplate.")


class QueueRequest(Schema):
    count: int = Field(HAND_SIZE, ge=1, le=100)
    passed: list[str] = Field([], max_length=10_000, description="Terms that you skip for now.")


class Offer(CandidateOut):
    drawn: float | None = Field(description="The probability of the random draw that chose it, if one did.")
    blind: bool = Field(description="A second opinion is wanted, so its status and score are hidden.")


class Queue(Schema):
    ranking: int
    items: list[Offer]


def candidates_named(project: Project, live: Live, state: ReviewState, texts: list[str]) -> list[Candidate]:
    """By any form, or by a corrected citation form, which is what the list shows."""
    corrected = set(state.citation_forms.values())
    keys = [key_for(project, live.run, state, text) if text in corrected else clean_text(text) for text in texts]
    return find_candidates(project, live.run, state, keys)


@router.get("/{int:project_id}/candidates", response=Page[CandidateOut])
def list_candidates(request: Request, project_id: int, query: Query[CandidateQuery]) -> dict[str, Any]:
    project = get_project(request.user, project_id)
    live = live_of(project)
    state = review_state(project, live)
    criteria = Criteria(**query.model_dump(exclude=set(Window.model_fields), exclude_none=True))
    rows = matching_rows(project, live, state, criteria)
    shown = page_of_rows(live, rows, criteria.sort, query.offset, query.limit)
    return {"count": len(rows), "items": describe(live, state, shown)}


@router.get("/{int:project_id}/concordance", response=Page[LineOut])
def list_occurrences(request: Request, project_id: int, query: Query[ConcordanceQuery]) -> dict[str, Any]:
    project = get_project(request.user, project_id)
    live = live_of(project)
    [candidate] = candidates_named(project, live, review_state(project, live), [query.term])
    tokens, lengths = candidate.occurrences(live.run)
    names = live.run.corpus.documents["name"]
    items = [
        line._asdict()
        | {
            "document": names[line.document],
            "translation": line.translation and {"language": line.translation[0], "text": line.translation[1]},
        }
        for line in lines(live.run, tokens, lengths, query.order, query.offset, query.limit)
    ]
    return {"count": len(tokens), "items": items}


@router.post("/{int:project_id}/queue", response=Queue)
def take_from_queue(request: Request, project_id: int, asked: QueueRequest) -> dict[str, Any]:
    """Your next candidates, as the review screen would offer them. Other reviewers don't get them for a while."""
    project = get_project(request.user, project_id)
    live = live_of(project)
    dealt = deal(project, request.user, live, count=asked.count, passed=asked.passed)
    described = describe(live, review_state(project, live), np.array([offer.row for offer in dealt], np.int64))
    items = [
        candidate | offer._asdict() | (HIDDEN_FROM_A_SECOND_OPINION if offer.blind else {})
        for offer, candidate in zip(dealt, described, strict=True)
    ]
    return {"ranking": live.record.pk, "items": items}
