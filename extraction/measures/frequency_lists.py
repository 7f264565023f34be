"""Reads a word frequency list as corpus tools and projects publish it: the columns are told by what they hold."""

import csv
import gzip
import io
import re
import zlib
from collections import Counter
from pathlib import PurePosixPath

import polars as pl

from extraction.candidates.lexicon import folded
from extraction.measures.reference import FrequencyList
from extraction.messages import InputError, Message
from extraction.reading import limits
from extraction.reading.files import SourceFile
from extraction.reading.formats import FORMAT_BY_EXTENSION
from extraction.reading.plain import decode

SAMPLE_LINES = 300
MOST_LINES = 5_000_000
MOST_COLUMNS = 40
MOST_CELL_CHARACTERS = 200
LEAST_SHARE = 0.8
BLANK = ' \t\r;,"'
NUMBER = r"^-?[0-9][0-9.,'’ \u00a0\u202f]*(?:[eE][-+]?[0-9]+)?$"
WHOLE_NUMBER = r"^(?:[0-9]+\.?|[1-9][0-9]{0,2}(?:[.,'’ \u00a0\u202f][0-9]{3})+)$"
STATED_SIZE = re.compile(r"^\s*(\d+)\s+!!WHOLE_CORPUS|^#.*tokens: *(\d+)", re.IGNORECASE | re.MULTILINE)
COUNT_HEADING = r"(?i)^(?:abs\w*\W*)?(?:fre[qck]|fréq|count|häufig|anzahl|aantal|oc+[ou]r+[eê]nc)"
NO_COUNTS = Message(
    "This is no frequency list: each line needs a word and how often it occurs, with a tab, a comma, a semicolon "
    "or a space between them."
)


def is_frequency_list(file: SourceFile) -> bool:
    """Whether it is meant as one, rather than as running text. It may still be a faulty one."""
    format = FORMAT_BY_EXTENSION.get(PurePosixPath(file.name).suffix.lower())
    if format is None or format.label != "TXT":
        return format is None
    lines = [line for line in decode(file.data).split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip(BLANK)]
    is_entry = re.compile(
        r"\S+$|[^.]{0,60}[\t,;]\s*\"?\d[\d.,]*\"?([\t,;]|$)|(\S+\s+){1,3}[\d.,]+$|[\d.,]+(\s+\S+){1,4}$"
    )
    return sum(bool(is_entry.match(line.strip()[:MOST_CELL_CHARACTERS])) for line in lines) > len(lines) * LEAST_SHARE


