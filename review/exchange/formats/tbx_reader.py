"""Reads TBX v2 and v3, in any dialect and either style. A data category that has no field here becomes a note."""

from collections.abc import Iterator
from typing import NamedTuple

from extraction.messages import InputError, Message
from extraction.reading.safe_xml import XML_LANG, Element, local_name, parse_xml
from review.exchange import picklists
from review.exchange.entry import GENDERS, KINDS, Definition, Designation, Entry, clean_line, join_notes, same_language
from review.exchange.formats.tbx_writer import STATUS_ID, STATUS_LABEL

_LANGUAGE_SECTIONS = ("langSet", "langSec", "LangSet")
_TERM_SECTIONS = ("tig", "ntig", "termSec")
_NOT_DATA = (*_LANGUAGE_SECTIONS, *_TERM_SECTIONS, "term", "transacGrp", "termCompList", "termCompSec")
_USAGE_CATEGORIES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "termStatus", "status")


class _Datum(NamedTuple):
    category: str
    text: str
    source: str
    element: Element

    @property
    def as_note(self) -> str:
        label = "" if self.category == "note" else f"{self.category}: "
        return label + self.text + (f" ({self.source})" if self.source else "")


def read_tbx(data: bytes) -> tuple[list[Entry], list[Message]]:
    """The entries, with their languages as the file spells them, and a line for each entry passed over."""
    root = parse_xml(data)
    if local_name(root).lower() not in ("martif", "tbx"):
        raise InputError(Message("The file is XML but not TBX: it starts with <%(root)s>.", root=local_name(root)))
    entries, skipped = [], []
    for element in root.iter("{*}termEntry", "{*}conceptEntry"):
        entry = _read_entry(element, root.get(XML_LANG, ""))
        if entry.terms:
            entries.append(entry)
        else:
            skipped.append(Message("The entry at line %(line)s has no term.", line=element.sourceline or 0))
    return entries, skipped


def _read_entry(element: Element, working_language: str) -> Entry:
    entry = Entry([], identifier=element.get("id", ""))
    notes = []
    for section in _children(element, _LANGUAGE_SECTIONS):
        language = section.get(XML_LANG) or section.get("lang", "")
        notes += [f"[{language}] {each.as_note}" for each in _data(section) if not _define(entry, language, each)]
        for term_section in _children(section, _TERM_SECTIONS):
            entry.terms += _read_terms(term_section, language, entry)
    languages = entry.languages or [working_language]
    main = next((each for each in languages if same_language(each.lower(), working_language.lower())), languages[0])
    own_notes = []
    for datum in _data(element):
        status = datum.element.get("id", "").endswith(STATUS_ID)
        if status and (value := picklists.entry_status(datum.text.removeprefix(STATUS_LABEL))):
            entry.status, entry.by_model = value
        elif datum.category == "subjectField" and not entry.subject_field:
            entry.subject_field = datum.text
        elif not _define(entry, datum.element.get(XML_LANG, main), datum):
            own_notes.append(datum.as_note)
    entry.note = join_notes(*own_notes, *notes)
    return entry


def _read_terms(section: Element, language: str, entry: Entry) -> list[Designation]:
    terms = [Designation(language, text) for element in section.iter("{*}term") if (text := _text(element))]
    for term in terms[:1]:
        spare = [each for each in _data(section) if not (_describe(term, each) or _define(entry, language, each))]
        term.note = join_notes(*(each.as_note for each in spare))
    return terms


def _describe(term: Designation, datum: _Datum) -> bool:
    if datum.category == "context" and not term.context:
        term.context, term.context_source = datum.text, datum.source
    elif datum.category in _USAGE_CATEGORIES and (usage := picklists.usage(datum.text)):
        term.usage = usage
    elif datum.category == "partOfSpeech" and (part_of_speech := picklists.part_of_speech(datum.text)):
        term.part_of_speech = part_of_speech
    elif datum.category == "termType" and datum.text in KINDS:
        term.kind = datum.text
    elif datum.category == "grammaticalGender" and datum.text in GENDERS:
        term.gender = datum.text
    else:
        return False
    return True


def _define(entry: Entry, language: str, datum: _Datum) -> bool:
    if datum.category != "definition" or any(each.language == language for each in entry.definitions):
        return False
    entry.definitions.append(Definition(language, datum.text, datum.source))
    return True


def _children(parent: Element, names: tuple[str, ...]) -> list[Element]:
    return [child for child in parent if local_name(child) in names]


def _data(parent: Element) -> Iterator[_Datum]:
    """The data categories of one level. A source that is grouped with a description belongs to it."""
    for element in parent:
        name = local_name(element)
        if name in _NOT_DATA:
            continue
        if name.endswith("Grp"):
            group = list(_data(element))
            source = next((each for each in group[1:] if each.category == "source"), None)
            if source and name == "descripGrp":
                group.remove(source)
                group[0] = group[0]._replace(source=source.text)
            yield from group
        elif text := clean_line(f"{_text(element)} {element.get('target', '') if name == 'xref' else ''}"):
            yield _Datum(element.get("type") or name, text, "", element)


def _text(element: Element) -> str:
    return clean_line("".join(map(str, element.itertext())) if len(element) else element.text or "")
