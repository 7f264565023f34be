"""The rows of a table as entries, given what each column holds."""

import re
from collections import defaultdict

from extraction.candidates.forms import fold_for_search
from extraction.messages import Message
from extraction.reading.workbook import Rows
from review.exchange import picklists
from review.exchange.entry import (
    ADMITTED,
    DEPRECATED,
    Definition,
    Designation,
    Entry,
    clean_line,
    join_notes,
    same_language,
)
from review.exchange.headings import read_heading
from review.exchange.language_tags import parse_language
from review.exchange.layout import TERM_ROLES, Column, TermList

_USAGES = {"admitted": ADMITTED, "deprecated": DEPRECATED}
_NO_TERM = re.compile(r"[-–—?.…*_/ ]+|#?[Nn]/[Aa]|#(REF|VALUE)!|#NAME\?")
_BAR = re.compile(r"(?<!\\)\|")
_BAR_OR_SEMICOLON = re.compile(r"(?<!\\)(?:\||;\s)")


def read_rows(rows: Rows, first_number: int, found: TermList) -> None:
    """Add the rows' entries to `found`. With a language column a row is one term, and its id names the entry."""
    columns = found.layout.columns
    roles = [column.role for column in columns]
    labels = ["" if read_heading(heading) == Column("note") else heading for heading in found.headings]
    # In OmegaT's and DeepL's glossaries, which have no header, a semicolon is part of its term.
    between_synonyms = _BAR_OR_SEMICOLON if any(found.headings) else _BAR
    by_identifier: dict[str, Entry] = {}
    for number, row in enumerate(rows, first_number):
        if not any(row) or row == found.headings[: len(row)] and len(row) >= sum(map(bool, found.headings)):
            continue
        cells = [(column, label, cell) for column, label, cell in zip(columns, labels, row, strict=False) if cell]
        if "language" in roles:
            language = next((parse_language(cell) for column, _, cell in cells if column.role == "language"), "")
            if not language:
                found.skipped.append(Message("Row %(row)s names no known language.", row=number))
                continue
            cells = [(Column(each.role, each.language or language), label, cell) for each, label, cell in cells]
        if any(column.role == "status" and fold_for_search(cell) in picklists.REJECTED for column, _, cell in cells):
            found.skipped.append(Message("Row %(row)s is marked as rejected.", row=number))
            continue
        entry = _read_row(cells, between_synonyms)
        if not entry.terms:
            found.skipped.append(Message("Row %(row)s has no term.", row=number))
        elif "language" in roles and entry.identifier in by_identifier:
            _extend(by_identifier[entry.identifier], entry)
        else:
            found.entries.append(entry)
            if entry.identifier:
                by_identifier[entry.identifier] = entry


def _read_row(cells: list[tuple[Column, str, str]], between_synonyms: re.Pattern[str]) -> Entry:
    """Whatever has no place of its own goes into the note, under its heading."""
    entry = Entry([])
    for role in TERM_ROLES:
        entry.terms += [
            Designation(column.language, text, _USAGES.get(role, ""), "acronym" if role == "acronym" else "")
            for column, _, cell in cells
            if column.role == role
            for part in between_synonyms.split(cell)
            if (text := clean_line(part.replace("\\|", "|").replace("\\; ", "; "))) and not _NO_TERM.fullmatch(text)
        ]
    notes = defaultdict(list)
    for column, label, cell in sorted(cells, key=lambda each: each[0].role.endswith("_source")):
        if column.role not in (*TERM_ROLES, "ignored", "language") and not _place(entry, column, clean_line(cell)):
            notes[label].append(cell)
    entry.note = join_notes(*(f"{label}: {cell}" if label else cell for label in notes for cell in notes[label]))
    return entry


def _place(entry: Entry, column: Column, text: str) -> bool:
    term = next((term for term in entry.terms if same_language(term.language, column.language)), None)
    term = next((each for each in entry.terms if each.language == column.language), term)
    definition = next((each for each in entry.definitions if each.language == column.language), None)
    judged = [each for each in entry.terms if not column.language or same_language(each.language, column.language)]
    match column.role:
        case "definition" if not definition and text:
            entry.definitions.append(Definition(column.language, text))
        case "definition_source" if definition and not definition.source:
            definition.source = text
        case "context" if term and not term.context:
            term.context = text
        case "context_source" if term and term.context and not term.context_source:
            term.context_source = text
        case "part_of_speech" if term and (value := picklists.part_of_speech(text)):
            term.part_of_speech = value
        case "status" if judged and (value := picklists.usage(text)):
            for each in judged:
                each.usage = each.usage or value
        case "forbidden" if (is_forbidden := picklists.answer(text)) is not None:
            for each in judged:
                each.usage = DEPRECATED if is_forbidden else each.usage
        case "status" if status := picklists.entry_status(text):
            entry.status, entry.by_model = status
        case "subject_field" if not entry.subject_field:
            entry.subject_field = text
        case "identifier":
            entry.identifier = text
        case _:
            return False
    return True


def _extend(entry: Entry, row: Entry) -> None:
    entry.terms += row.terms
    further = [each for each in row.definitions if each not in entry.definitions]
    spare = [each.text for each in further if entry.definition_in(each.language)]
    entry.definitions += [each for each in further if each.text not in spare]
    entry.subject_field = entry.subject_field or row.subject_field
    entry.note = join_notes(entry.note, row.note, *spare)
