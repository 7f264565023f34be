"""What a desk's outbox sends. An action is stored once, however often it arrives."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Annotated, Literal
from uuid import UUID

from django.contrib.auth.models import User
from ninja import Field, Schema

from extraction.messages import InputError, Message
from review.decisions import editing
from review.decisions.ledger import locked
from review.decisions.recording import Subject, add_note, decide, undo
from review.decisions.state import review_state
from review.decisions.subjects import clean_subject, clean_text, resolve
from review.desk.candidates import Candidate, find_candidates
from review.desk.occurrences import token_at
from review.live import Live, load_live
from review.models.decisions import Decision, Origin, Reason, Term, Verdict
from review.models.projects import Project
from review.models.termbase import Revision
from review.pipeline.requests import request_extraction
from review.termbase.adopting import add_equivalent, adopt_context, adopt_definition
from review.termbase.undoing import as_step, take_back

LARGEST_ID = 2**63 - 1


class Action(Schema):
    """`text` and `forms` are the candidate as the user saw it; `to` is the other term that a correction names."""

    id: UUID
    kind: Literal[
        "decide",
        "note",
        "rename",
        "merge",
        "merge_into",
        "split",
        "add",
        "replace",
        "undo",
        "definition",
        "context",
        "equivalent",
    ]
    text: str = ""
    forms: list[str] = []
    verdict: Verdict | None = None
    reason: Reason | Literal[""] = ""
    ruling: bool = False
    ranking: Annotated[int, Field(ge=1, le=LARGEST_ID)] | None = None
    drawn: Annotated[float, Field(gt=0, le=1)] | None = None
    note: str = ""
    to: str = ""
    parted: list[str] = []
    target: UUID | None = None
    place: str = ""
    language: str = ""
    version: int | None = None

    @property
    def subject(self) -> Subject:
        return Subject(self.text, self.forms)


def apply_actions(project: Project, user: User, actions: Sequence[Action]) -> dict[UUID, Message]:
    """In order, each whole or not at all. Returns why any were refused."""
    refused = {}
    for action in actions:
        try:
            # A verdict is whole and idempotent by itself, and a team's saves queue for the lock.
            with nullcontext() if action.kind == "decide" else locked(project):
                if not _is_stored(action):
                    HANDLERS[action.kind](project, user, action)
        except InputError as error:
            refused[action.id] = error.message
    return refused


def _is_stored(action: Action) -> bool:
    return Decision.objects.filter(batch=action.id).exists() or Revision.objects.filter(batch=action.id).exists()


def _decide(project: Project, user: User, action: Action) -> None:
    if action.verdict is None:
        return
    if action.ruling and not project.can_curate:
        raise InputError(Message("Only a curator can rule on a term."))
    decide(
        project,
        user,
        [action.subject],
        action.verdict,
        batch=action.id,
        origin=Origin.RULING if action.ruling else Origin.REVIEWER,
        reason=action.reason,
        ranking_id=action.ranking,
        drawn=action.drawn,
    )


def _add(project: Project, user: User, action: Action) -> None:
    added = _named(project, action.to)
    decide(project, user, [added.subject], Verdict.ACCEPT, batch=action.id)
    if added.row is None:
        request_extraction(project)


def _replace(project: Project, user: User, action: Action) -> None:
    _add(project, user, action)
    _decide(project, user, action)


def _note(project: Project, user: User, action: Action) -> None:
    add_note(project, user, action.subject, action.note, batch=action.id)


def _rename(project: Project, user: User, action: Action) -> None:
    editing.rename(project, user, action.subject, action.to, batch=action.id)


def _merge(project: Project, user: User, action: Action) -> None:
    editing.merge(project, user, action.subject, _named(project, action.to).subject, batch=action.id)


def _merge_into(project: Project, user: User, action: Action) -> None:
    editing.merge(project, user, _named(project, action.to).subject, action.subject, batch=action.id)


def _split(project: Project, user: User, action: Action) -> None:
    editing.split(project, user, action.subject, action.parted, batch=action.id)


def _undo(project: Project, user: User, action: Action) -> None:
    if action.target:
        take_back(project, user, action.target)
        undo(project, user, action.target)


def _adopt(project: Project, user: User, action: Action) -> None:
    corpus = _live(project).run.corpus
    token = token_at(corpus, action.place)
    if token is None:
        raise InputError(Message("That sentence's document has been removed from the project."))
    adopt = adopt_definition if action.kind == "definition" else adopt_context
    with as_step(project, action.id):
        adopt(project, user, _accepted(project, user, action), corpus, token, action.version)


def _equivalent(project: Project, user: User, action: Action) -> None:
    with as_step(project, action.id):
        add_equivalent(project, user, _accepted(project, user, action), action.language, action.to)


def _accepted(project: Project, user: User, action: Action) -> Term:
    """The action brings a verdict unless the term was accepted already."""
    _decide(project, user, action)
    return resolve(project, [clean_subject(action.subject)])[0][0]


def _live(project: Project) -> Live:
    live = load_live(project)
    if live is None:
        raise InputError(Message("The project has no candidates yet."))
    return live


def _named(project: Project, text: str) -> Candidate:
    live = _live(project)
    return find_candidates(project, live.run, review_state(project, live), [clean_text(text)])[0]


HANDLERS: dict[str, Callable[[Project, User, Action], None]] = {
    "decide": _decide,
    "add": _add,
    "replace": _replace,
    "note": _note,
    "rename": _rename,
    "merge": _merge,
    "merge_into": _merge_into,
    "split": _split,
    "undo": _undo,
    "definition": _adopt,
    "context": _adopt,
    "equivalent": _equivalent,
}
