"""An entry's history in words: what each change added and took away."""

from typing import NamedTuple

from django.utils.translation import get_language, gettext

from review.exchange.entry import GENDERS, KINDS, PARTS_OF_SPEECH, STATUSES, USAGES, Entry
from review.exchange.language_tags import language_name
from review.models.termbase import Concept, Revision


class Difference(NamedTuple):
    label: str
    before: str
    after: str


class Step(NamedTuple):
    revision: Revision
    differences: list[Difference]
    can_restore: bool


def history(concept: Concept, entry: Entry) -> list[Step]:
    """Newest first. A merge brings in the other entry's revisions, each of which is compared within its own line."""
    latest = {concept.identifier: entry}
    steps = []
    for revision in concept.revisions.order_by("-pk"):
        before = Entry.from_json(revision.before)
        after = latest.get(before.identifier)
        changes = differences(before, after) if after else []
        in_content = any(change.label != gettext("Status") for change in changes)
        steps.append(Step(revision, changes, in_content and before.identifier == concept.identifier))
        latest[before.identifier] = before
    return steps


def differences(before: Entry, after: Entry) -> list[Difference]:
    old, new = _facts(before), _facts(after)
    changed = [key for key in old | new if old.get(key, "") != new.get(key, "")]
    return [Difference(key[0], old.get(key, ""), new.get(key, "")) for key in changed]


def _facts(entry: Entry) -> dict[tuple[str, ...], str]:
    """By a key whose first part is the label."""
    status = gettext(STATUSES[entry.status]) + (", " + gettext("accepted by the model") if entry.by_model else "")
    facts: dict[tuple[str, ...], str] = {
        (gettext("Status"),): status,
        (gettext("Subject field"),): entry.subject_field,
        (gettext("Note"),): entry.note,
    }
    for term in entry.terms:
        labels = [USAGES[term.usage], KINDS.get(term.kind), PARTS_OF_SPEECH.get(term.part_of_speech)]
        traits = ", ".join(gettext(label).lower() for label in [*labels, GENDERS.get(term.gender)] if label)
        key = (term.language, term.text)
        facts[language_name(term.language, get_language()), *key] = f"{term.text} ({traits})"
        facts[gettext("Context of “%(term)s”") % {"term": term.text}, *key] = _sourced(
            term.context, term.context_source
        )
        facts[gettext("Note on “%(term)s”") % {"term": term.text}, *key] = term.note
    for definition in entry.definitions:
        label = gettext("Definition") + f" ({definition.language})"
        facts[label,] = _sourced(definition.text, definition.source)
    return facts


def _sourced(text: str, source: str) -> str:
    return f"{text} ({source})" if source else text
