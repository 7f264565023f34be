"""The endpoints that keep a desk going: saving, the queue and the pulse."""

from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.translation import gettext
from ninja import Field, Schema

from review.access import Request
from review.desk.actions import Action, apply_actions
from review.desk.cards import describe
from review.desk.endpoints import Answer, Desk, Key, Number, endpoint
from review.desk.following import changes_since, progress, seen
from review.models.projects import Project, Role
from review.team.dealing import deal


class Outbox(Schema):
    user: int
    actions: Annotated[list[Action], Field(max_length=100)]


class QueueRequest(Schema):
    """The first `cards` candidates come with their cards, but for those that the desk says it has."""

    position: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    holding: list[Key] = []
    passed: list[Key] = []
    have: list[Key] = []
    cards: Number = 4


class Seen(Schema):
    decision: Number
    ranking: Number
    run: Number
    work: str


@endpoint("POST", Outbox, Role.REVIEWER)
def save(request: Request, project: Project, outbox: Outbox) -> Answer:
    if outbox.user != request.user.pk:
        # A tab left open while somebody else logged in: its decisions must not go under their name.
        raise PermissionDenied
    refused = apply_actions(project, request.user, outbox.actions)
    return {"refused": {batch.hex: message.render(gettext) for batch, message in refused.items()}}


@endpoint("POST", QueueRequest)
def queue(request: Request, project: Project, asked: QueueRequest) -> Answer:
    desk = Desk.of(project)
    dealt = deal(project, request.user, desk.live, **asked.model_dump(exclude={"have", "cards"}))
    keys = [desk.live.run.table["term"][offer.row] for offer in dealt]
    ranking = desk.live.record.pk
    candidates = describe(*desk, keys, with_card=set(keys[: asked.cards]) - set(asked.have))
    for offer, candidate in zip(dealt, candidates, strict=True):
        if offer.blind:
            candidate |= {"status": "open", "origin": "", "reason": "", "remark": ""}
    offers = [
        {"key": key, "position": offer.position, "drawn": offer.drawn, "blind": offer.blind, "ranking": ranking}
        for key, offer in zip(keys, dealt, strict=True)
    ]
    return {"ranking": ranking, "offers": offers, "candidates": candidates}


@endpoint("GET", Seen)
def pulse(request: Request, project: Project, known: Seen) -> Answer:
    """The CSRF token comes along because a new login changes it."""
    desk = Desk.of(project)
    answer: Answer = {"seen": seen(*desk), "changes": {}, "csrfToken": get_token(request)}
    if answer["seen"] != known.model_dump():
        answer["changes"] = changes_since(project, known.decision)
        answer["progress"] = render_to_string(
            "desk/progress.html",
            {"project": project, "progress": progress(*desk), "work": answer["seen"]["work"]},
        )
    return answer
