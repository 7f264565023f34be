"""Works out where a table's header is, and what each column holds."""

import re
from collections import Counter
from itertools import accumulate
from statistics import median

from extraction.candidates.forms import fold
from extraction.languages import available_languages
from extraction.reading.workbook import Rows
from review.exchange import picklists
from review.exchange.entry import clean_line, same_language
from review.exchange.headings import is_plain_heading, language_of_heading, read_heading
from review.exchange.layout import ROLES_WITH_LANGUAGE, STATUS_ROLES, TERM_ROLES, Column

_TITLE_ROWS = 12
_JUDGED_ROWS = 300
_NUMBER = re.compile(r"[\d\s.,%+\-–/:]+")


def find_header(rows: Rows, language: str) -> int:
    """The header's row, counted from 1, or 0."""
    numbered = enumerate(rows[:_JUDGED_ROWS], 1)
    filled = [(number, cells) for number, row in numbered if (cells := list(filter(None, row)))]
    widest_above = 0
    for number, cells in filled[:_TITLE_ROWS]:
        # DeepL's glossaries have no header, and two language codes on every line.
        row, below = [*rows[number - 1 : number + 1], []][:2]
        constant = {cell for cell, under in zip(row, below, strict=False) if cell == under and row != below}
        roles = [column.role for cell in cells if cell not in constant and (column := read_heading(cell))]
        # One known heading among unknown ones must be beyond doubt: `word, palabra` is a line of a glossary.
        is_sure = len(roles) > 1 or any(_says_term(cell, language) for cell in cells)
        below_title = len(cells) > widest_above or (len(roles) == len(cells) and not any(rows[number - 2]))
        if len(cells) > 1 and is_sure and below_title and any(role in (*TERM_ROLES, "source") for role in roles):
            return number
        widest_above = max(widest_above, len(cells))
    narrow = [row for row in filled if len(row[1]) == 1]
    return _find_single_heading(narrow[:4], language) if len(narrow) * 2 > len(filled) and narrow[0] == filled[0] else 0


def _says_term(cell: str, language: str) -> bool:
    return is_plain_heading(cell, language) and (cell[0].isupper() or cell.startswith("term"))


def _find_single_heading(filled: list[tuple[int, list[str]]], language: str) -> int:
    for position, (number, [cell]) in reversed(list(enumerate(filled))):
        set_apart = position == 0 or filled[position - 1][0] < number - 1
        if is_plain_heading(cell, language) and (set_apart or cell.lower() in ("term", "terms") and cell[0].isupper()):
            return number
    return 0


def read_headings(rows: Rows, header: int) -> tuple[list[str], int]:
    """The headings, and how many rows they take: a row of languages may span one of `Term` and `Definition`."""
    upper, lower = [*rows[header - 1 : header + 1], []][:2]
    named = [read_heading(cell) for cell in lower if cell]
    under_languages = all(language_of_heading(cell) for cell in upper if cell) and len(named) > sum(map(bool, upper))
    if not (under_languages and all(column and not column.language for column in named)):
        return [clean_line(cell) for cell in upper], 1
    spans = list(accumulate([*upper, *[""] * len(lower)], _latest))
    return [clean_line(f"{span} {cell}") for span, cell in zip(spans, lower, strict=False)], 2


def _latest(earlier: str, cell: str) -> str:
    return cell or earlier


def guess_columns(headings: list[str], rows: Rows, language: str) -> tuple[Column, ...]:
    """A term column whose language can't be told has none: the user is asked."""
    cells = [[row[index] for row in rows if index < len(row) and row[index]] for index in range(len(headings))]
    cells = [column[:_JUDGED_ROWS] for column in cells]
    stated = _stated_languages(headings, cells)
    cells = [[] if index in stated else values for index, values in enumerate(cells)]
    named = ["" if index in stated else heading for index, heading in enumerate(headings)]
    columns = _by_headings(named, cells) if any(named) else []
    if not any(column.role in TERM_ROLES for column in columns):
        columns = _by_contents(cells)
    unnamed = [index for index, column in enumerate(columns) if column in (Column("term"), Column("target"))]
    for index, tag in zip(unnamed, stated.values(), strict=False):
        columns[index] = Column(columns[index].role, tag)
    if not any(column.role == "language" for column in columns):
        columns = _with_term_languages(columns, cells, language)
        columns = _with_other_languages(columns, language)
    return tuple(Column("term", column.language) if column.role == "target" else column for column in columns)


def _stated_languages(headings: list[str], cells: Rows) -> dict[int, str]:
    """A pair of columns that give the source and the target language, the same on every row."""
    tags = {
        index: language_of_heading(values[0])
        for index, values in enumerate(cells)
        if len(set(values)) == 1 and language_of_heading(values[0]) and not language_of_heading(headings[index])
    }
    return tags if len(tags) == 2 <= len(cells) - 2 else {}


