"""Web pages."""

import re

from lxml import etree

from extraction.messages import InputError, Message
from extraction.reading.characters import NOTE_NUMBERS
from extraction.reading.composition import compose, describe
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.markup import Role, Vocabulary, paragraphs_of
from extraction.reading.plain import decode
from extraction.reading.safe_xml import Element

BLOCKS = (
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption figure"
    " footer form h1 h2 h3 h4 h5 h6 header hr label legend li main ol p section summary table td th tr ul"
)
UNREAD = "head title script style template noscript svg math iframe object select textarea del rt rp"
CLUTTER_NAMES = {"toc", "references", "bibliography", "navigation", "doc-toc", "doc-bibliography", "contentinfo"}
HIDDEN_STYLE = re.compile(r"display\s*:\s*none")
LINKED_NOTE = re.compile(NOTE_NUMBERS)


def _special_role(element: Element, tag: str) -> Role | None:
    if tag == "sup" and len(element) and LINKED_NOTE.fullmatch("".join(element.itertext())):
        return Role.SKIPPED
    if element.get("hidden") is not None or HIDDEN_STYLE.search(element.get("style", "")):
        return Role.SKIPPED
    names = f"{element.get('class', '')} {element.get('role', '')}".split()
    return Role.CLUTTER if tag in ("div", "section", "ol", "ul") and not CLUTTER_NAMES.isdisjoint(names) else None


VOCABULARY = Vocabulary(
    roles=dict.fromkeys(BLOCKS.split(), Role.BLOCK)
    | dict.fromkeys(UNREAD.split(), Role.SKIPPED)
    | {"pre": Role.PREFORMATTED, "nav": Role.CLUTTER, "sup": Role.SUPERSCRIPT},
    characters={"br": "\n", "img": " "},
    special_role=_special_role,
)


def read(file: SourceFile, language: str | None) -> Document:
    return read_html(file.name, decode(file.data))


def read_html(name: str, source: str) -> Document:
    # A page saved as one file has its pictures in attributes, and an old one may never close its tags.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(source.encode(), parser)
    # At its limits the parser stops without raising, and the rest of the page would be lost unnoticed.
    if parser.error_log.filter_from_fatals():
        raise InputError(Message("The page is nested too deeply, or a part of it is too long, to be read whole."))
    if root is None:
        return compose(name, [])
    details = {
        (meta.get("name") or meta.get("property") or "").lower(): meta.get("content") for meta in root.iter("meta")
    }
    return describe(
        compose(name, paragraphs_of(root, VOCABULARY)),
        title=root.findtext("head/title"),
        author=details.get("author") or details.get("dc.creator") or details.get("citation_author"),
        date=details.get("date") or details.get("dc.date") or details.get("article:published_time"),
    )
