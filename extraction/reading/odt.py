"""OpenDocument text, as it reads with all tracked changes accepted."""

import io
import re
from dataclasses import replace

from extraction.messages import InputError
from extraction.reading.composition import compose, describe
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.markup import Role, Vocabulary, paragraphs_of
from extraction.reading.safe_xml import Element, parse_xml
from extraction.reading.zips import ENCRYPTED, open_zip, read_member

UNREAD = "automatic-styles scripts tracked-changes annotation note-citation title desc binary-data ruby-text forms"
INDEXES = "table-of-content illustration-index table-index bibliography"
VOCABULARY = Vocabulary(
    roles=dict.fromkeys(["p", "h"], Role.BLOCK)
    | dict.fromkeys(UNREAD.split(), Role.SKIPPED)
    | dict.fromkeys([f"{index}-source" for index in INDEXES.split()], Role.SKIPPED)
    | dict.fromkeys(INDEXES.split(), Role.CLUTTER)
    | dict.fromkeys(["note-body", "text-box", "custom-shape"], Role.ASIDE),
    characters={"s": " ", "tab": "\t", "line-break": "\n"},
)
MANIFEST = "META-INF/manifest.xml"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
STYLE_NAME = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}style-name"
RAISED = re.compile("super|[1-9]")


def read(file: SourceFile, language: str | None) -> Document:
    archive = open_zip(io.BytesIO(file.data))
    parts = archive.namelist()
    if MANIFEST in parts and b"encryption-data" in read_member(archive, MANIFEST):
        raise InputError(ENCRYPTED)
    document = compose(file.name, _paragraphs(parse_xml(read_member(archive, "content.xml"))))
    if "meta.xml" not in parts:
        return document
    details = parse_xml(read_member(archive, "meta.xml"))
    return describe(
        document,
        title=details.findtext("*/{*}title"),
        author=details.findtext("*/{*}initial-creator") or details.findtext("*/{*}creator"),
        date=details.findtext("*/{*}creation-date"),
    )


def _paragraphs(content: Element) -> list[str]:
    raised = {
        style.get(f"{STYLE}name")
        for style in content.iter(f"{STYLE}style")
        if any(RAISED.match(properties.get(f"{STYLE}text-position", "")) for properties in style)
    }

    def special_role(element: Element, tag: str) -> Role | None:
        return Role.SUPERSCRIPT if tag == "span" and element.get(STYLE_NAME) in raised else None

    return paragraphs_of(content, replace(VOCABULARY, special_role=special_role))
