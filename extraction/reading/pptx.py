"""PowerPoint presentations: a slide, with its diagrams and the speaker's notes, is a page."""

import re

from extraction.reading.composition import PAGE_BREAK, compose
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.markup import Role, Vocabulary, paragraphs_of
from extraction.reading.office import Package
from extraction.reading.safe_xml import Element

MARGIN_PLACEHOLDERS = {"hdr", "ftr", "dt", "sldNum"}
RAISED = re.compile("[1-9]")


def _special_role(element: Element, tag: str) -> Role | None:
    if tag == "r" and any(RAISED.match(style.get("baseline", "")) for style in element.iterchildren("{*}rPr")):
        return Role.SUPERSCRIPT
    placeholder = element.find("{*}nvSpPr/{*}nvPr/{*}ph") if tag == "sp" else None
    return Role.SKIPPED if placeholder is not None and placeholder.get("type") in MARGIN_PLACEHOLDERS else None


VOCABULARY = Vocabulary(
    roles={"p": Role.BLOCK, "Fallback": Role.SKIPPED, "oMath": Role.SKIPPED},
    characters={"br": "\n"},
    special_role=_special_role,
    text_tag="t",
)


def read(file: SourceFile, language: str | None) -> Document:
    package = Package(file.data)
    main = package.main_part()
    slides = {link.id: link.part for link in package.links(main) if link.kind == "slide"}
    shown = package.parse(main).iterfind("{*}sldIdLst/{*}sldId")
    paragraphs = []
    for slide in [slides[value] for entry in shown for value in entry.values() if value in slides]:
        paragraphs.append(PAGE_BREAK)
        for part in [slide, *package.linked(slide, "diagramData", "notesSlide")]:
            paragraphs += paragraphs_of(package.parse(part), VOCABULARY)
    return package.describe(compose(file.name, paragraphs))