def read_frequency_list(file: SourceFile) -> FrequencyList:
    """The corpus's size is the sum of the counts, unless the list states a greater one."""
    text = decode(_unpacked(file))
    if text.count("\n") > MOST_LINES:
        raise InputError(Message("The list has more than %(most)s lines. Leave out its rarest words.", most=MOST_LINES))
    cells = _split(text)
    sample = cells.slice(min(len(cells) // 5, 10), 10 * SAMPLE_LINES)
    numeric = [name for name in cells.columns if sample[name].str.contains(NUMBER).sum() >= len(sample) * LEAST_SHARE]
    textual = [name for name in cells.columns if name not in numeric and sample[name].str.contains(r"\pL").any()]
    if not (numeric and textual):
        raise InputError(NO_COUNTS)
    is_entry = pl.all_horizontal(pl.col(numeric).str.contains(NUMBER) | (pl.col(numeric) == "")) & pl.any_horizontal(
        pl.col(numeric) != ""
    )
    headings = cells.head(20).filter(is_entry.cum_sum() == 0).tail(1)
    cells = cells.filter(is_entry)
    entries = cells.select(word=_words(sample, textual), count=_counts(cells.select(numeric), headings))
    entries = entries.filter(
        pl.col("word").str.contains(r"[\pL\pN]"), ~pl.col("word").str.starts_with("!!"), pl.col("count") > 0
    )
    entries = entries.group_by("word").sum().sort("word")
    if entries.is_empty():
        raise InputError(NO_COUNTS)
    # Shares and counts in a million are scaled so that the rarest word occurs at least once.
    entries = entries.with_columns(pl.col("count") / pl.col("count").min().clip(upper_bound=1))
    stated = STATED_SIZE.search(text[:1000])
    return FrequencyList(entries, max(float(entries["count"].sum()), float(stated[1] or stated[2]) if stated else 0))


def _unpacked(file: SourceFile) -> bytes:
    suffix = PurePosixPath(file.name).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError(Message("A frequency list must be text. Save the sheet as CSV."))
    if suffix != ".gz":
        return file.data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(Message("The file is damaged: it can't be unpacked.")) from error
    limits.check_file_size(len(data))
    return data


def _split(text: str) -> pl.DataFrame:
    """The lines as columns of text, cut at the separator that gives most of them one width and a number."""
    lines = [line[: MOST_COLUMNS * MOST_CELL_CHARACTERS] for line in text.splitlines() if line.strip(BLANK)]
    sample = lines[min(len(lines) // 5, 10) :][:SAMPLE_LINES]
    for separator in "\t;, ":
        widths = Counter(
            len(row) for row in _rows(sample, separator) if any(re.match(NUMBER, cell.strip()) for cell in row)
        )
        width = max(widths, key=widths.__getitem__, default=0)
        if 1 < width <= MOST_COLUMNS and widths[width] >= len(sample) * LEAST_SHARE:
            rows = pl.Series([row for row in _rows(lines, separator) if len(row) == width], dtype=pl.List(pl.String))
            return pl.DataFrame({str(index): rows.list.get(index).str.strip_chars() for index in range(width)})
    raise InputError(NO_COUNTS)


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    """A quotation mark may be a word of the list, so it never carries a cell past its line."""
    if separator == " ":
        return [line.split() for line in lines]
    return [next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator) for line in lines]


def _words(sample: pl.DataFrame, textual: list[str]) -> pl.Expr:
    """The first column that is too varied to hold parts of speech."""
    variety = {name: sample[name].n_unique() for name in textual}
    word = pl.col(next(name for name in textual if 2 * variety[name] >= max(variety.values())))
    if (sample[textual[0]] == "@").mean() and len(textual) > 2:
        # Leech, Rayson and Wilson's lists give a lemma's total, marked "%", then its forms on lines that open with "@".
        lemma, form = pl.col(textual[0]), pl.col(textual[2])
        word = pl.when(lemma == "@").then(form).when(form != "%").then(lemma)
    # The BNC's lists join the words of a fixed phrase with "_", and flag some entries with "*" or "~".
    return folded(word.str.replace_all("_", " ").str.strip_chars("*~#"))


def _counts(cells: pl.DataFrame, headings: pl.DataFrame) -> pl.Series:
    """The first column that is headed as a frequency; or else the greatest, ranks aside."""
    columns = [_numbers(column) for column in cells]
    headed = [column for column in columns if headings[column.name].str.contains(COUNT_HEADING).any()]
    counts = [column for column in headed or columns if not _is_rank(column)] or [
        column for column in columns if not _is_rank(column)
    ]
    if not counts:
        raise InputError(Message("The list has ranks, but no frequencies. It needs how often each word occurs."))
    chosen = counts[0] if headed else max(counts, key=lambda column: float(column.sum()))
    if (chosen < 0).any() or not chosen.is_finite().all():
        raise InputError(Message("The list has negative or impossible frequencies. It needs counts, not logarithms."))
    return chosen


def _numbers(cells: pl.Series) -> pl.Series:
    """Marks that only ever stand before three digits separate thousands. Otherwise the last one is the decimal mark."""
    if (cells.str.contains(WHOLE_NUMBER) | (cells == "")).all():
        return cells.str.replace_all(r"\D", "").cast(pl.Float64, strict=False)
    marked = cells.str.replace(r"[.,]([0-9]*(?:[eE].*)?)$", "_${1}")
    return marked.str.replace_all(r"[^0-9eE_+-]", "").str.replace("_", ".").cast(pl.Float64, strict=False)


def _is_rank(numbers: pl.Series) -> bool:
    """Ranks are whole numbers that go up from 1 to about the list's length, spread evenly; counts are skewed."""
    values = numbers.drop_nulls().sort().to_numpy()
    if len(values) < 2 or (values % 1).any():
        return False
    is_even = values[len(values) // 2] > values[-1] / 4
    return bool(
        is_even
        and values[0] <= 101
        and values[-1] <= 101 + 2 * len(values)
        and (numbers.is_sorted() or values[0] == 1 and len(values) > 20)
    )
