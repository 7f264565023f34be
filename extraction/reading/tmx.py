"""Translation memories."""

from collections.abc import Iterator

from extraction.reading.bilingual import Unit, compose_units, segment_text
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.safe_xml import XML_LANG, local_name, stream_xml


def read(file: SourceFile, language: str | None) -> Document:
    return compose_units(file.name, _units(file.data), language)


def _units(data: bytes) -> Iterator[Unit]:
    source_language = ""
    for element in stream_xml(data, "header", "tu"):
        if local_name(element) == "header":
            source_language = element.get("srclang", "").lower()
            continue
        unit = [
            (variant.get(XML_LANG) or variant.get("lang", ""), segment_text(next(variant.iter("{*}seg"), None)))
            for variant in element.iterchildren("{*}tuv")
        ]
        unit.sort(key=lambda side: side[0].lower() != source_language)
        yield unit
