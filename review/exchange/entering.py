"""Puts a list's entries in the termbase, in transactions short enough for reviewers to go on saving."""

from collections.abc import Callable, Hashable, Sequence

from django.db import transaction

from extraction.candidates.forms import fold
from review.decisions.ledger import CHUNK, in_turns
from review.exchange.combining import combine, fingerprint
from review.exchange.entry import IDENTIFIER, Entry, base_language
from review.exchange.matching import Key, match_entries
from review.live import load_live
from review.models.projects import Project
from review.models.termbase import Concept, Revision, TermImport
from review.termbase.store import Change, create_concepts, load_entries, lock_termbase, store_changes

_ROWS_AT_A_TIME = 600


def enter_entries(term_import: TermImport, entries: Sequence[Entry], report: Callable[[float], None]) -> dict[str, int]:
    """Returns how many entries were `added`, `completed` and `unchanged`."""
    project = term_import.project
    concepts = Concept.objects.filter(termbase=project.termbase_id)
    # What was imported before is passed over even if it has been edited since: the edit stands.
    imported = set(concepts.values_list("fingerprint", flat=True))
    unseen = [entry for entry in entries if fingerprint(entry) not in imported]
    held = load_entries(concepts) if unseen else {}
    matches = match_entries(unseen, held, _variants(project, [*unseen, *held.values()]) if held else {})
    _settle_identifiers([entry for position, entry in enumerate(unseen) if position not in matches], held)
    added = completed = 0
    for positions in in_turns(range(len(unseen)), _entries_at_a_time(unseen)):
        report(positions[0] / len(unseen))
        with transaction.atomic():
            lock_termbase(project.termbase_id)
            new = [unseen[position] for position in positions if position not in matches]
            added += len(
                create_concepts(project.termbase_id, new, Concept.Origin.IMPORT, term_import.user, term_import)
            )
            matched = {matches[position]: unseen[position] for position in positions if position in matches}
            completed += _complete(term_import, matched)
    return {"added": added, "completed": completed, "unchanged": len(entries) - added - completed}


def _entries_at_a_time(entries: list[Entry]) -> int:
    """An entry may have terms in dozens of languages, and it is those that take the time."""
    rows = sum(len(entry.texts) for entry in entries)
    return max(1, min(CHUNK, _ROWS_AT_A_TIME * len(entries) // max(rows, 1)))


def _variants(project: Project, entries: list[Entry]) -> dict[Key, Hashable]:
    """The corpus tells which terms of its language are forms of one another."""
    live = load_live(project)
    if live is None:
        return {}
    texts = list({term.text for entry in entries for term in entry.terms_in(project.language)})
    rows = zip(texts, live.run.match(texts).tolist(), strict=True)
    return {(base_language(project.language), fold(text)): row for text, row in rows if row >= 0}


def _settle_identifiers(new: list[Entry], held: dict[int, Entry]) -> None:
    """A new entry keeps the id that it came with, made valid, unless another has it."""
    taken = {entry.identifier for entry in held.values()}
    for entry in new:
        identifier = f"c{entry.identifier}" if entry.identifier[:1].isdigit() else entry.identifier
        entry.identifier = identifier if IDENTIFIER.fullmatch(identifier) and identifier not in taken else ""
        taken.add(entry.identifier)


def _complete(term_import: TermImport, matched: dict[int, Entry]) -> int:
    """The list goes before an entry that is only an acceptance so far; anybody's edits go before the list."""
    concepts = Concept.objects.filter(pk__in=matched)
    untouched = set(concepts.filter(origin=Concept.Origin.REVIEW, version=1).values_list("pk", flat=True))
    changes = []
    for pk, before in load_entries(concepts).items():
        after = combine(before, matched[pk])
        if after != before and pk in untouched:
            after = combine(matched[pk], before)
            after.identifier = before.identifier
        if after != before:
            changes.append(Change(pk, before, after))
    store_changes(changes, Revision.Action.IMPORT, term_import.user)
    return len(changes)
