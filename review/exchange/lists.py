"""Reads a term list in any of the formats that people send."""

import logging
from dataclasses import replace
from pathlib import Path

from extraction.messages import InputError, Message
from extraction.reading.formats import COMPOUND_FILE
from extraction.reading.limits import MEGABYTE
from extraction.reading.plain import decode
from extraction.reading.workbook import Rows, read_sheets
from review.exchange.columns import find_header, guess_columns, read_headings
from review.exchange.entry import LONGEST_TERM, Entry, clean_line, same_language
from review.exchange.formats.tbx_reader import read_tbx
from review.exchange.grids import check_size, guess_separator, split_text
from review.exchange.language_tags import parse_language
from review.exchange.layout import ROLES_WITH_LANGUAGE, SAMPLE_ROWS, Column, Layout, TermList
from review.exchange.rows import read_rows

LARGEST_LIST = 100 * MEGABYTE

_WORKBOOK_STARTS = (b"PK\x03\x04", COMPOUND_FILE)
_MARKUP_STARTS = ("<?xml", "<martif", "<tbx", "<!doctype", "<!--", "<html")


def read_terms(path: Path | str, language: str) -> list[str]:
    """The list's terms in one language, each once. What was passed over is logged, as there is no preview."""
    path = Path(path)
    check_list_size(path.stat().st_size)
    found = read_list(path.name, path.read_bytes(), language)
    check_terms_in(found, language)
    for remark in (*found.remarks, *found.skipped[:SAMPLE_ROWS]):
        logging.getLogger(__name__).warning("%s: %s", path.name, remark)
    return found.texts_in(language)


def read_list(name: str, data: bytes, language: str, layout: Layout | None = None) -> TermList:
    """`language` is the project's, which a list is taken to be in unless it says otherwise."""
    layout = layout or Layout()
    if not data:
        raise InputError(Message("The file is empty."))
    if data.startswith((b"%PDF", b"{\\rtf")) or name.lower().endswith((".doc", ".docx", ".odt")):
        raise InputError(Message("The file is a document, not a term list. Save the list as text, CSV or XLSX."))
    if data.startswith(_WORKBOOK_STARTS):
        found = _read_workbook(data, language, layout)
    elif name.lower().endswith((".tbx", ".xml")) or _is_markup(data):
        found = _read_tbx(data, layout)
    else:
        found = _read_text(name, decode(data), language, layout)
    entries = [_without_faulty_terms(entry, found) for entry in found.entries]
    found.entries = [entry.settle() for entry in entries if entry.terms]
    return found


def check_list_size(size: int) -> None:
    if size > LARGEST_LIST:
        limit = LARGEST_LIST // MEGABYTE
        raise InputError(Message("The file is larger than %(limit)s MB. Split it into parts.", limit=limit))


def check_terms_in(found: TermList, language: str) -> None:
    if not found.entries:
        raise InputError(Message("The file holds no terms."))
    languages = sorted({term.language for entry in found.entries for term in entry.terms})
    if not any(same_language(each, language) for each in languages):
        values = {"language": language, "found": ", ".join(each or "?" for each in languages)}
        raise InputError(Message("The list has no terms in the language “%(language)s”, only in: %(found)s.", **values))


def check_languages(found: TermList) -> None:
    """Terms can't go into the termbase under an unknown language."""
    columns = found.layout.columns
    if not any(column.role == "language" for column in columns):
        for number, column in enumerate(columns, 1):
            if column.role in ROLES_WITH_LANGUAGE and not column.language:
                raise InputError(Message("Choose the language of column %(column)s, or leave it out.", column=number))


def _is_markup(data: bytes) -> bool:
    return data[:400].replace(b"\0", b"").decode("ascii", "ignore").lstrip().lower().startswith(_MARKUP_STARTS)


def _read_tbx(data: bytes, layout: Layout) -> TermList:
    entries, skipped = read_tbx(data)
    spelled = list(dict.fromkeys(each.language for entry in entries for each in entry.texts))
    columns = _checked(layout.columns, spelled) or tuple(Column("term", parse_language(each)) for each in spelled)
    sample = [
        [" | ".join(term.text for term in entry.terms if term.language == language) for language in spelled]
        for entry in entries[:SAMPLE_ROWS]
    ]
    tags = {each: column.language for each, column in zip(spelled, columns, strict=True) if column.role != "ignored"}
    for entry in entries:
        entry.terms = [term for term in entry.terms if term.language in tags]
        entry.definitions = [each for each in entry.definitions if each.language in tags]
        for each in entry.texts:
            each.language = tags[each.language]
    return TermList(Layout(columns=columns), spelled, sample, entries, skipped)


