"""What people do to entries. A change names the version that it was made on, so nobody overwrites another unawares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from extraction.candidates.forms import fold
from extraction.messages import InputError, Message
from review.decisions.ledger import in_turns
from review.exchange.combining import combine
from review.exchange.entry import APPROVED, DRAFT, PREFERRED, Entry
from review.models.projects import Project
from review.models.termbase import Acceptance, Concept, Revision
from review.termbase.store import Change, create_concepts, load_entries, load_entry, lock_termbase, store_changes


class EditConflict(InputError):
    """The entry is no longer as the editor saw it."""


def concepts_of(project: Project) -> QuerySet[Concept]:
    return Concept.objects.filter(termbase=project.termbase_id)


@contextmanager
def editing(
    project: Project,
    user: User,
    concept: Concept,
    version: int,
    action: str = Revision.Action.EDIT,
    other: str = "",
) -> Iterator[Entry]:
    """Yields the entry to change, then stores it.

    An approved entry goes back to draft when it is changed by someone who could not approve it.
    """
    with transaction.atomic():
        before = _locked_entry(project, concept, version)
        entry = before.copy()
        yield entry
        _check(entry.settle())
        if entry != before or other:
            if entry.status == APPROVED and not project.can_curate:
                entry.status = DRAFT
            store_changes([Change(concept.pk, before, entry)], action, user, other)


def create_entry(project: Project, user: User, entry: Entry) -> Concept:
    _check(entry.settle())
    with transaction.atomic():
        return create_concepts(project.termbase_id, [entry], Concept.Origin.HAND, user)[0]


def save_entry(
    project: Project, user: User, concept: Concept, version: int, content: Entry, action: str = Revision.Action.EDIT
) -> None:
    """Replace the terms, definitions, subject field and note."""
    with editing(project, user, concept, version, action) as entry:
        _take_content(entry, content)


def set_status(project: Project, user: User, versions: dict[int, int], status: str) -> int:
    """Approve the concepts, or make them drafts, and return how many had changed since the given versions."""
    stale = 0
    for ids in in_turns(list(versions)):
        with transaction.atomic():
            lock_termbase(project.termbase_id)
            concepts = concepts_of(project).filter(pk__in=ids)
            seen = [pk for pk, version in concepts.values_list("pk", "version") if version == versions[pk]]
            stale += len(ids) - len(seen)
            changes = [
                Change(pk, entry, replace(entry, status=status, by_model=entry.by_model and status != APPROVED))
                for pk, entry in load_entries(Concept.objects.filter(pk__in=seen).exclude(status=status)).items()
            ]
            store_changes(changes, Revision.Action.EDIT, user)
    return stale


def merge_entries(project: Project, user: User, kept: Concept, absorbed: Concept, versions: Sequence[int]) -> None:
    """`kept` keeps its id and its preferred terms, and takes over the other's content, acceptances and history."""
    if kept == absorbed:
        raise InputError(Message("An entry can't be merged with itself."))
    with editing(project, user, kept, versions[0], Revision.Action.MERGE, absorbed.identifier) as entry:
        other = _locked_entry(project, absorbed, versions[1])
        merged = combine(entry, other)
        _take_content(entry, merged)
        entry.by_model = merged.by_model
        entry.status = entry.status if entry.status == other.status else DRAFT
        absorbed.acceptances.update(concept=kept)
        absorbed.revisions.update(concept=kept)
        kept.cited.add(*absorbed.cited.all())
        if absorbed.origin != Concept.Origin.REVIEW:
            # It no longer rests on the review alone, so an undone acceptance must not withdraw it.
            Concept.objects.filter(pk=kept.pk).update(origin=absorbed.origin)
        absorbed.delete()


def split_entry(
    project: Project, user: User, concept: Concept, version: int, moved: Sequence[int], shared: Sequence[int] = ()
) -> Concept:
    """A new entry takes the terms at the positions `moved`, and copies of those at `shared`, which name both."""
    with transaction.atomic():
        source = _locked_entry(project, concept, version)
        leaving = [replace(term) for position, term in enumerate(source.terms) if position in (*moved, *shared)]
        if not leaving or set(range(len(source.terms))) <= set(moved):
            raise InputError(Message("Each of the two entries needs at least one term."))
        for position, term in enumerate(source.terms):
            if position in shared:
                # A context shows one sense only.
                leaving[leaving.index(term)] = replace(term, context="", context_source="")
        new = create_entry(project, user, _with_preferred(Entry(leaving, subject_field=source.subject_field)))
        new.cited.set(concept.cited.all())
        with editing(project, user, concept, version, Revision.Action.SPLIT, new.identifier) as entry:
            entry.terms = [term for position, term in enumerate(entry.terms) if position not in moved]
            _with_preferred(entry)
        gone = {fold(source.terms[position].text) for position in moved if position < len(source.terms)}
        links = [link.pk for link in concept.acceptances.all() if fold(link.text) in gone]
        Acceptance.objects.filter(pk__in=links).update(concept=new)
    return new


def delete_entry(project: Project, concept: Concept, version: int) -> None:
    with transaction.atomic():
        _locked_entry(project, concept, version)
        concept.delete()


def _locked_entry(project: Project, concept: Concept, version: int) -> Entry:
    lock_termbase(project.termbase_id)
    current = concepts_of(project).filter(pk=concept.pk).values_list("version", flat=True).first()
    if current is None:
        raise EditConflict(Message("Somebody has deleted or merged this entry meanwhile."))
    if version != current:
        raise EditConflict(Message("Somebody has changed this entry meanwhile. Look at it again, then try once more."))
    return load_entry(concept)


def _take_content(entry: Entry, content: Entry) -> None:
    entry.terms, entry.definitions = content.terms, content.definitions
    entry.subject_field, entry.note = content.subject_field, content.note


def _with_preferred(entry: Entry) -> Entry:
    for language in entry.languages:
        for term in entry.usable_terms_in(language)[:1]:
            term.usage = PREFERRED
    return entry


def _check(entry: Entry) -> None:
    if not entry.terms:
        raise InputError(Message("An entry needs at least one term."))
    seen = set()
    for term in entry.terms:
        if (term.language, term.text) in seen:
            raise InputError(Message("The entry has “%(term)s” twice in one language.", term=term.text))
        seen.add((term.language, term.text))
    if len({definition.language for definition in entry.definitions}) < len(entry.definitions):
        raise InputError(Message("An entry has one definition in each language."))
