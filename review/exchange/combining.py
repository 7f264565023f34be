"""Two entries for one concept made into one, with nothing lost."""

import hashlib
from dataclasses import fields, replace
from operator import attrgetter

from extraction.candidates.forms import fold
from review.exchange.entry import ADMITTED, DEPRECATED, PREFERRED, Definition, Designation, Entry, join_notes

_TERM_VALUES = attrgetter(*(field.name for field in fields(Designation)))
_DEFINITION_VALUES = attrgetter(*(field.name for field in fields(Definition)))
_ENTRY_VALUES = attrgetter("subject_field", "note", "status", "by_model")


def fingerprint(entry: Entry) -> str:
    """Equal for entries that hold the same, whatever their ids."""
    held = (*map(_TERM_VALUES, entry.terms), *map(_DEFINITION_VALUES, entry.definitions), _ENTRY_VALUES(entry))
    return hashlib.blake2b(repr(held).encode(), digest_size=16).hexdigest()


def combine(kept: Entry, other: Entry) -> Entry:
    """Where they differ, `kept` stands and the other's value goes into a note; but what either deprecates stays so."""
    entry = kept.copy()
    added = []
    for term in other.terms:
        same = [each for each in entry.terms_in(term.language) if fold(each.text) == fold(term.text)]
        if same:
            _complete(min(same, key=lambda each: (each.text != term.text, each.language != term.language)), term)
        else:
            added.append(replace(term))
    for term in added:
        if term.usage == PREFERRED and any(each.usage == PREFERRED for each in entry.terms_in(term.language)):
            term.usage = ADMITTED
    entry.terms += added
    spare = []
    for definition in other.definitions:
        own = kept.definition_in(definition.language)
        own = next((each for each in kept.definitions if each.language == definition.language), own)
        if own is None:
            entry.definitions.append(replace(definition))
        elif own.text != definition.text or definition.source not in ("", own.source):
            spare.append(_note(f"definition ({definition.language})", definition.text, definition.source))
    entry.subject_field = entry.subject_field or other.subject_field
    if other.subject_field.lower() not in ("", entry.subject_field.lower()):
        spare.append(_note("subject field", other.subject_field))
    entry.note = join_notes(entry.note, other.note, *spare)
    entry.by_model = kept.by_model and other.by_model
    return entry.settle()


def _complete(term: Designation, other: Designation) -> None:
    if other.usage == DEPRECATED:
        term.usage = DEPRECATED
    term.kind = term.kind or other.kind
    term.part_of_speech = term.part_of_speech or other.part_of_speech
    term.gender = term.gender or other.gender
    if not term.context:
        term.context, term.context_source = other.context, other.context_source
    spare = "" if other.context in ("", term.context) else _note("context", other.context, other.context_source)
    term.note = join_notes(term.note, other.note, spare)


def _note(label: str, text: str, source: str = "") -> str:
    return f"{label}: {text} ({source})" if source else f"{label}: {text}"
