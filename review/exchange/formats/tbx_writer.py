"""Writes TBX v2 and TBX-Basic v3. Both use TBX-Basic's data categories only, and hold all that an entry does."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from review.exchange.entry import DRAFT, Designation, Entry, clean_line
from review.exchange.formats.delivery import Delivery
from review.exchange.picklists import status_text

# TBX-Basic has no field for an entry's status. It goes in a note, which its id sets apart from users' notes.
STATUS_ID = ".status"
STATUS_LABEL = "Status: "


class _Version(NamedTuple):
    doctype: str
    root: str
    attributes: str
    encoding_description: str
    entry: str
    language: str
    term: str


_V2 = _Version(
    '<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n',
    "martif",
    'type="TBX"',
    '<encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc>',
    "termEntry",
    "langSet",
    "tig",
)
_V3 = _Version(
    "",
    "tbx",
    'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"',
    "",
    "conceptEntry",
    "langSec",
    "termSec",
)


def write_v2(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    return "\n".join(_document(entries, delivery, _V2)).encode()


def write_v3(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    return "\n".join(_document(entries, delivery, _V3)).encode()


def _document(entries: Sequence[Entry], delivery: Delivery, version: _Version) -> Iterator[str]:
    root = version.root
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'{version.doctype}<{root} {version.attributes} xml:lang="{escape(delivery.source)}">'
    yield f"<{root}Header><fileDesc><titleStmt>{_element('title', delivery.title)}</titleStmt>"
    yield f"<sourceDesc><p>Termsite</p></sourceDesc></fileDesc>{version.encoding_description}</{root}Header>"
    yield "<text><body>"
    for entry in entries:
        yield from _entry(entry, delivery.source, version)
    yield f"</body></text>\n</{root}>\n"


def _entry(entry: Entry, source: str, version: _Version) -> Iterator[str]:
    yield f'<{version.entry} id="{entry.identifier}">'
    if entry.subject_field:
        yield "  " + _element("descrip", entry.subject_field, 'type="subjectField"')
    languages = sorted(entry.languages, key=lambda language: not language.startswith(source))
    for each in entry.definitions:
        # A language section needs a term.
        if each.language not in languages:
            yield "  " + _sourced(each.text, each.source, f'type="definition" xml:lang="{escape(each.language)}"')
    yield from (f"  {_element('note', line)}" for line in entry.note.splitlines())
    if entry.status != DRAFT or entry.by_model:
        yield "  " + _element("note", STATUS_LABEL + status_text(entry), f'id="{entry.identifier}{STATUS_ID}"')
    for language in languages:
        yield f'  <{version.language} xml:lang="{escape(language)}">'
        for each in entry.definitions:
            if each.language == language:
                yield "    " + _sourced(each.text, each.source, 'type="definition"')
        for term in entry.terms:
            if term.language == language:
                yield f"    <{version.term}>{''.join(_term(term))}</{version.term}>"
        yield f"  </{version.language}>"
    yield f"</{version.entry}>"


def _term(term: Designation) -> Iterator[str]:
    yield _element("term", term.text)
    categories = {
        "partOfSpeech": term.part_of_speech,
        "termType": term.kind,
        "grammaticalGender": term.gender,
        "administrativeStatus": f"{term.usage}Term-admn-sts",
    }
    yield from (f'<termNote type="{name}">{value}</termNote>' for name, value in categories.items() if value)
    if term.context:
        yield _sourced(term.context, term.context_source, 'type="context"')
    yield from (_element("note", line) for line in term.note.splitlines())


def _sourced(text: str, source: str, attributes: str) -> str:
    description = _element("descrip", text, attributes)
    if not source:
        return description
    return "<descripGrp>" + description + _element("admin", source, 'type="source"') + "</descripGrp>"


def _element(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes and ' '}{attributes}>{escape(clean_line(text), quote=False)}</{name}>"
