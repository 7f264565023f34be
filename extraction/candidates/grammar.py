"""What grouping needs to know of a language, from the grammar.toml in its folder. Every entry is optional."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import polars as pl

from extraction.languages import Language, mistake_in

NOUNS = ("NOUN", "PROPN")
FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class Inflection(NamedTuple):
    """Endings of these word classes: a regular expression for a word's end, and the base form's end."""

    classes: list[str]
    endings: list[list[str]]
    # How much of the time the word, and its base, must be tagged with one of the classes.
    word_share: float = 0.5
    base_share: float = 0.15
    # Leaves alone a word that the dictionary has as a noun of its own, with a capital: "Kohle" is no form of "Kohl".
    spares_listed_nouns: bool = False


@dataclass(frozen=True)
class Grammar:
    head_first: bool = False
    auxiliaries: list[str] = field(default_factory=list)  # Where the tags don't tell them from other verbs.
    spellings: list[list[str]] = field(default_factory=list)
    inflections: list[Inflection] = field(default_factory=list)
    # Matches the verb forms that keep rows of their own, as adjectives would. Without it, every verb form does.
    participle: str | None = None
    numbered: list[str] = field(default_factory=list)  # The number after one of these is a reference or a date.
    oblique: str | None = None  # Matches a phrase that is in no case to be cited in.
    genitives: list[str] = field(default_factory=list)  # "of"
    articles: list[str] = field(default_factory=list)
    compound_joints: list[str] = field(default_factory=lambda: [""])  # What may stand between a compound's halves.
    # Regular expressions for the words just before or after a term that is being defined.
    defines_before: str | None = None
    defines_after: str | None = None
    copula: str | None = None  # "is a": it defines only a sentence's subject.


@cache
def load_grammar(language: Language) -> Grammar:
    path = language.folder / "grammar.toml"
    try:
        entries = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        inflections = [Inflection(**entry) for entry in entries.pop("inflections", [])]
        grammar = Grammar(**entries, inflections=inflections)
        for expression in _expressions(grammar):
            pl.Series([""]).str.contains(expression)
    except (ValueError, TypeError, pl.exceptions.ComputeError) as error:
        raise mistake_in(path, error) from error
    return grammar


def _expressions(grammar: Grammar) -> list[str]:
    pairs = [*grammar.spellings, *(pair for inflection in grammar.inflections for pair in inflection.endings)]
    single = [grammar.participle, grammar.oblique, grammar.defines_before, grammar.defines_after, grammar.copula]
    return [*(expression for expression, _ in pairs), *filter(None, single)]
