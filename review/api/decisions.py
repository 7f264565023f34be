"""Decisions, each stored once however often it is sent."""

from datetime import datetime
from typing import Annotated, Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from extraction.messages import InputError, Message
from review.access import Request, get_project
from review.api.candidates import candidates_named
from review.api.conventions import Id, Page, Window, live_of
from review.decisions.ledger import CHUNK, locked
from review.decisions.recording import LONGEST_NOTE, decide, undo
from review.decisions.state import review_state
from review.desk.candidates import Candidate
from review.models.decisions import LONGEST_TERM, Origin, Reason, Status, Verdict
from review.models.projects import Project, Role
from review.pipeline.requests import request_extraction

router = Router(tags=["Review"])


class Step(Schema):
    terms: list[Annotated[str, Field(max_length=LONGEST_TERM)]] = Field(
        min_length=1, max_length=CHUNK, description="Candidates, in any of their forms.", examples=[["rotor blade"]]
    )
    verdict: Verdict
    reason: Reason | None = Field(None, description="Of a rejection.")
    note: str = Field("", max_length=LONGEST_NOTE)
    ruling: bool = Field(False, description="Outranks the reviewers. Needs a curator.")
    add: bool = Field(False, description="Take terms that are not candidates, instead of refusing them.")
    ranking: Id | None = Field(None, description="As the queue gave it.")
    drawn: float | None = Field(None, gt=0, le=1, description="As the queue gave it, for a single term.")


class TermOut(Schema):
    term: str = Field(alias="text")
    status: Status


class Decided(Schema):
    items: list[TermOut]


class Undone(Schema):
    count: int


class DecisionOut(Schema):
    id: int
    term: str = Field(alias="term.text")
    verdict: str = Field(description="Empty for a note, a correction or an undoing.")
    origin: Origin
    reason: str
    note: str
    author: str
    batch: UUID = Field(description="Shared by the decisions of one step.")
    undoes: UUID | None
    time: datetime


def _batch_of(request: Request, project: Project, key: str) -> UUID:
    """Keys are each user's own in each project, so that simple ones can't collide."""
    return uuid5(NAMESPACE_OID, f"{project.pk}/{request.user.pk}/{key}")


@router.put("/{int:project_id}/decisions/{key}", response=Decided)
def put_decision(request: Request, project_id: int, key: str, step: Step) -> dict[str, Any]:
    """Needs a reviewer. Gives one verdict on one or more terms, all or none, under a key of your choice.

    Sending it again changes nothing. The same key with other terms or another verdict is refused with 409.
    """
    project = get_project(request.user, project_id, Role.CURATOR if step.ruling else Role.REVIEWER)
    live, batch = live_of(project), _batch_of(request, project, key)
    if step.drawn and len(step.terms) > 1:
        raise InputError(Message("A random draw belongs to one term. Send it in a decision of its own."))
    with locked(project):
        candidates = candidates_named(project, live, review_state(project, live), step.terms)
        if stored := dict(project.decisions.filter(batch=batch).values_list("term", "verdict")):
            if any(not each.term or stored.get(each.term.pk) != step.verdict for each in candidates):
                raise HttpError(409, _("This key already names another decision. Choose a new one."))
            return {"items": [candidate.term for candidate in candidates]}
        _take_in_unknown(project, candidates, step.add)
        terms = decide(
            project,
            request.user,
            [candidate.subject for candidate in candidates],
            step.verdict,
            batch=batch,
            origin=Origin.RULING if step.ruling else Origin.REVIEWER,
            reason=step.reason or "",
            note=step.note,
            ranking_id=step.ranking,
            drawn=step.drawn,
        )
    return {"items": terms}


def _take_in_unknown(project: Project, candidates: list[Candidate], wanted: bool) -> None:
    unknown = [candidate.key for candidate in candidates if candidate.row is None and candidate.term is None]
    if unknown and not wanted:
        raise InputError(Message("“%(term)s” is not a candidate. To add it, send “add”: true.", term=unknown[0]))
    if unknown:
        request_extraction(project)


@router.delete("/{int:project_id}/decisions/{key}", response=Undone)
def undo_decision(request: Request, project_id: int, key: str) -> dict[str, int]:
    """Takes back your decision with this key. The log keeps both, and the key stays used."""
    project = get_project(request.user, project_id, Role.REVIEWER)
    return {"count": undo(project, request.user, _batch_of(request, project, key))}


@router.get("/{int:project_id}/decisions", response=Page[DecisionOut])
def list_decisions(request: Request, project_id: int, window: Query[Window]) -> dict[str, Any]:
    """The project's log, oldest first."""
    return window.page_of(get_project(request.user, project_id).decisions.select_related("term").order_by("pk"))