def _read_workbook(data: bytes, language: str, layout: Layout) -> TermList:
    sheets = read_sheets(data) or {"": []}
    likeliest = max(sheets, key=lambda name: (find_header(sheets[name], language) > 0, len(sheets[name])))
    sheet = layout.sheet if layout.sheet in sheets else likeliest
    found = _read_table(check_size(sheets[sheet]), language, replace(layout, sheet=sheet, separator=""))
    found.sheets = list(sheets)
    if others := ", ".join(name for name in sheets if name != sheet):
        found.remarks.append(
            Message("Only the sheet “%(sheet)s” is read, not: %(others)s.", sheet=sheet, others=others)
        )
    return found


def _read_text(name: str, text: str, language: str, layout: Layout) -> TermList:
    separator = layout.separator or guess_separator(text, language)
    rows = split_text(text, separator)
    header = find_header(rows, language)
    # OmegaT skips every line that starts with #. Elsewhere `#define` may be a term.
    mark = "#" if separator == "tab" and not name.lower().endswith(".csv") else "# "
    comments = [row for number, row in enumerate(rows, 1) if row and row[0].startswith(mark) and number != header]
    for row in comments:
        row.clear()
    found = _read_table(rows, language, replace(layout, sheet="", separator=separator))
    if comments:
        found.remarks.append(Message("Lines that start with # are taken as comments: %(count)s.", count=len(comments)))
    return found


def _read_table(rows: Rows, language: str, layout: Layout) -> TermList:
    header = find_header(rows, language) if layout.header_row is None else min(layout.header_row, len(rows))
    above = header - 1 if header else _title_rows(rows) if layout.header_row is None else 0
    headings, depth = read_headings(rows, header) if header else ([], 0)
    first = above + depth
    body = rows[first:]
    headings += [""] * (max(map(len, body), default=0) - len(headings))
    columns = _checked(layout.columns, headings) or guess_columns(headings, body, language)
    sample = [row + [""] * (len(headings) - len(row)) for row in [row for row in body if row][:SAMPLE_ROWS]]
    found = TermList(
        replace(layout, header_row=header if header or not first else None, columns=columns), headings, sample
    )
    if title := " ".join(cell for row in rows[:above] for cell in row if cell):
        found.remarks.append(Message("Taken as a title, not as terms: “%(title)s”.", title=clean_line(title)[:200]))
    if len(headings) > 1 and not (header or layout.columns):
        found.remarks.append(Message("There is no header row, so what each column holds is a guess."))
    read_rows(body, first + 1, found)
    return found


def _title_rows(rows: Rows) -> int:
    """In a list without a header: up to three one-cell rows at the top, set off by their width or by the only gap."""
    filled = [index for index, row in enumerate(rows) if row]
    if len(filled) < 4 or not rows[filled[0]][0][:1].isupper():
        return 0
    narrow = [index for index in filled if len(rows[index]) == 1]
    if 0 < len(narrow) <= 3 <= len(filled) - len(narrow) and narrow == filled[: len(narrow)]:
        return filled[len(narrow)]
    gaps = [position for position in range(1, len(filled)) if filled[position] > filled[position - 1] + 1]
    count = gaps[-1] if gaps else 0
    set_off = 0 < count <= 3 <= len(filled) - count and narrow[:count] == filled[:count]
    return filled[count] if set_off and " " in rows[filled[0]][0] else 0


def _checked(columns: tuple[Column, ...], headings: list[str]) -> tuple[Column, ...]:
    if columns and len(columns) != len(headings):
        counts = {"found": len(headings), "given": len(columns)}
        raise InputError(Message("The file has %(found)s columns, but %(given)s are described.", **counts))
    return columns


def _without_faulty_terms(entry: Entry, found: TermList) -> Entry:
    terms: dict[tuple[str, str], object] = {}
    for term in entry.terms:
        if len(term.text) > LONGEST_TERM:
            found.skipped.append(Message("“%(start)s…” is too long for a term.", start=term.text[:40]))
        else:
            terms.setdefault((term.language, term.text), term)
    entry.terms = [term for term in entry.terms if terms.get((term.language, term.text)) is term]
    return entry
