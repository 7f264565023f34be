"""From lines placed on pages to paragraphs in reading order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from extraction.reading.composition import PAGE_BREAK
from extraction.reading.wrapping import ITEM, NARROWEST, SENTENCE_ENDS, breaks_word, runs_on

PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:(?:page|p[aá]g(?:ina|\.)|seite|[ps]\.) ?)?(?:\d{1,5}|(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3}))"
    r"(?: ?(?:/|of|de|sur|von|van) ?\d+)?[-–— ]*",
    re.IGNORECASE,
)
OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
CAPTION = re.compile(r"(?:Fig(?:ure|ura|uur|\.)|Tab(?:le|leau|la|ela|elle|el)|Abb(?:ildung|\.)) \d[\d.]*[:.]")
PROMPTS = ">$#"
# Shares of the page's height: where running heads may stand, and where the body hardly ever does.
MARGIN, FAR_MARGIN = 0.2, 0.075
MARGIN_ROWS = 3
# How many paragraphs (footnotes, captions, a table's cells) may come between the halves of a sentence.
LONGEST_INTERRUPTION = 400


class Line(NamedTuple):
    """Lengths are in points, upwards and rightwards. `height` runs from 0 at the page's foot to 1 at its head."""

    text: str
    page: int
    left: float
    right: float
    bottom: float
    size: float
    height: float


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines in the margins that have their like at the same height on other pages."""
    marginal = {line for lines in pages for line in _in_margins(lines)}
    pages_with: defaultdict[tuple[str | int, int], set[int]] = defaultdict(set)
    for line in marginal:
        for likeness in _likenesses(line):
            pages_with[likeness].add(line.page)
    heads = {line for line in marginal if any(len(pages_with[likeness]) > 1 for likeness in _likenesses(line))}
    numbers = {line for line in marginal if PAGE_NUMBER.fullmatch(line.text)}
    # A line of the body may happen to end two pages, but then other pages have ordinary lines at its height.
    at_level = Counter(_level(line) for lines in pages for line in lines)
    heads_at_level = Counter(map(_level, heads | numbers))
    dropped = numbers | {line for line in heads if 3 * heads_at_level[_level(line)] >= at_level[_level(line)]}
    # Pages that are all alike, such as labels or forms, have no body for their lines to be the heads of.
    if all(line in dropped for lines in pages for line in lines):
        dropped = {line for line in dropped if not FAR_MARGIN < line.height < 1 - FAR_MARGIN}
    return [[line for line in lines if line not in dropped] for lines in pages]


def _level(line: Line) -> int:
    return round(line.height * 50)


def _likenesses(line: Line) -> Iterator[tuple[str | int, int]]:
    """A running head repeats its words or, where it names the section, has a number that keeps step with the pages."""
    yield re.sub(r"\d+", "", line.text).strip(), _level(line)
    if not FAR_MARGIN * 1.2 < line.height < 1 - FAR_MARGIN * 1.2:
        yield from ((int(number) - line.page, _level(line)) for number in OUTER_NUMBER.findall(line.text))


def _in_margins(lines: list[Line]) -> Iterator[Line]:
    """The outermost rows at the head and the foot, where white space sets them off from the body."""
    for from_head in (True, False):
        inwards = sorted(lines, key=lambda line: line.bottom, reverse=from_head)
        rows = 0
        for line, inner in zip(inwards, [*inwards[1:], None], strict=False):
            depth = 1 - line.height if from_head else line.height
            gap = abs(line.bottom - inner.bottom) / min(line.size, inner.size) if inner else float("inf")
            if depth > MARGIN or rows >= MARGIN_ROWS:
                break
            if depth < FAR_MARGIN or (gap > 1.6 and line.text[-1] != "."):
                yield from inwards[: inwards.index(line) + 1]
                if depth >= FAR_MARGIN:
                    break
            rows += gap > 0.5


def in_reading_order(lines: list[Line]) -> list[Line]:
    """The order in which the page was drawn, unless its columns of prose were drawn across, row by row."""
    gutters = Counter(
        round(after.left)
        for line, after in pairwise(lines)
        if abs(line.bottom - after.bottom) < line.size
        and line.right < after.left
        and min(line.text.count(" "), after.text.count(" ")) >= 2
    )
    gutter = min((left - 1 for left, rows in gutters.items() if rows >= 3), default=None)
    if gutter is None:
        return lines
    ordered: list[Line] = []
    for spans_gutter, group in groupby(lines, key=lambda line: line.left < gutter < line.right):
        band = list(group)
        left = [line for line in band if spans_gutter or line.left < gutter]
        right = [line for line in band if not spans_gutter and line.left >= gutter]
        ordered += left + (in_reading_order(right) if left else right)
    return ordered


def paragraphs_from(pages: list[list[Line]]) -> Iterator[str]:
    """Paragraphs, with a PAGE_BREAK where each page opens."""
    page = -1
    for paragraph in _resume_interrupted(_group([line for lines in pages for line in lines])):
        pieces = []
        for above, line in zip([None, *paragraph], paragraph, strict=False):
            joint = "" if above is None else "\n" if breaks_word(above.text, line.text) else " "
            pieces += [joint, PAGE_BREAK * (line.page - page), line.text]
            page = max(page, line.page)
        yield "".join(pieces)
    yield PAGE_BREAK * (len(pages) - 1 - page)


def _group(lines: list[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for index, line in enumerate(lines):
        if paragraphs and _continues(paragraphs[-1], line, lines[max(index - 6, 0) : index + 5]):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _same_type(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < 0.06 * line.size


def _continues(paragraph: list[Line], line: Line, neighbours: list[Line]) -> bool:
    above = paragraph[-1]
    drop = (above.bottom - line.bottom) / above.size
    if line.page != above.page or not 0.5 < drop < 2.6 or line.left > above.right or line.right < above.left:
        return False
    if breaks_word(above.text, line.text) and (line.text[0].islower() or drop < 1.6):
        return True
    leading = (paragraph[-2].bottom - above.bottom) / above.size if len(paragraph) > 1 else 1.3
    indented = len(paragraph) > 1 and line.left > above.left + above.size / 2
    if not line.text[0].islower() and (drop > 1.25 * leading or indented or not _same_type(above, line)):
        return False
    column = [other for other in neighbours if abs(other.left - above.left) < 3 * above.size]
    measure = max(other.right for other in column if _same_type(above, other)) - above.left
    fullness = (above.right - above.left) / measure if measure > 0 else 0
    width = len(above.text) / fullness if fullness > 0 else 0
    return width >= NARROWEST and runs_on(above.text, fullness, len(paragraph) == 1, line.text, width)


def _resume_interrupted(paragraphs: list[list[Line]]) -> list[list[Line]]:
    """Join the halves of a sentence that a column's or a page's end, a footnote or a figure came between."""
    joined: list[list[Line]] = []
    for paragraph in paragraphs:
        index = _first_half(joined, paragraph[0])
        if index is None:
            joined.append(paragraph)
            continue
        # Footnotes go before the paragraph and the next page's figures after it, so that pages stay in order.
        half, *between = joined[index:]
        joined[index:] = [
            *(other for other in between if other[0].page < paragraph[0].page),
            half + paragraph,
            *(other for other in between if other[0].page == paragraph[0].page),
        ]
    return joined


def _first_half(paragraphs: list[list[Line]], line: Line) -> int | None:
    """The last paragraph of body text, if it breaks off in an earlier column and `line` can go on with it."""
    if ITEM.match(line.text) or line.text[0] in PROMPTS:
        return None
    for index in reversed(range(max(len(paragraphs) - LONGEST_INTERRUPTION, 0), len(paragraphs))):
        first, last = paragraphs[index][0], paragraphs[index][-1]
        if last.page < line.page - 1:
            break
        if not _same_type(last, line) or CAPTION.match(first.text):
            continue
        turns = last.page < line.page or (last.right < line.left and last.bottom < line.bottom - line.size)
        if turns and _is_unfinished(paragraphs[index], line):
            return index
        # Only a sentence's clear second half is looked for beyond what may be the cells of a table.
        if len(paragraphs[index]) > 1 or last.text[-1] == "." or not line.text[0].islower():
            break
    return None


def _is_unfinished(paragraph: list[Line], line: Line) -> bool:
    last = paragraph[-1]
    if last.text[-1] in SENTENCE_ENDS or len(last.text) < NARROWEST:
        return breaks_word(last.text, line.text)
    measure = max(other.right - other.left for other in [*paragraph[-3:], line])
    fullness = (last.right - last.left) / measure if measure > 0 else 0
    return breaks_word(last.text, line.text) or (
        fullness > 0 and runs_on(last.text, fullness, len(paragraph) == 1, line.text, len(last.text) / fullness)
    )
