"""What DOCX and PPTX share: a ZIP of XML parts that point at each other."""

import io
import posixpath
from typing import NamedTuple

from extraction.messages import InputError
from extraction.reading.composition import describe
from extraction.reading.document import Document
from extraction.reading.safe_xml import Element, parse_xml
from extraction.reading.zips import DAMAGED, open_zip, read_member


class Link(NamedTuple):
    id: str
    kind: str
    part: str


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = open_zip(io.BytesIO(data))
        self.parts = set(self.archive.namelist())

    def parse(self, part: str) -> Element:
        return parse_xml(read_member(self.archive, part))

    def links(self, part: str) -> list[Link]:
        """The parts that this one points at. The package itself is the part with no name."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self.parts:
            return []
        links = [
            Link(
                link.get("Id", ""),
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.parse(listing)
        ]
        return [link for link in links if link.part in self.parts]

    def linked(self, part: str, *kinds: str) -> list[str]:
        return sorted({link.part for link in self.links(part) if link.kind in kinds})

    def main_part(self) -> str:
        for part in self.linked("", "officeDocument"):
            return part
        raise InputError(DAMAGED)

    def describe(self, document: Document) -> Document:
        for part in self.linked("", "core-properties"):
            details = self.parse(part)
            return describe(
                document,
                title=details.findtext("{*}title"),
                author=details.findtext("{*}creator"),
                date=details.findtext("{*}created"),
            )
        return document
