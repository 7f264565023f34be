"""The last step of every format, so that the same text gives the same document whatever held it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from extraction.reading.characters import one_line
from extraction.reading.clutter import Clutter, find_clutter
from extraction.reading.document import Document
from extraction.reading.wrapping import BULLET, BULLETS

PAGE_BREAK = "\f"
UNTIDY = BULLETS + PAGE_BREAK
YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
LONGEST_DETAIL = 200


def compose(name: str, paragraphs: Iterable[str]) -> Document:
    """Join normalised paragraphs. A PAGE_BREAK in one, or in place of one, opens a page, the first page too."""
    tidied = [tidy_paragraph(each) if each[0] in UNTIDY or each[-1] == "-" else each for each in paragraphs if each]
    page_starts = _page_starts(tidied) if PAGE_BREAK in "".join(tidied) else []
    kept = list(filter(None, (each.replace(PAGE_BREAK, "") for each in tidied) if page_starts else tidied))
    text = "\n".join(kept)
    return Document(name, text, [min(start, len(text)) for start in page_starts], find_clutter(kept))


def _page_starts(paragraphs: list[str]) -> list[int]:
    starts, offset = [], 0
    for paragraph in paragraphs:
        *before_breaks, rest = paragraph.split(PAGE_BREAK)
        for part in before_breaks:
            offset += len(part)
            starts.append(offset)
        offset += len(rest) + bool(rest or any(before_breaks))
    return starts


def tidy_paragraph(paragraph: str) -> str:
    """Without its bullet, which some formats draw and others spell out."""
    tidy = paragraph.lstrip(PAGE_BREAK)
    breaks = paragraph[: len(paragraph) - len(tidy)]
    tidy = breaks + (tidy[bullet.end() :] if (bullet := BULLET.match(tidy)) else tidy)
    # The space tells a paragraph that ends in a hyphen from a word broken at a line's end.
    tidy = tidy + " " if tidy.endswith("-") else tidy
    return Clutter(tidy) if isinstance(paragraph, Clutter) else tidy


def describe(document: Document, *, title: str | None, author: str | None, date: str | None) -> Document:
    """Add what the file says about itself."""
    year = YEAR.search(date or "")
    return replace(
        document,
        title=one_line(title or "")[:LONGEST_DETAIL],
        author=one_line(author or "")[:LONGEST_DETAIL],
        year=int(year[0]) if year else None,
    )
