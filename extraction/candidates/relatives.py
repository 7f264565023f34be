"""Other candidates that bear on one: longer and shorter ones, and those that may name the same concept."""

from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import polars as pl

from extraction.candidates.acronyms import acronym_pairs
from extraction.candidates.grammar import load_grammar
from extraction.candidates.lexicon import SHORTEST_HALF, Lexicon
from extraction.run import Run


class Suggestion(NamedTuple):
    row: int
    kind: Literal["acronym", "long form", "paraphrase"]  # What that row is to the one asked about.


class Relatives(NamedTuple):
    """Rows, the commonest first."""

    longer: list[int]
    shorter: list[int]
    suggested: list[Suggestion]


def relatives(run: Run, row: int) -> Relatives:
    longer, shorter = run.nesting["longer"].to_numpy(), run.nesting["shorter"].to_numpy()
    pairs = acronym_pairs(run, row)
    return Relatives(
        longer[shorter == row].tolist(),
        shorter[longer == row].tolist(),
        [
            *(Suggestion(acronym, "acronym") for acronym, long_form in pairs if long_form == row),
            *(Suggestion(long_form, "long form") for acronym, long_form in pairs if acronym == row),
            *(Suggestion(other, "paraphrase") for other in _paraphrases(run, row)),
        ],
    )


def _paraphrases(run: Run, row: int) -> list[int]:
    """The rows with this one's head and dependent: "speed of the rotor", "speed of rotor" and "rotor speed"."""
    grammar = load_grammar(run.corpus.language)
    genitives, articles = _link_keys(run.lexicon)
    token, length = run.table["token"][row], run.table["length"][row]
    stems = " ".join(run.words["stems"][int(word)] for word in run.corpus.words[token : token + length]).split()
    linked = [
        ("".join(stems[:cut]), "".join(stems[cut + 1 + (stems[cut + 1] in articles) :]))
        for cut in range(1, len(stems) - 1)
        if stems[cut] in genitives
    ]
    # A genitive whose base form is not attested keeps its ending, which is also a joint: "des Blatts".
    keys = [
        head + "".join(link) + dependent + ending
        for head, dependent in linked or _halves("".join(stems), grammar.head_first, grammar.compound_joints)
        for link in product(genitives, ["", *articles])
        for ending in grammar.compound_joints
    ]
    compounds = [
        head + joint + dependent if grammar.head_first else dependent.removesuffix(ending) + joint + head
        for (head, dependent), joint, ending in product(linked, grammar.compound_joints, grammar.compound_joints)
    ]
    found = run.rows_of_keys(pl.Series(keys + compounds, dtype=pl.String)).tolist()
    # Keys have no spaces: "fun da ção" must not find "fundação".
    phrases = [other for other in found[: len(keys)] if run.table["length"][other] > 2]
    return sorted({*phrases, *found[len(keys) :]} - {row, -1})


def _halves(key: str, head_first: bool, joints: list[str]) -> list[tuple[str, str]]:
    """Every way to read a compound as a head and a dependent. It may be written as one word."""
    cuts = range(SHORTEST_HALF, len(key) - SHORTEST_HALF + 1)
    halves = [(key[:cut].removesuffix(joint), key[cut:]) for cut in cuts for joint in joints]
    return halves if head_first else [(second, first) for first, second in halves]


@lru_cache(maxsize=8)
def _link_keys(lexicon: Lexicon) -> tuple[list[str], list[str]]:
    grammar = load_grammar(lexicon.language)
    keys = lexicon.keys(pl.Series(grammar.genitives + grammar.articles, dtype=pl.String)).to_list()
    return keys[: len(grammar.genitives)], keys[len(grammar.genitives) :]
