"""The last step of every format, so that the same text gives the same document whatever held it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from extraction.reading.characters import one_line
from extraction.reading.clutter import Clutter, find_clutter
from extraction.reading.document import Document
from extraction.reading.wrapping import BULLET, BULLETS

PAGE_BREAK = "\f"
YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
LONGEST_DETAIL = 200


def compose(name: str, paragraphs: Iterable[str]) -> Document:
    """Join normalised paragraphs. A PAGE_BREAK in one, or in place of one, opens a page, the first page too."""
    kept: list[str] = []
    page_starts: list[int] = []
    start = 0
    for paragraph in paragraphs:
        if PAGE_BREAK in paragraph:
            parts = paragraph.split(PAGE_BREAK)
            whole = "".join(parts)
            paragraph = tidy_paragraph(whole)
            offset = len(paragraph.rstrip()) - len(whole)
            for part in parts[:-1]:
                offset += len(part)
                page_starts.append(start + max(offset, 0))
        elif paragraph[:1] in BULLETS or paragraph[-1] == "-":
            paragraph = tidy_paragraph(paragraph)
        if paragraph:
            kept.append(paragraph)
            start += len(paragraph) + 1
    text = "\n".join(kept)
    return Document(name, text, [min(offset, len(text)) for offset in page_starts], find_clutter(kept))


def tidy_paragraph(paragraph: str) -> str:
    """Without its bullet, which some formats draw and others spell out."""
    tidy = paragraph[bullet.end() :] if (bullet := BULLET.match(paragraph)) else paragraph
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
