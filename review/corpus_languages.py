"""The languages that a corpus can be in, named in the language of the interface."""

from django.utils.translation import get_language

from extraction.languages import available_languages
from review.exchange.language_tags import language_name, language_names


def corpus_language_name(code: str) -> str:
    """A language that was added under a code of its own keeps the name that it was given."""
    if code in language_names(get_language()):
        return language_name(code, get_language())
    return available_languages().get(code, code)


def corpus_language_choices() -> list[tuple[str, str]]:
    return sorted(((code, corpus_language_name(code)) for code in available_languages()), key=lambda pair: pair[1])
