"""OpenDocument text, as it reads with all tracked changes accepted."""

import io

from extraction.messages import InputError
from extraction.reading.composition import compose, describe
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.markup import Role, Vocabulary, paragraphs_of
from extraction.reading.safe_xml import parse_xml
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


def read(file: SourceFile, language: str | None) -> Document:
    archive = open_zip(io.BytesIO(file.data))
    parts = archive.namelist()
    if MANIFEST in parts and b"encryption-data" in read_member(archive, MANIFEST):
        raise InputError(ENCRYPTED)
    document = compose(file.name, paragraphs_of(parse_xml(read_member(archive, "content.xml")), VOCABULARY))
    if "meta.xml" not in parts:
        return document
    details = parse_xml(read_member(archive, "meta.xml"))
    return describe(
        document,
        title=details.findtext("*/{*}title"),
        author=details.findtext("*/{*}initial-creator") or details.findtext("*/{*}creator"),
        date=details.findtext("*/{*}creation-date"),
    )
