"""From a tree of elements to paragraphs. Each format says what its elements mean."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from extraction.reading.characters import BEFORE_NOTE_NUMBERS, NOTE_NUMBERS, normalise
from extraction.reading.clutter import Clutter
from extraction.reading.safe_xml import Element, local_name
from extraction.reading.wrapping import flow, unwrap

NOTE_MARK = re.compile(rf"(?:{BEFORE_NOTE_NUMBERS})\0{NOTE_NUMBERS} ?$")


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    PREFORMATTED = auto()
    SKIPPED = auto()
    CLUTTER = auto()
    # A footnote or a text box anchored in mid-sentence. It is read after its paragraph.
    ASIDE = auto()
    SUPERSCRIPT = auto()


@dataclass(frozen=True)
class Vocabulary:
    roles: Mapping[str, Role]
    characters: Mapping[str, str] = field(default_factory=dict)
    # For what a tag's name alone doesn't tell.
    special_role: Callable[[Element, str], Role | None] = lambda element, tag: None
    # Office Open XML keeps text in one kind of element, where all spaces count. Elsewhere text flows.
    text_tag: str | None = None


def paragraphs_of(root: Element, vocabulary: Vocabulary) -> list[str]:
    walk = _Walk(vocabulary)
    walk.read_block(root)
    return walk.paragraphs


class _Walk:
    """The parsers refuse trees deep enough to exhaust Python's stack."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.asides: list[Element] = []

    def read_block(self, element: Element) -> None:
        self.end_paragraph()
        self.read_content(element, local_name(element))
        self.end_paragraph()

    def read_content(self, element: Element, tag: str) -> None:
        flows = self.vocabulary.text_tag is None
        if element.text and (flows or tag == self.vocabulary.text_tag):
            self.pieces.append(flow(element.text) if flows else element.text)
        for child in element:
            self.read(child)
            if child.tail and flows:
                self.pieces.append(flow(child.tail))

    def read(self, element: Element) -> None:
        tag = local_name(element)
        match self.vocabulary.special_role(element, tag) or self.vocabulary.roles.get(tag, Role.INLINE):
            case Role.INLINE:
                self.pieces.append(self.vocabulary.characters.get(tag, ""))
                self.read_content(element, tag)
            case Role.SUPERSCRIPT:
                self.read_superscript(element, tag)
            case Role.BLOCK:
                self.read_block(element)
            case Role.PREFORMATTED:
                self.end_paragraph()
                self.paragraphs += unwrap(normalise("".join(_texts(element))))
            case Role.CLUTTER:
                self.end_paragraph()
                first = len(self.paragraphs)
                self.read_block(element)
                self.paragraphs[first:] = map(Clutter, self.paragraphs[first:])
            case Role.ASIDE:
                self.asides.append(element)

    def read_superscript(self, element: Element, tag: str) -> None:
        """The number of a note or a citation is no part of the word before it."""
        before = "".join(self.pieces)
        self.pieces = [before]
        self.read_content(element, tag)
        raised = "".join(self.pieces[1:])
        if NOTE_MARK.search(f"{before[-3:]}\0{raised}"):
            self.pieces[1:] = [" " * raised.endswith(" ")]

    def end_paragraph(self) -> None:
        text, asides = "".join(self.pieces), self.asides
        self.pieces, self.asides = [], []
        if text and not text.isspace():
            if self.vocabulary.text_tag is None:
                text = " ".join(filter(None, text.split(" ")))
            self.paragraphs += unwrap(normalise(text))
        for aside in asides:
            self.read_block(aside)


def _texts(element: Element) -> Iterator[str]:
    yield element.text or ("\n" if local_name(element) == "br" else "")
    for child in element:
        yield from _texts(child)
        yield child.tail or ""
