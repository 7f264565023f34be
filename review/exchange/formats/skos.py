"""A SKOS concept scheme, in Turtle."""

from collections.abc import Iterator, Sequence

from review.exchange.entry import DEPRECATED, PREFERRED, Entry, clean_line
from review.exchange.formats.delivery import Delivery
from review.exchange.picklists import status_text

_PREFIXES = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix dcterms: <http://purl.org/dc/terms/> .
"""


def write(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    """Concepts are named by their ids, relative to wherever the file is published."""
    scheme = f"<> a skos:ConceptScheme ;\n  dcterms:title {_literal(delivery.title)} .\n"
    concepts = (f"<#{entry.identifier}> " + " ;\n  ".join(_properties(entry)) + " .\n" for entry in entries)
    return "\n".join([_PREFIXES, scheme, *concepts]).encode()


def _properties(entry: Entry) -> Iterator[str]:
    yield "a skos:Concept"
    yield "skos:inScheme <>"
    with_preferred = set()
    for term in entry.terms:
        label = "hiddenLabel" if term.usage == DEPRECATED else "altLabel"
        if term.usage == PREFERRED and term.language not in with_preferred:
            label = "prefLabel"
            with_preferred.add(term.language)
        yield f"skos:{label} {_literal(term.text)}@{term.language}"
        if term.context:
            yield f"skos:example {_literal(term.context)}@{term.language}"
    for definition in entry.definitions:
        yield f"skos:definition {_literal(definition.text)}@{definition.language}"
    if entry.subject_field:
        yield f"dcterms:subject {_literal(entry.subject_field)}"
    sources = [*(each.source for each in entry.definitions), *(term.context_source for term in entry.terms)]
    yield from (f"dcterms:source {_literal(source)}" for source in dict.fromkeys(sources) if source)
    yield from (f"skos:note {_literal(line)}" for line in entry.note.splitlines())
    yield f"skos:editorialNote {_literal(status_text(entry))}"


def _literal(text: str) -> str:
    return '"' + clean_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
