"""How a term list is read, and what reading it gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from extraction.messages import Message, translatable
from review.exchange.entry import Entry

ROLES = {
    "term": translatable("Term"),
    "admitted": translatable("Synonym"),
    "acronym": translatable("Acronym"),
    "deprecated": translatable("Deprecated term"),
    "definition": translatable("Definition"),
    "definition_source": translatable("Source of the definition"),
    "context": translatable("Context"),
    "context_source": translatable("Source of the context"),
    "part_of_speech": translatable("Part of speech"),
    "status": translatable("Status"),
    "forbidden": translatable("Deprecated? (yes or no)"),
    "subject_field": translatable("Subject field"),
    "note": translatable("Note"),
    "language": translatable("Language of the row"),
    "identifier": translatable("Entry id"),
    "ignored": translatable("Leave out"),
}
TERM_ROLES = ("term", "admitted", "acronym", "deprecated")
# These speak of the whole row, unless a table has one for each language.
STATUS_ROLES = ("status", "forbidden")
ROLES_WITH_LANGUAGE = (*TERM_ROLES, "definition", "definition_source", "context", "context_source", "part_of_speech")

SEPARATORS = {
    "tab": translatable("Tab"),
    "semicolon": translatable("Semicolon"),
    "comma": translatable("Comma"),
    "bar": translatable("Vertical bar"),
    "dash": translatable("A dash, a colon or an equals sign"),
    "none": translatable("None: a term a line"),
    "index": translatable("Book index: terms with page numbers"),
}


class Column(NamedTuple):
    role: str
    language: str = ""


@dataclass(frozen=True)
class Layout:
    """What is left unset is worked out from the file. In a TBX file, each language counts as a column."""

    sheet: str = ""
    separator: str = ""
    header_row: int | None = None  # Counted from 1; 0 where there is none.
    columns: tuple[Column, ...] = ()

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Layout":
        return cls(**{**stored, "columns": tuple(Column(*column) for column in stored.get("columns", ()))})


@dataclass
class TermList:
    layout: Layout
    headings: list[str]
    sample: list[list[str]]
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Message] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)

    def texts_in(self, language: str) -> list[str]:
        return list(dict.fromkeys(term.text for entry in self.entries for term in entry.terms_in(language)))


SAMPLE_ROWS = 8