def _as_filled(column: Column | None, heading: str, previous: str, values: list[str]) -> Column | None:
    """A column's cells may belie its heading: `Entry` over numbers, `Forbidden` over yes and no, `NO` beside `EN`."""
    if column is None or not values:
        return column
    if column.role in ("deprecated", "acronym") and all(picklists.answer(value) is not None for value in values):
        return Column("forbidden", column.language) if column.role == "deprecated" else Column("note")
    if column == Column("term") and "term" not in heading.lower() and _numeric(values):
        return Column("ignored")
    is_code = heading.lower() in ("no", "id") and len(previous) == 2 and language_of_heading(previous)
    return Column("term", heading.lower()) if is_code and not re.search(r"\d", "".join(values)) else column


def _by_headings(headings: list[str], cells: Rows) -> list[Column]:
    named = list(map(_as_filled, map(read_heading, headings), headings, ["", *headings], cells))
    says_term = [bool(re.search("term", heading, re.IGNORECASE)) for heading in headings]
    has_term = any(says and column == Column("term") for says, column in zip(says_term, named, strict=True))
    columns: list[Column] = []
    for heading, column, values, says in zip(headings, named, cells, says_term, strict=True):
        roles = [each.role for each in columns]
        if column is None:
            column = Column("note" if values and (heading.strip("#") or not _numeric(values)) else "ignored")
        elif column.role == "source":
            if "term" not in roles and not any(each == Column("term") for each in named):
                column = Column("term")
            elif roles and roles[-1] in ("definition", "context"):
                column = Column(f"{roles[-1]}_source", columns[-1].language)
            else:
                column = Column("note")
        elif column == Column("term") and (has_term or column in columns) and not says:
            column = Column("note")
        columns.append(column)
    return columns


def _by_contents(cells: Rows) -> list[Column]:
    columns: list[Column] = []
    for values in cells:
        terms = sum(column.role in ("term", "target") for column in columns)
        if _numeric(values) and len(cells) > 1:
            role = "ignored"
        elif not terms:
            role = "term"
        elif len(values) >= 10 and len(set(values)) * 5 <= len(values):
            role = "note"
        elif terms == 1 and median(len(value.split()) for value in values) > 5:
            role = "note" if Column("definition") in columns else "definition"
        else:
            role = (
                "target"
                if terms == 1 or guess_language(values) not in ("", *map(guess_language, cells[:2]))
                else "note"
            )
        columns.append(Column(role))
    return columns


def _numeric(values: list[str]) -> bool:
    return all(_NUMBER.fullmatch(value) for value in values)


def _with_term_languages(columns: list[Column], cells: Rows, language: str) -> list[Column]:
    terms = [index for index, column in enumerate(columns) if column.role in ("term", "target")]
    unnamed = [index for index in terms if not columns[index].language]
    guesses = {index: guess_language(cells[index]) if len(terms) > 1 else "" for index in unnamed}
    if unnamed and not any(same_language(columns[index].language, language) for index in terms):
        first = unnamed[0]
        turned = guesses[first] not in ("", language) and language in guesses.values()
        own = next(index for index in unnamed if guesses[index] == language) if turned else first
        if turned or columns[own].role == "term":
            guesses = {index: "" if guess == language else guess for index, guess in guesses.items()} | {own: language}
    return [column._replace(language=guesses.get(index, column.language)) for index, column in enumerate(columns)]


def _with_other_languages(columns: list[Column], language: str) -> list[Column]:
    """One `Definition` column is in the project's language; where there are several, each follows its term."""
    languages = [column.language for column in columns if column.role in ("term", "target")] or [language]
    main = next((each for each in languages if same_language(each, language)), languages[0])
    repeated = {column for column, count in Counter(columns).items() if count > 1}
    settled, latest = [], main
    for column in columns:
        if column.role in ("term", "target"):
            latest = column.language
        elif column.role in ROLES_WITH_LANGUAGE and not column.language:
            column = Column(column.role, latest if column in repeated else main)
        elif column.role in STATUS_ROLES and not column.language and column in repeated:
            column = Column(column.role, latest)
        settled.append(column)
    return settled


def guess_language(terms: list[str]) -> str:
    """Terms have too few function words for a text's detector. Here each word votes for where it is commonest."""
    from wordfreq import zipf_frequency

    words = list(dict.fromkeys(re.findall(r"[^\W\d_]{2,}", fold(" ".join(terms)))))[:200]
    votes: Counter[str] = Counter()
    for word in words:
        ranked = sorted((zipf_frequency(word, code, "small"), code) for code in available_languages())
        if ranked[-1][0] - ranked[-2][0] >= 0.4:
            votes[ranked[-1][1]] += 1
    winner, count = (votes.most_common(1) or [("", 0)])[0]
    return winner if count >= max(3, 0.75 * votes.total(), 0.25 * len(words)) else ""
