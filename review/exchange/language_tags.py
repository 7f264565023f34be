"""Languages as files and people write them (`EN`, `en_gb`, `eng`, `Inglés`, `English (UK)`), and as BCP 47 tags."""

import re
from functools import cache, lru_cache

from extraction.candidates.forms import fold_for_search

# The languages in which a file may name its languages.
_NAMING_LANGUAGES = ("en", "es", "fr", "de", "nl", "pt")
_TAG = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,8}){0,3}")


@cache
def language_names(locale: str) -> dict[str, str]:
    from babel import Locale

    return {code.replace("_", "-"): name for code, name in Locale.parse(locale, sep="-").languages.items()}


def language_name(tag: str, locale: str = "en") -> str:
    base, _, region = tag.partition("-")
    name = language_names(locale).get(base, base)
    return name[:1].upper() + name[1:] + (f" ({region})" if region else "")


@cache
def _tags_by_name() -> dict[str, str]:
    from babel import Locale

    tags = {fold_for_search(name): tag for locale in _NAMING_LANGUAGES for tag, name in language_names(locale).items()}
    for tag in (*_NAMING_LANGUAGES, "it", "ca", "pl", "sv", "da", "fi", "cs", "ro", "hu", "tr", "ru", "zh", "ja"):
        tags[fold_for_search(Locale(tag).languages[tag])] = tag
    return tags | {"castellano": "es", "holandes": "nl"}


@cache
def _regions_by_name() -> dict[str, str]:
    from babel import Locale

    regions = {str(code): name for code, name in Locale("en").territories.items()}
    return {fold_for_search(name): code for code, name in regions.items()} | {code.lower(): code for code in regions}


def tag_of_name(text: str) -> str:
    """The tag of `Spanish`, `Spanish (Mexico)` or memoQ's `Spanish_Mexico`, or nothing."""
    bracketed = text if "(" in text else text.replace("_", "(", 1).replace("_", " ")
    name, _, region = fold_for_search(bracketed).removesuffix(")").partition("(")
    tag = _tags_by_name().get(name.strip(), "")
    if not tag or not region:
        return tag
    if (code := tag_of_code(region)).partition("-")[0] == tag:
        return code
    region = "GB" if region == "uk" else _regions_by_name().get(region, "")
    return f"{tag}-{region}" if region else ""


@lru_cache(maxsize=1024)
def tag_of_code(text: str) -> str:
    """The standard spelling of a language code, or nothing."""
    import langcodes

    code = text.strip().lower()
    if not (_TAG.fullmatch(code) and langcodes.tag_is_valid(code)):
        return ""
    tag = langcodes.standardize_tag(code)
    return "" if tag == "und" else tag


def parse_language(text: str) -> str:
    return tag_of_code(text) or tag_of_name(text)


def language_choices(first: list[str], locale: str) -> list[tuple[str, str]]:
    """Tags with their names: the given ones, then every language that has a two-letter code."""
    common = (tag for tag in language_names(locale) if len(tag) == 2 and tag_of_code(tag) == tag)
    others = sorted(common, key=lambda tag: fold_for_search(language_name(tag, locale)))
    return [(tag, language_name(tag, locale)) for tag in dict.fromkeys([*filter(None, first), *others])]
