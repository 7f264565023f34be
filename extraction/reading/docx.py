"""Word documents, as they read with all tracked changes accepted."""

import re

from extraction.reading.clutter import Clutter
from extraction.reading.composition import compose
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.markup import Role, Vocabulary, paragraphs_of
from extraction.reading.office import Package
from extraction.reading.safe_xml import Element

# Word builds a style's id from its name in the language of the interface.
CLUTTER_STYLE = re.compile(r"(?:TOC|TDC|TM|Verzeichnis|Inhopg|Sumrio|ndice)\d|TableofFigures|(?:EndNote)?Bibliogra")


def _setting(element: Element, path: str) -> str | None:
    """The value of a property: None where it is absent, and empty where it is only named."""
    found = element.find(path)
    return None if found is None else "".join(found.values())


def _special_role(element: Element, tag: str) -> Role | None:
    if tag == "r" and _setting(element, "{*}rPr/{*}vanish") in ("", "1", "true", "on"):
        return Role.SKIPPED
    if tag == "r" and _setting(element, "{*}rPr/{*}vertAlign") == "superscript":
        return Role.SUPERSCRIPT
    if tag == "p" and CLUTTER_STYLE.match(_setting(element, "{*}pPr/{*}pStyle") or ""):
        return Role.CLUTTER
    return None


VOCABULARY = Vocabulary(
    # A Fallback repeats its sibling for older programs.
    roles=dict.fromkeys(["del", "moveFrom", "pPr", "rPr", "Fallback", "rt", "oMath"], Role.SKIPPED)
    | {"p": Role.BLOCK, "txbxContent": Role.ASIDE},
    characters={"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "},
    special_role=_special_role,
    text_tag="t",
)


def read(file: SourceFile, language: str | None) -> Document:
    package = Package(file.data)
    main = package.main_part()

    def paragraphs_in(parts: list[str]) -> list[str]:
        return [paragraph for part in parts for paragraph in paragraphs_of(package.parse(part), VOCABULARY)]

    body = paragraphs_in([main, *package.linked(main, "footnotes", "endnotes", "diagramData")])
    margins = dict.fromkeys(paragraphs_in(package.linked(main, "header", "footer")))
    return package.describe(compose(file.name, [*body, *map(Clutter, margins)]))
