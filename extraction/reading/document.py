"""What every reader returns. Offsets count code points of `Document.text`."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Translation(NamedTuple):
    """The other language's side of the segment at text[start:end]."""

    start: int
    end: int
    language: str
    text: str


class TaggedWord(NamedTuple):
    """A word of a pre-tagged file."""

    start: int
    end: int
    upos: str
    xpos: str
    opens_sentence: bool


@dataclass(frozen=True)
class Document:
    """Text in NFC, a paragraph, heading, cell or list item a line.

    Wrapped lines are already joined, so a line break always ends a sentence, with one exception: a hyphen at a
    wrapped line's end stays as "-\\n" between two word characters, for the corpus's frequencies to settle.
    """

    name: str
    text: str
    page_starts: list[int] = field(default_factory=list)
    clutter: list[tuple[int, int]] = field(default_factory=list)
    translations: list[Translation] = field(default_factory=list)
    tagged: list[TaggedWord] = field(default_factory=list)
    title: str = ""
    author: str = ""
    year: int | None = None

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
