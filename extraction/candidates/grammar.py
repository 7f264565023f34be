"""What grouping needs to know of a language, from the grammar.toml in its folder. Every entry is optional."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from extraction.languages import Language

NOUNS = ("NOUN", "PROPN")
FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class Inflection(NamedTuple):
    """Endings of these word classes: a regular expression for a word's end, and the base form's end."""

    classes: list[str]
    endings: list[list[str]]


@dataclass(frozen=True)
class Grammar:
    head_first: bool = False
    spellings: list[list[str]] = field(default_factory=list)
    inflections: list[Inflection] = field(default_factory=list)
    oblique: str | None = None  # Matches a phrase that is in no case to be cited in.
    links: list[str] = field(default_factory=list)  # "of" and the articles, as in "X of the Y".
    defines_before: list[str] = field(default_factory=list)
    defines_after: list[str] = field(default_factory=list)


@cache
def load_grammar(language: Language) -> Grammar:
    path = language.folder / "grammar.toml"
    entries = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return Grammar(**entries | {"inflections": [Inflection(**entry) for entry in entries.get("inflections", [])]})
