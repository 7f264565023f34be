"""Entries arranged for templates."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import get_language, gettext

from review.exchange.entry import (
    GENDERS,
    KINDS,
    PARTS_OF_SPEECH,
    USAGES,
    Definition,
    Designation,
    Entry,
    same_language,
)
from review.exchange.language_tags import language_name
from review.models.projects import Project
from review.models.termbase import Concept
from review.termbase.store import load_entries


class ShownTerm(NamedTuple):
    term: Designation
    position: int

    @property
    def usage(self) -> str:
        return gettext(USAGES[self.term.usage])

    @property
    def traits(self) -> str:
        term = self.term
        labels = (PARTS_OF_SPEECH.get(term.part_of_speech), GENDERS.get(term.gender), KINDS.get(term.kind))
        return ", ".join(gettext(label).lower() for label in labels if label)


class Section(NamedTuple):
    language: str
    name: str
    terms: list[ShownTerm]
    definition: Definition | None


@dataclass
class ShownEntry:
    concept: Concept
    entry: Entry
    language: str

    @property
    def headword(self) -> Designation:
        return self.entry.headword(self.language)

    @property
    def is_foreign(self) -> bool:
        """It has no term in the project's language."""
        return not same_language(self.headword.language, self.language)

    @property
    def synonyms(self) -> list[Designation]:
        return self.entry.terms_in(self.headword.language)[1:]

    @property
    def equivalents(self) -> list[Designation]:
        return [term for term in self.entry.terms if not same_language(term.language, self.headword.language)]

    @property
    def definition(self) -> Definition | None:
        return self.entry.definition_in(self.headword.language)

    @property
    def sections(self) -> list[Section]:
        """The project's language first."""
        definitions = {definition.language: definition for definition in self.entry.definitions}
        terms = [ShownTerm(term, position) for position, term in enumerate(self.entry.terms)]
        return [
            Section(
                language,
                language_name(language, get_language()),
                [shown for shown in terms if shown.term.language == language],
                definitions.get(language),
            )
            for language in sorted(
                {*self.entry.languages, *definitions}, key=lambda each: (not same_language(each, self.language), each)
            )
        ]


def show_entries(project: Project, concepts: Iterable[Concept]) -> list[ShownEntry]:
    """The concepts were read first, so a version shown is never newer than the content beside it."""
    concepts = list(concepts)
    entries = load_entries(Concept.objects.filter(pk__in=[concept.pk for concept in concepts]))
    return [ShownEntry(concept, entries[concept.pk], project.language) for concept in concepts if concept.pk in entries]
