"""The values of closed fields, as other tools and people spell them. An unknown value gives nothing."""

import re

from extraction.candidates.forms import fold_for_search
from review.exchange.entry import ADMITTED, APPROVED, DEPRECATED, DRAFT, PREFERRED, UNACCEPTED, Entry

BY_MODEL = ", accepted by the model"
REJECTED = ("rejected", "rechazado")


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {spelling: value for value, words in spellings.items() for spelling in words.split()}


_USAGES = _by_spelling(
    {
        PREFERRED: "preferred preferredterm standardizedterm recommended preferido preferente privilegie bevorzugt",
        ADMITTED: "admitted admittedterm allowed permitted admitido admis erlaubt",
        DEPRECATED: """deprecated deprecatedterm superseded supersededterm obsolete forbidden notrecommended donotuse
            desaconsejado prohibido obsoleto interdit verboten""",
    }
)
_PARTS_OF_SPEECH = _by_spelling(
    {
        "noun": "noun n sustantivo nombre nom substantiv substantivo",
        "verb": "verb v verbo verbe",
        "adjective": "adjective adj adjetivo adjectif adjektiv",
        "adverb": "adverb adv adverbio adverbe",
        "other": "other",
    }
)
_STATUSES = _by_spelling(
    {DRAFT: "draft borrador", APPROVED: "approved validated aprobado", UNACCEPTED: "unaccepted notaccepted"}
)
_ANSWERS = dict.fromkeys(["true", "yes", "y", "x", "1", "si", "oui", "ja", "sim"], True) | dict.fromkeys(
    ["false", "no", "n", "0", "non", "nein", "nee", "nao"], False
)


def answer(text: str) -> bool | None:
    return _ANSWERS.get(fold_for_search(text))


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", fold_for_search(text))


def usage(text: str) -> str:
    return _USAGES.get(_letters(text).removesuffix("admnsts"), "")


def part_of_speech(text: str) -> str:
    return _PARTS_OF_SPEECH.get(_letters(text), "")


def status_text(entry: Entry) -> str:
    return entry.status + (BY_MODEL if entry.by_model else "")


def entry_status(text: str) -> tuple[str, bool] | None:
    """The status and the model's mark in a `status_text`."""
    status = _STATUSES.get(_letters(text.removesuffix(BY_MODEL)))
    return (status, text.endswith(BY_MODEL)) if status else None
