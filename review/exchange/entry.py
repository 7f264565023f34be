"""A termbase entry as plain values: what every format reads and writes, and what the history keeps."""

import re
import secrets
import unicodedata
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from extraction.messages import translatable
from extraction.reading.characters import TERMINAL_COLOUR

PREFERRED, ADMITTED, DEPRECATED = "preferred", "admitted", "deprecated"
DRAFT, APPROVED, UNACCEPTED = "draft", "approved", "unaccepted"

STATUSES = {DRAFT: translatable("Draft"), APPROVED: translatable("Approved"), UNACCEPTED: translatable("Not accepted")}
USAGES = {
    PREFERRED: translatable("Preferred"),
    ADMITTED: translatable("Admitted"),
    DEPRECATED: translatable("Deprecated"),
}
# These three are TBX-Basic's pick lists.
KINDS = {
    "fullForm": translatable("Full form"),
    "acronym": translatable("Acronym"),
    "abbreviation": translatable("Abbreviation"),
    "shortForm": translatable("Short form"),
    "variant": translatable("Variant"),
    "phrase": translatable("Phrase"),
}
PARTS_OF_SPEECH = {
    "noun": translatable("Noun"),
    "verb": translatable("Verb"),
    "adjective": translatable("Adjective"),
    "adverb": translatable("Adverb"),
    "other": translatable("Other"),
}
GENDERS = {
    "masculine": translatable("Masculine"),
    "feminine": translatable("Feminine"),
    "neuter": translatable("Neuter"),
    "other": translatable("Other"),
}

LONGEST_TERM = 300
# Valid as an XML id, in a URL and in an IRI.
IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,79}")

_INVISIBLE = re.compile("[\u00ad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def clean_line(text: str) -> str:
    """One line that every format can hold: composed, singly spaced, without control characters."""
    if not text.isprintable():
        text = _CONTROL.sub(" ", _INVISIBLE.sub("", TERMINAL_COLOUR.sub("", text)))
    return " ".join(unicodedata.normalize("NFC", text).split())


def join_notes(*notes: str) -> str:
    """The clean lines of the notes, each once."""
    lines = (clean_line(line) for note in notes for line in re.split("[\r\n]", note))
    return "\n".join(dict.fromkeys(line for line in lines if line))


def base_language(tag: str) -> str:
    return tag.partition("-")[0]


def same_language(first: str, second: str) -> bool:
    """`en` is the same as `en-GB` and as `en-US`; those two differ."""
    return first == second or first.startswith(f"{second}-") or second.startswith(f"{first}-")


def new_identifier() -> str:
    """Random, so that entries from different installations don't collide."""
    return f"c{secrets.token_hex(6)}"


@dataclass(slots=True)
class Designation:
    """A term as an entry holds it. Readers leave `usage` empty where a file doesn't give it."""

    language: str
    text: str
    usage: str = ""
    kind: str = ""
    part_of_speech: str = ""
    gender: str = ""
    context: str = ""
    context_source: str = ""
    note: str = ""


@dataclass(slots=True)
class Definition:
    language: str
    text: str
    source: str = ""


@dataclass(slots=True)
class Entry:
    """One concept: its terms, and at most one definition in each language."""

    terms: list[Designation]
    definitions: list[Definition] = field(default_factory=list)
    subject_field: str = ""
    note: str = ""
    status: str = DRAFT
    by_model: bool = False
    identifier: str = ""

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(term.language for term in self.terms))

    @property
    def texts(self) -> list[Designation | Definition]:
        """All that is in a language."""
        return [*self.terms, *self.definitions]

    def terms_in(self, language: str) -> list[Designation]:
        """Preferred terms first, deprecated ones last."""
        terms = [term for term in self.terms if same_language(term.language, language)]
        return sorted(terms, key=lambda term: (term.usage == DEPRECATED, term.usage != PREFERRED))

    def usable_terms_in(self, language: str) -> list[Designation]:
        return [term for term in self.terms_in(language) if term.usage != DEPRECATED]

    def definition_in(self, language: str) -> Definition | None:
        return next((each for each in self.definitions if same_language(each.language, language)), None)

    def headword(self, language: str) -> Designation:
        return (self.terms_in(language) or self.terms)[0]

    def settle(self) -> "Entry":
        """Put the entry in its one stored order, and give each term a usage: a language's first is preferred."""
        with_preferred = {term.language for term in self.terms if term.usage == PREFERRED}
        for term in self.terms:
            if not term.usage:
                term.usage = ADMITTED if term.language in with_preferred else PREFERRED
                with_preferred.add(term.language)
        self.terms.sort(key=lambda term: (term.language, term.usage == DEPRECATED, term.usage != PREFERRED))
        self.definitions.sort(key=lambda definition: definition.language)
        return self

    def copy(self) -> "Entry":
        terms, definitions = [replace(term) for term in self.terms], [replace(each) for each in self.definitions]
        return replace(self, terms=terms, definitions=definitions)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Entry":
        terms = [Designation(**term) for term in stored["terms"]]
        definitions = [Definition(**definition) for definition in stored["definitions"]]
        return cls(**{**stored, "terms": terms, "definitions": definitions})
