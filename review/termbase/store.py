"""Plain entries to database rows and back, any number at once."""

from collections.abc import Sequence
from dataclasses import fields
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.utils import timezone

from extraction.candidates.forms import fold_for_search
from review.bulk import insert
from review.exchange.combining import fingerprint
from review.exchange.entry import Definition, Designation, Entry, new_identifier
from review.models.termbase import Concept, ConceptDefinition, ConceptTerm, Revision, Termbase, TermImport

_TERM_FIELDS = [field.name for field in fields(Designation)]
_DEFINITION_FIELDS = [field.name for field in fields(Definition)]
_ENTRY_FIELDS = ["subject_field", "note", "status", "by_model"]


class Change(NamedTuple):
    concept_id: int
    before: Entry
    after: Entry


def author_of(user: User | None) -> str:
    return user.get_username() if user else ""


def load_entries(concepts: QuerySet[Concept]) -> dict[int, Entry]:
    """By concept id, oldest first, in three queries."""
    rows = concepts.order_by("pk").values_list("pk", *_ENTRY_FIELDS, "identifier")
    entries = {pk: Entry([], [], *values) for pk, *values in rows}
    ids = concepts.values("pk")
    for pk, *values in ConceptTerm.objects.filter(concept__in=ids).order_by("pk").values_list("concept", *_TERM_FIELDS):
        if pk in entries:
            entries[pk].terms.append(Designation(*values))
    definitions = ConceptDefinition.objects.filter(concept__in=ids).order_by("pk")
    for pk, *values in definitions.values_list("concept", *_DEFINITION_FIELDS):
        if pk in entries:
            entries[pk].definitions.append(Definition(*values))
    # Somebody may delete an entry between the queries.
    return {pk: entry for pk, entry in entries.items() if entry.terms}


def load_entry(concept: Concept) -> Entry:
    return load_entries(Concept.objects.filter(pk=concept.pk))[concept.pk]


def create_concepts(
    termbase_id: int, entries: Sequence[Entry], origin: str, user: User | None, term_import: TermImport | None = None
) -> list[Concept]:
    now = timezone.now()
    record = {"origin": origin, "author": author_of(user), "created_at": now, "changed_at": now}
    concepts = [Concept(termbase_id=termbase_id, term_import=term_import, **record) for _ in entries]
    for concept, entry in zip(concepts, entries, strict=True):
        concept.fingerprint = fingerprint(entry) if term_import else ""
    return insert_concepts(list(zip(concepts, entries, strict=True)))


def insert_concepts(pairs: Sequence[tuple[Concept, Entry]]) -> list[Concept]:
    """Fill unsaved concepts with their entries. Call in a transaction. An entry's identifier, if any, must be free."""
    for concept, entry in pairs:
        vars(concept).update(_values(entry, _ENTRY_FIELDS), identifier=entry.identifier or new_identifier())
    concepts = insert(concept for concept, _ in pairs)
    _create_contents({concept.pk: entry for concept, entry in pairs})
    return concepts


def store_changes(changes: Sequence[Change], action: str, user: User | None, other: str = "") -> None:
    """Call in a transaction that has locked the termbase, with `before` as loaded in it."""
    now = timezone.now()
    insert(
        Revision(concept_id=pk, action=action, before=before.to_json(), other=other, author=author_of(user), time=now)
        for pk, before, _ in changes
    )
    alike: dict[tuple[tuple[str, object], ...], list[int]] = {}
    for pk, before, after in changes:
        changed = _values(after, _ENTRY_FIELDS).items() - _values(before, _ENTRY_FIELDS).items()
        alike.setdefault(tuple(changed), []).append(pk)
    for values, ids in alike.items():
        Concept.objects.filter(pk__in=ids).update(version=F("version") + 1, changed_at=now, **dict(values))
    rewritten = {
        pk: after
        for pk, before, after in changes
        if (before.terms, before.definitions) != (after.terms, after.definitions)
    }
    ConceptTerm.objects.filter(concept__in=rewritten).delete()
    ConceptDefinition.objects.filter(concept__in=rewritten).delete()
    _create_contents(rewritten)


def lock_termbase(termbase_id: int) -> None:
    """Writers of one termbase take turns until their transactions end, as they always do on SQLite."""
    Termbase.objects.select_for_update(no_key=True).filter(pk=termbase_id).exists()


def _values(record: object, names: list[str]) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}


def _create_contents(entries: dict[int, Entry]) -> None:
    insert(
        ConceptTerm(concept_id=pk, folded=fold_for_search(term.text), **_values(term, _TERM_FIELDS))
        for pk, entry in entries.items()
        for term in entry.settle().terms
    )
    insert(
        ConceptDefinition(
            concept_id=pk, folded=fold_for_search(definition.text), **_values(definition, _DEFINITION_FIELDS)
        )
        for pk, entry in entries.items()
        for definition in entry.definitions
    )
