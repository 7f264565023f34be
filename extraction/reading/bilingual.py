"""What TMX and XLIFF share: units that say the same thing in several languages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import unescape

from extraction.messages import InputError, Message
from extraction.reading.characters import one_line
from extraction.reading.composition import compose, tidy_paragraph
from extraction.reading.document import Document, Translation
from extraction.reading.safe_xml import Element, local_name

# A unit is its segments with their language tags, the source first.
Unit = list[tuple[str, str]]

FORMATTING_CODES = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec"}
PLACEHOLDERS = {"ph", "x", "cp"}
# Software strings often keep their HTML as text instead of as inline codes.
ESCAPED_FORMATTING = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|small|font|su[bp]|[a-z]\d{1,3})(?: [^<>]*)?/?>")
ESCAPED_BREAK = re.compile(r"</?(?:br|p|div|li|[uo]l|img)(?: [^<>]*)?/?>")
ESCAPED_CHARACTER = re.compile(r"&#?\w{2,8};")


def segment_text(segment: Element | None) -> str:
    """The words of a segment, without its inline codes."""
    if segment is None:
        return ""
    text = ESCAPED_BREAK.sub(" ", ESCAPED_FORMATTING.sub("", "".join(_pieces(segment))))
    return one_line(ESCAPED_CHARACTER.sub(lambda found: unescape(found[0]), text))


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        tag = local_name(child)
        if tag in PLACEHOLDERS:
            yield " "
        elif tag not in FORMATTING_CODES and child.get("mtype") != "x-sdl-deleted":
            yield from _pieces(child)
        yield child.tail or ""


def compose_units(name: str, units: Iterable[Unit], language: str | None) -> Document:
    """The side in `language`, or else in the first source's, with every other language as its translations."""
    paragraphs: list[str] = []
    translations: list[Translation] = []
    found: set[str] = set()
    start = 0
    for unit in units:
        sides: dict[str, str] = {}
        for tag, text in unit:
            if text:
                sides.setdefault(re.split("[-_]", tag.strip().lower())[0], text)
        found.update(sides)
        language = language or next(iter(sides), None)
        # A source that names no language is taken to be in the one asked for.
        if paragraph := tidy_paragraph(sides.pop(language or "", "") or sides.pop("", "")):
            end = start + len(paragraph)
            paragraphs.append(paragraph)
            translations += [Translation(start, end, code, text) for code, text in sides.items() if code]
            start = end + 1
    if found and not paragraphs:
        raise InputError(
            Message(
                "The file is in another language: it has segments in %(found)s, and none in %(language)s.",
                found=", ".join(sorted(found)),
                language=language or "",
            )
        )
    return replace(compose(name, paragraphs), translations=translations)
