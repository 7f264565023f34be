"""Taking back what one step at the desk put into an entry. Both the step and its undoing stay in the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from extraction.messages import InputError, Message
from review.exchange.entry import APPROVED, Entry
from review.models.projects import Project
from review.models.termbase import Revision
from review.termbase.editing import EditConflict, concepts_of
from review.termbase.store import Change, author_of, load_entry, lock_termbase, store_changes


@contextmanager
def as_step(project: Project, batch: UUID) -> Iterator[None]:
    """The edits made inside belong to the batch."""
    with transaction.atomic():
        lock_termbase(project.termbase_id)
        newest = Revision.objects.aggregate(newest=Max("pk", default=0))["newest"]
        yield
        made = Revision.objects.filter(pk__gt=newest, concept__termbase=project.termbase_id)
        made.exclude(action=Revision.Action.REVIEW).update(batch=batch)


@transaction.atomic
def take_back(project: Project, user: User, batch: UUID) -> None:
    """Nothing happens if the batch changed no entry, or has been taken back already."""
    lock_termbase(project.termbase_id)
    own = Revision.objects.filter(batch=batch, author=author_of(user), concept__in=concepts_of(project))
    step = own.exclude(action=Revision.Action.UNDONE).select_related("concept").first()
    if step is None:
        return
    if step.action == Revision.Action.MERGE:
        raise InputError(Message("That step linked two entries. A curator can split them on the entry's page."))
    later = step.concept.revisions.filter(pk__gt=step.pk).exclude(action__in=Revision.WITHOUT_EFFECT)
    if later.exclude(action=Revision.Action.REVIEW, author=author_of(user)).exists():
        raise EditConflict(Message("The entry has been changed again since, so this can't be undone."))
    current, former = load_entry(step.concept), Entry.from_json(step.before)
    if former.status != APPROVED:
        former.status, former.by_model = current.status, current.by_model
    store_changes([Change(step.concept_id, current, former)], Revision.Action.UNDO, user)
    own.update(action=Revision.Action.UNDONE)
