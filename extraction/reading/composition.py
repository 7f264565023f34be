"""The last step of every format, so that the same text gives the same document whatever held it."""

from collections.abc import Iterable

from extraction.reading.clutter import find_clutter
from extraction.reading.document import Document
from extraction.reading.wrapping import BULLET, BULLETS


def compose(name: str, paragraphs: Iterable[str]) -> Document:
    tidied = [tidy for paragraph in paragraphs if (tidy := tidy_paragraph(paragraph))]
    return Document(name, "\n".join(tidied), clutter=find_clutter(tidied))


def tidy_paragraph(paragraph: str) -> str:
    """Without its bullet, which some formats draw and others spell out."""
    if paragraph[:1] in BULLETS and (bullet := BULLET.match(paragraph)):
        paragraph = paragraph[bullet.end() :]
    # The space tells a paragraph that ends in a hyphen from a word broken at a line's end.
    return paragraph + " " if paragraph[-1:] == "-" else paragraph
