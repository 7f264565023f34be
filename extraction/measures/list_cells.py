"""A frequency list's file as columns of text."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from pathlib import PurePosixPath

import polars as pl

from extraction.messages import InputError, Message
from extraction.reading import limits
from extraction.reading.files import SourceFile
from extraction.reading.formats import FORMAT_BY_EXTENSION, REFUSED_EXTENSIONS
from extraction.reading.plain import decode
from extraction.reading.workbook import read_sheets

SAMPLE_BYTES = 32_000
SAMPLE_LINES = 300
MOST_LINES = 5_000_000
MOST_COLUMNS = 40
MOST_CELL_CHARACTERS = 200
LEAST_SHARE = 0.8
BLANK = ' \t\r;,"'
WORKBOOKS = (".xlsx", ".xls", ".ods")
LIST_EXTENSIONS = (".csv", ".tsv", ".tab", ".utf8", ".gz", *WORKBOOKS)
NUMBER = r"^-?[0-9][0-9.,'’ \u00a0\u202f]*(?:[eE][-+]?[0-9]+)?$"
ENTRY = re.compile(r'\S+$|[^.]{0,60}[\t,;]\s*"?\d[\d.,]*"?([\t,;]|$)|(\S+\s+){1,3}[\d.,]+$|[\d.,]+(\s+\S+){1,4}$')
NO_COUNTS = Message(
    "This is no frequency list: each line needs a word and how often it occurs, with a tab, a comma, a semicolon "
    "or a space between them."
)


def is_frequency_list(file: SourceFile) -> bool:
    """Whether it is meant as one, rather than as a document. It may still be a faulty one.

    Published lists have any extension, such as the BNC's .num and .al.
    """
    suffix = PurePosixPath(file.name).suffix.lower()
    if not file.data or file.name.lower().endswith(".tar.gz"):
        return False
    if suffix in FORMAT_BY_EXTENSION:
        return holds_entries(file)
    return suffix in LIST_EXTENSIONS or suffix not in REFUSED_EXTENSIONS


def holds_entries(file: SourceFile) -> bool:
    """Whether it is a plain text file that opens with a list's lines, and not with running text."""
    if FORMAT_BY_EXTENSION.get(PurePosixPath(file.name).suffix.lower()) != FORMAT_BY_EXTENSION[".txt"]:
        return False
    try:
        lines = _lines(decode(file.data[:SAMPLE_BYTES]))[:SAMPLE_LINES]
    except InputError:
        return False
    return sum(bool(ENTRY.match(line.strip()[:MOST_CELL_CHARACTERS])) for line in lines) > len(lines) * LEAST_SHARE


def list_text(file: SourceFile) -> str:
    """Of a workbook, its longest sheet: the first often holds notes."""
    suffix = PurePosixPath(file.name).suffix.lower()
    if suffix in WORKBOOKS:
        longest = max(read_sheets(file.data).values(), key=len, default=[])
        width = max(map(len, longest), default=0)
        return "\n".join(
            "\t".join(" ".join(cell.split()) for cell in row) + "\t" * (width - len(row)) for row in longest
        )
    return decode(_unpacked(file.data) if suffix == ".gz" else file.data)


def split_cells(text: str) -> tuple[pl.Series, pl.DataFrame]:
    """The lines, and their cells: cut at the separator that gives most lines one width and a number.

    A line of another width has only empty cells.
    """
    lines = _lines(text)
    if len(lines) > MOST_LINES:
        raise InputError(Message("The list has more than %(most)s lines. Leave out its rarest words.", most=MOST_LINES))
    sample = lines[min(len(lines) // 5, 10) :][:SAMPLE_LINES]
    for separator in "\t;, ":
        widths = Counter(
            len(row) for row in _rows(sample, separator) if any(re.match(NUMBER, cell.strip()) for cell in row)
        )
        width = max(widths, key=widths.__getitem__, default=0)
        if 1 < width <= MOST_COLUMNS and widths[width] >= len(sample) * LEAST_SHARE:
            rows = [row if len(row) == width else [""] * width for row in _rows(lines, separator)]
            cells = pl.DataFrame(rows, {str(index): pl.String for index in range(width)}, orient="row")
            return pl.Series(lines), cells.select(pl.all().str.strip_chars())
    raise InputError(NO_COUNTS)


def _lines(text: str) -> list[str]:
    return [line[: MOST_COLUMNS * MOST_CELL_CHARACTERS] for line in text.splitlines() if line.strip(BLANK)]


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    """A quotation mark may be a word of the list, so it never carries a cell past its line."""
    if separator == " ":
        return [line.split() for line in lines]
    return [next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator) for line in lines]


def _unpacked(packed: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(Message("The file is damaged: it can't be unpacked.")) from error
    limits.check_file_size(len(data))
    return data
