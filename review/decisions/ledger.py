"""The one way in which a project's log is written: under its lock, with the terms and the termbase kept in step."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import QuerySet

from review.bulk import insert
from review.decisions.standing import Standing, Verdicts
from review.models.decisions import Decision, Term
from review.models.projects import Project
from review.termbase.entries import sync_entries

CHUNK = 300
# SQLite has no queue for its write lock: a writer looks again after at most half of its wait so far, or 0.1 s.
LONGEST_PAUSE_SECONDS = 0.115
TURN_SECONDS = 0.1

Item = TypeVar("Item")


@contextmanager
def locked(project: Project) -> Iterator[None]:
    """One writer a project, so that its decisions commit in the order of their ids and readers can follow them."""
    with transaction.atomic():
        if connection.features.has_select_for_update:
            Project.objects.select_for_update(no_key=True).filter(pk=project.pk).values("pk").first()
        yield


def in_turns(items: Iterable[Item], size: int = CHUNK) -> Iterator[list[Item]]:
    """Chunks that are quick to write, with time between them for other people's saves."""
    rest, turn_began = iter(items), time.monotonic()
    while chunk := list(islice(rest, size)):
        if connection.vendor == "sqlite" and (taken := time.monotonic() - turn_began) > TURN_SECONDS:
            time.sleep(min(taken * 0.6, LONGEST_PAUSE_SECONDS))
            turn_began = time.monotonic()
        yield chunk


def histories(terms: Iterable[Term] | QuerySet[Term]) -> defaultdict[int, list[Decision]]:
    """Each term's decisions, oldest first, by the term's id."""
    by_term = defaultdict(list)
    for decision in Decision.objects.filter(term__in=terms).order_by("pk"):
        by_term[decision.term_id].append(decision)
    return by_term


def verdicts_in_force(project: Project) -> QuerySet[Decision]:
    undone = Decision.objects.filter(project=project).exclude(undoes=None).values("undoes")
    return Decision.objects.filter(project=project).exclude(verdict="").exclude(batch__in=undone)


def append(project: Project, user: User | None, decisions: Iterable[Decision]) -> None:
    """Sign and store decisions, one a term, but for those that their batch already holds. Needs the lock."""
    by_term = {decision.term_id: decision for decision in decisions}
    earlier = histories(decision.term for decision in by_term.values())
    fresh = [new for term, new in by_term.items() if all(old.batch != new.batch for old in earlier[term])]
    by_standing: defaultdict[Standing, list[int]] = defaultdict(list)
    for decision in fresh:
        decision.project_id = project.pk
        if user:
            decision.user_id, decision.author = user.pk, user.get_username()
        standing = Verdicts.of([*earlier[decision.term_id], decision]).standing()
        vars(decision.term).update(standing._asdict())
        by_standing[standing].append(decision.term_id)
    insert(fresh)
    for standing, term_ids in by_standing.items():
        Term.objects.filter(pk__in=term_ids).update(**standing._asdict())
    if fresh:
        sync_entries(project, [decision.term for decision in fresh], user)
