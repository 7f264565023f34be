"""XLIFF 1.2 and 2, and the dialects of translation tools."""

from collections.abc import Iterator

from extraction.reading.bilingual import Unit, compose_units, segment_text
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.safe_xml import XML_LANG, Element, stream_xml


def read(file: SourceFile, language: str | None) -> Document:
    return compose_units(file.name, _units(file.data), language)


def _units(data: bytes) -> Iterator[Unit]:
    for unit in stream_xml(data, "trans-unit", "unit"):
        source_language = _inherited(unit, "source-language", "srcLang")
        target_language = _inherited(unit, "target-language", "trgLang")
        for source, target in _pairs(unit):
            yield [_side(source, source_language), *([] if target is None else [_side(target, target_language)])]


def _inherited(unit: Element, *attributes: str) -> str:
    return next((value for above in unit.iterancestors() for name in attributes if (value := above.get(name))), "")


def _side(segment: Element, language: str) -> tuple[str, str]:
    return segment.get(XML_LANG, language), segment_text(segment)


def _pairs(unit: Element) -> Iterator[tuple[Element, Element | None]]:
    """Sources with their targets, sentence by sentence where the unit is segmented."""
    if sentences := unit.findall("{*}seg-source//{*}mrk[@mtype='seg']"):
        targets = {mark.get("mid"): mark for mark in unit.iterfind("{*}target//{*}mrk[@mtype='seg']")}
        yield from ((sentence, targets.get(sentence.get("mid"))) for sentence in sentences)
        return
    for holder in [unit, *unit.iterchildren("{*}segment")]:
        if (source := holder.find("{*}source")) is not None:
            yield source, holder.find("{*}target")
