from collections.abc import Mapping

from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY, SUPPORTED_LANGUAGES


def lemma_dictionary(language_code: str) -> Mapping[str, str]:
    """simplemma's lemmas by form, loaded once; empty for a language that it lacks."""
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language_code) if language_code in SUPPORTED_LANGUAGES else {}
