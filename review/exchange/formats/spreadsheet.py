"""Entries as a table: a header, an entry a row, and a language's synonyms in one cell, as Trados takes them."""

from collections.abc import Sequence

from extraction.messages import translatable
from review.exchange.entry import ADMITTED, DEPRECATED, PREFERRED, Designation, Entry
from review.exchange.formats.delivery import Delivery
from review.exchange.headings import language_heading
from review.exchange.picklists import status_text
from review.exchange.tables import csv_bytes, xlsx_bytes

_OF_A_LANGUAGE = (
    "",
    " synonyms",
    " acronyms",
    " deprecated",
    " part of speech",
    " definition",
    " definition source",
    " context",
    " context source",
)
_OF_AN_ENTRY = ("Subject field", "Note", "Status", "ID")
_TERM_DETAILS = translatable(
    "Terms with details that have no column (note, gender, type, a synonym's context or part of speech): %(count)s."
)


def write_xlsx(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    return xlsx_bytes(*_table(entries, delivery))


def write_csv(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    return csv_bytes(*_table(entries, delivery))


def write_semicolon_csv(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    return csv_bytes(*_table(entries, delivery), delimiter=";")


def _table(entries: Sequence[Entry], delivery: Delivery) -> tuple[list[str], list[list[str]]]:
    """Each language's terms come first, side by side. A column that no entry fills is left out."""
    used = {each.language for entry in entries for each in entry.texts}
    languages = sorted(used, key=lambda language: (not language.startswith(delivery.source), language))
    header = [language_heading(language) + suffix for language in languages for suffix in _OF_A_LANGUAGE]
    rows = [
        [cell for language in languages for cell in _cells(entry, language, delivery)]
        + [entry.subject_field, entry.note, status_text(entry), entry.identifier]
        for entry in entries
    ]
    leading = range(0, len(header), len(_OF_A_LANGUAGE))
    header += _OF_AN_ENTRY
    others = [index for index in range(len(header)) if index not in leading and any(row[index] for row in rows)]
    order = [*leading, *others]
    return [header[index] for index in order], [[row[index] for index in order] for row in rows]


def _cells(entry: Entry, language: str, delivery: Delivery) -> list[str]:
    terms = [term for term in entry.terms if term.language == language]
    definition = next((each for each in entry.definitions if each.language == language), None)
    # The first term of the main cell is read back as preferred, so it takes no synonyms without one.
    has_preferred = any(term.usage == PREFERRED for term in terms)
    cells: tuple[list[Designation], ...] = ([], [], [], [])
    for term in terms:
        acronym = term.usage == ADMITTED and term.kind == "acronym"
        cells[3 if term.usage == DEPRECATED else 2 if acronym else 0 if has_preferred else 1].append(term)
    first, *rest = [term for cell in cells for term in cell] or [Designation(language, "")]
    lost = [term for term in terms if term.note or term.gender or (term.kind and term not in cells[2])]
    lost += [
        term for term in rest if term not in lost and (term.context or term.part_of_speech or term.usage == PREFERRED)
    ]
    delivery.leave_out(_TERM_DETAILS, len(lost))
    return [
        *("|".join(_barred(term.text) for term in cell) for cell in cells),
        first.part_of_speech,
        *((definition.text, definition.source) if definition else ("", "")),
        first.context,
        first.context_source,
    ]


def _barred(text: str) -> str:
    """What would part synonyms is escaped within a term; a space keeps a final backslash from escaping the next bar."""
    return text.replace("|", "\\|").replace("; ", "\\; ") + " " * text.endswith("\\")
