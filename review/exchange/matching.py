"""Which entries of a list a termbase already has."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

from extraction.candidates.forms import fold
from review.exchange.combining import combine
from review.exchange.entry import Entry, base_language

# Other tools number their entries from 1 in every file, so only such an id is proof by itself.
_RANDOM_IDENTIFIER = re.compile(r"c[0-9a-f]{12}")
# Bounds the work where thousands of entries share one term, such as a dash for "no translation".
_MOST_HOMONYMS = 50

Key = tuple[str, Hashable]


def without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    """Rows with the same terms are one entry, unless an id, a definition or a subject field tells them apart."""
    distinct: dict[Hashable, Entry] = {}
    for entry in entries:
        terms = frozenset((term.language, fold(term.text)) for term in entry.terms)
        key = (entry.identifier, terms, entry.subject_field, tuple(each.text for each in entry.definitions))
        distinct[key] = combine(distinct[key], entry) if key in distinct else entry
    return list(distinct.values())


def match_entries(
    incoming: Sequence[Entry], held: Mapping[int, Entry], variants: Mapping[Key, Hashable]
) -> dict[int, int]:
    """The concept of each incoming entry that has one, by the entry's position.

    `variants` gives one value to the (language, folded term) pairs that are forms of one term. The surest kind of
    match goes first, and a concept takes one entry, so that the homonyms of a list stay apart.
    """

    def keys(entry: Entry) -> set[Key]:
        exact = ((base_language(term.language), fold(term.text)) for term in entry.terms)
        return {(key[0], variants.get(key, key[1])) for key in exact}

    held_keys = {pk: keys(entry) for pk, entry in held.items()}
    by_identifier = {entry.identifier: pk for pk, entry in held.items()}
    by_key = defaultdict(list)
    for pk, entry_keys in held_keys.items():
        for key in entry_keys:
            by_key[key].append(pk)

    def sharing_a_term(entry: Entry) -> list[int]:
        return sorted({pk for key in keys(entry) for pk in by_key.get(key, [])[:_MOST_HOMONYMS]})

    def same_identifier(entry: Entry) -> Iterator[int]:
        pk = by_identifier.get(entry.identifier)
        if pk is not None and (_RANDOM_IDENTIFIER.fullmatch(entry.identifier) or keys(entry) & held_keys[pk]):
            yield pk

    def holding_it_all(entry: Entry) -> Iterator[int]:
        return (pk for pk in sharing_a_term(entry) if combine(held[pk], entry) == held[pk])

    def compatible(entry: Entry) -> Iterator[int]:
        for pk in sharing_a_term(entry):
            fields = {entry.subject_field.lower(), held[pk].subject_field.lower()} - {""}
            if len(fields) < 2 and _agree_in_shared_languages(keys(entry), held_keys[pk]):
                yield pk

    matches: dict[int, int] = {}
    taken: set[int] = set()
    rules: list[Callable[[Entry], Iterator[int]]] = [same_identifier, holding_it_all, compatible]
    for rule in rules:
        for position, entry in enumerate(incoming):
            # Two lines of a plain list may well be the synonyms of one entry.
            shares = rule is holding_it_all and not entry.identifier
            free = (pk for pk in rule(entry) if shares or pk not in taken) if position not in matches else iter(())
            if (concept := next(free, None)) is not None:
                matches[position] = concept
                taken.add(concept)
    return matches


def _agree_in_shared_languages(first: set[Key], second: set[Key]) -> bool:
    """`bank, banco` and `bank, orilla` are two concepts."""
    shared = {language for language, _ in first} & {language for language, _ in second}
    return shared == {language for language, _ in first & second}
