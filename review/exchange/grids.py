"""A text file as rows of cells. Rows keep their numbers: an empty one stays in."""

import csv
import io
import re
from collections import Counter

from extraction.messages import InputError, Message
from extraction.reading.workbook import Rows, trimmed
from extraction.reading.wrapping import BULLETS
from review.exchange.columns import find_header
from review.exchange.headings import read_heading
from review.exchange.tables import unguard

MOST_ROWS = 200_000
MOST_COLUMNS = 200

_DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|"}
_DASH = re.compile(r" [-–—=→]+>? |: ")
_JUDGED_CHARACTERS = 50_000
_ITEM_MARK = re.compile(rf"^ *(?:[{re.escape(BULLETS)}]|\d{{1,5}}[.)]) +", re.MULTILINE)
_PAGE = r"\d{1,4}(?:\s?[-–]\s?\d{1,4})?(?:ff?|[nt])?\.?"
_PAGES = re.compile(
    rf"(?:, ?|\t+| {{2,}}| ?\.{{2,}} ?| (?={_PAGE}, ))(?:{_PAGE}|[ivx]+(?=,))(?:[,;] ?{_PAGE}){{0,500}}$"
)
_SEE = re.compile(r"[,.;] \(?(?:see|véase|ver|voir|siehe|zie) .*| \((?:see|véase|voir|siehe|zie) .*", re.IGNORECASE)


def guess_separator(text: str, language: str) -> str:
    """The hard case is a list of one column, some of whose terms hold a comma."""
    sample = text[:_JUDGED_CHARACTERS]
    if declared := re.match(r'"?sep=([\t;,])', sample):
        return next(name for name, delimiter in _DELIMITERS.items() if delimiter == declared[1])
    tables = {name: list(csv.reader(io.StringIO(sample, newline=None), delimiter=d)) for name, d in _DELIMITERS.items()}
    headings = {name: _known_headings(rows, language) for name, rows in tables.items()}
    if any(headings.values()):
        return max(headings, key=lambda name: headings[name])
    lines = [line.strip() for line in sample.splitlines() if len(line.strip()) > 1]
    if _is_index(lines):
        return "index"
    if sum(map(_has_dash_first, lines)) > max(0.7 * len(lines), 1):
        return "dash"
    # Without a header, bars are taken to stand between synonyms.
    shares = {name: _share_split(rows) for name, rows in tables.items() if name != "bar"}
    best = max(shares, key=lambda name: shares[name])
    # No term holds a tab, so a few are enough; and where most lines have one, commas are the definitions' own.
    if shares["tab"] > 0.5 or (shares["tab"] and shares[best] <= 0.5):
        return "tab"
    return best if shares[best] > 0.5 else "none"


def _known_headings(rows: Rows, language: str) -> int:
    rows = [[cell.strip() for cell in row] for row in rows]
    header = find_header(rows, language)
    return sum(bool(read_heading(cell)) for cell in rows[header - 1]) if header and rows[header - 1][1:] else 0


def _without_item_marks(text: str) -> str:
    """A list copied from a document has a bullet or a number on most lines."""
    bare, marks = _ITEM_MARK.subn("", text)
    return bare if 2 * marks > sum(bool(line.strip()) for line in text.splitlines()) else text


def _has_dash_first(line: str) -> bool:
    term, *rest = _DASH.split(line, maxsplit=1)
    return bool(rest) and "\t" not in line and not re.search(r'[;"]|,\S', term)


def _is_index(lines: list[str]) -> bool:
    with_pages = sum(bool(re.search(r"[ ,]\d", line) and _PAGES.search(line[-500:])) for line in lines)
    return with_pages * 2 > len(lines) and not any(re.search(r"[\t;]\s*(?![Ss]ee )[^\W\d]", line) for line in lines)


def _share_split(rows: Rows) -> float:
    """The share of the rows that have the commonest width above one."""
    widths = Counter(len(row) for row in rows if any(row) and not row[0].startswith("#"))
    split = [count for width, count in widths.items() if width > 1]
    return (max(split) + sum(split)) / 2 / widths.total() if split else 0


def split_text(text: str, separator: str) -> Rows:
    text = re.sub(r'\A"?sep=.*|^```.*', "", text, flags=re.MULTILINE)
    lines = io.StringIO(text if separator in _DELIMITERS else _without_item_marks(text), newline=None).readlines()
    if separator == "dash":
        return check_size([[cell.strip() for cell in _DASH.split(line, maxsplit=1)] for line in lines])
    if separator == "index":
        return check_size([[_index_term(line.rstrip())] for line in lines])
    delimiter = _DELIMITERS.get(separator, "\0")
    rows: Rows = []
    try:
        rows.extend(csv.reader(lines, delimiter=delimiter, skipinitialspace=separator != "tab", strict=True))
    except csv.Error as error:
        if separator in ("comma", "semicolon"):
            unclosed = Message(
                "Row %(row)s has a quotation mark that isn't closed at the end of its cell.", row=len(rows) + 1
            )
            raise InputError(unclosed) from error
        # Excel quotes; OmegaT, DeepL and people typing a list don't.
        rows = [line.split(delimiter) for line in lines]
    rows = [[unguard(cell.strip()) for cell in row] for row in rows]
    filled = [row for row in rows if any(row)]
    # Terms typed one after another. A glossary's only line has at most a translation and a comment.
    if len(filled) == 1 and separator != "tab" and sum(map(bool, filled[0])) > 3 and not find_header(filled, ""):
        rows = [[cell] for cell in filled[0]]
    return check_size(rows)


def _index_term(line: str) -> str:
    """`blade, rotor, 12, 40-42` is `rotor blade`. A letter's heading and an indented subentry are no terms."""
    term = _PAGES.sub("", _SEE.sub("", line[:1000])).rstrip(" ,:")
    if len(term) < 2 or term[0].isspace() or term[0] in "–—":
        return ""
    head, comma, modifier = term.partition(", ")
    return f"{modifier} {head}" if comma and "," not in modifier else term


def check_size(rows: Rows) -> Rows:
    rows = list(map(trimmed, rows))
    if sum(map(bool, rows)) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in rows):
        limits = {"rows": MOST_ROWS, "columns": MOST_COLUMNS}
        raise InputError(
            Message("A list may have %(rows)s rows and %(columns)s columns. Split it into parts.", **limits)
        )
    return rows
