"""Reads a word frequency list as corpus tools and projects publish it: the columns are told by what they hold."""

import re
from collections.abc import Callable

import polars as pl

from extraction.candidates.lexicon import folded
from extraction.measures.list_cells import LEAST_SHARE, NO_COUNTS, NUMBER, SAMPLE_LINES, list_text, split_cells
from extraction.measures.reference import FrequencyList
from extraction.messages import InputError, Message
from extraction.reading.files import Skipped, SourceFile

MOST_HEADING_LINES = 20
WHOLE_NUMBER = r"^(?:[0-9]+\.?|[1-9][0-9]{0,2}(?:[.,'’ \u00a0\u202f][0-9]{3})+)$"
STATED_SIZE = re.compile(r"^\s*(\d+)\s+!!WHOLE_CORPUS|^#.*tokens: *(\d+)", re.IGNORECASE | re.MULTILINE)
COUNT_HEADING = r"(?i)^(?:\d+_|abs\w*\W*|word\W*)?(?:fre[qck]|fréq|count|häufig|anzahl|aantal|oc+[ou]r+[eê]nc)"
LEMMA_HEADING = r"(?i)lem"
TOTAL = r"^(?:grand )?(?:tota+ls?|sum|summe|suma|soma|somme|gesamt\w*|ergebnis)\W*$"


def read_frequency_list(file: SourceFile, skip: Callable[[Skipped], None] = lambda skipped: None) -> FrequencyList:
    """The corpus's size is the sum of the counts, unless the list states a greater one.

    `skip` hears of the lines that have no count.
    """
    text = list_text(file)
    lines, cells = split_cells(text)
    sample = cells.slice(min(len(cells) // 5, 10), 10 * SAMPLE_LINES)
    numeric = [name for name in cells.columns if sample[name].str.contains(NUMBER).sum() >= len(sample) * LEAST_SHARE]
    textual = [name for name in cells.columns if name not in numeric and sample[name].str.contains(r"\pL").any()]
    if not (numeric and textual):
        raise InputError(NO_COUNTS)
    first, headings = _find_headings(cells.select(numeric).head(MOST_HEADING_LINES))
    numbers = cells[first:].select(pl.when(pl.col(name).str.contains(NUMBER)).then(name) for name in numeric)
    counts = _counts(numbers, headings)
    if len(uncounted := lines[first:].filter(counts.is_null())):
        reason = Message(
            "Lines that have no count are left out: %(count)d. The first is “%(line)s”.",
            count=len(uncounted),
            line=" ".join(uncounted[0].split())[:80],
        )
        skip(Skipped(file.name, reason))
    entries = _tidy(cells[first:].select(word=_words(sample, textual), count=counts))
    stated = STATED_SIZE.search(text[:1000])
    return FrequencyList(entries, max(float(entries["count"].sum()), float(stated[1] or stated[2]) if stated else 0))


def _find_headings(top: pl.DataFrame) -> tuple[int, pl.DataFrame]:
    """The line of the first entry and, if one of them names a frequency, the headings of these numeric columns."""
    headed = top.select(pl.any_horizontal(pl.all().str.contains(COUNT_HEADING))).to_series().arg_true()
    if len(headed):
        return headed[-1] + 1, top[headed[-1]]
    return top.select(pl.all_horizontal(pl.all().str.contains(NUMBER)).arg_max()).item(), top.clear()


def _tidy(lines: pl.DataFrame) -> pl.DataFrame:
    """A word once, with its counts added up, and without punctuation or a row of totals."""
    word, count = pl.col("word"), pl.col("count")
    lines = lines.filter(word.str.contains(r"[\pL\pN]"), ~word.str.starts_with("!!"), count > 0)
    lines = lines.filter(~(word.str.contains(TOTAL) & (count >= 0.99 * (count.sum() - count))))
    entries = lines.group_by("word").sum().sort("word")
    # So few different words are a column of something else, such as parts of speech.
    if len(entries) <= len(lines) // 20:
        raise InputError(NO_COUNTS)
    # Shares and counts in a million are scaled so that the rarest word occurs at least once.
    return entries.with_columns(count / count.min().clip(upper_bound=1))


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
    """The first column that is headed as a frequency, a word's before a lemma's; or else the greatest, ranks aside."""
    columns = [_numbers(column) for column in cells]
    headed = [column for column in columns if headings[column.name].str.contains(COUNT_HEADING).any()]
    headed.sort(key=lambda column: headings[column.name].str.contains(LEMMA_HEADING).any())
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
    if cells.str.contains(WHOLE_NUMBER).all():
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
