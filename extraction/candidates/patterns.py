"""The pattern language, compiled to a position automaton (Glushkov). docs/candidates.md describes it for users."""

import re
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

from extraction.candidates.forms import fold
from extraction.languages import Language
from extraction.messages import InputError, Message, translatable

GENERIC_PATTERNS = Path(__file__).with_name("generic_patterns.txt")
MOST_CHARACTERS = 20_000
MOST_POSITIONS = 2_000
MOST_SPELLINGS = 200
DEEPEST_NESTING = 30
SYMBOL = re.compile(r'#.*|\w*"[^"]*"|\w[\w$]*|\S')
TYPOGRAPHIC_QUOTES = str.maketrans("“”„«»", '"""""')


class WordTest(NamedTuple):
    tags: frozenset[int]
    spelling: str | None  # Folded; * stands for any characters.


@dataclass
class Automaton:
    """Sets of positions are bit masks. Position 0 is the start, and each other one tests a word."""

    tests: list[WordTest] = field(default_factory=lambda: [WordTest(frozenset(), None)])
    follows: list[int] = field(default_factory=lambda: [0])
    finals: dict[int, int] = field(default_factory=dict)  # Where the pattern on each line may end.

    @cached_property
    def final(self) -> int:
        return reduce(or_, self.finals.values(), 0)

    def after(self, positions: int) -> int:
        reachable = 0
        for position in _members(positions):
            reachable |= self.follows[position]
        return reachable

    def link(self, positions: int, successors: int) -> None:
        for position in _members(positions):
            self.follows[position] |= successors


class Fragment(NamedTuple):
    first: int
    last: int
    may_be_empty: bool


def default_patterns(language: Language) -> str:
    own = language.folder / "patterns.txt"
    return (own if own.exists() else GENERIC_PATTERNS).read_text(encoding="utf-8")


def compile_patterns(text: str, language: Language) -> Automaton:
    """Raises InputError, naming the line, where the text is not a list of patterns."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(Message("The patterns are longer than %(most)s characters.", most=MOST_CHARACTERS))
    compiler = _Compiler(language)
    for number, line in enumerate(text.lstrip("\ufeff").translate(TYPOGRAPHIC_QUOTES).splitlines(), start=1):
        compiler.add_line(number, [symbol for symbol in SYMBOL.findall(line) if not symbol.startswith("#")])
    automaton = compiler.automaton
    if not automaton.finals:
        raise InputError(Message("There is no pattern. Write at least one, such as ADJ* NOUN."))
    if len({test.spelling for test in automaton.tests} - {None}) > MOST_SPELLINGS:
        raise InputError(Message("The patterns quote more than %(most)s different words.", most=MOST_SPELLINGS))
    return automaton


def _members(positions: int) -> list[int]:
    members = []
    while positions:
        members.append(positions.bit_length() - 1)
        positions ^= 1 << members[-1]
    return members


class _Compiler:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.automaton = Automaton()
        self.definitions: dict[str, list[str]] = {}
        self.line = 0
        self.depth = 0

    def add_line(self, number: int, symbols: list[str]) -> None:
        self.line = number
        if symbols[1:2] == ["="]:
            self._define(symbols[0], symbols[2:])
        elif symbols:
            pattern = self._whole(symbols)
            self.automaton.link(1, pattern.first)
            self.automaton.finals[number] = pattern.last

    def _define(self, name: str, symbols: list[str]) -> None:
        if name in self.definitions or self._tags_named(name) or not name.isidentifier():
            raise self._error(
                translatable("Line %(line)s: “%(symbol)s” is taken, or can't be a name. Choose another."), name
            )
        # Compiled once on the side, so that a mistake is reported on its own line.
        automaton, self.automaton = self.automaton, Automaton()
        self._whole(symbols)
        self.automaton = automaton
        self.definitions[name] = symbols

    def _whole(self, symbols: list[str]) -> Fragment:
        unread = symbols[::-1]
        fragment = self._choice(unread)
        if unread:
            raise self._error(translatable("Line %(line)s: this “)” closes no bracket."))
        return fragment

    def _choice(self, unread: list[str]) -> Fragment:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise self._error(translatable("Line %(line)s: too many brackets and names stand inside one another."))
        fragment = self._sequence(unread)
        while unread[-1:] == ["|"]:
            unread.pop()
            other = self._sequence(unread)
            fragment = Fragment(
                fragment.first | other.first, fragment.last | other.last, fragment.may_be_empty or other.may_be_empty
            )
        self.depth -= 1
        return fragment

    def _sequence(self, unread: list[str]) -> Fragment:
        first, last, may_be_empty = 0, 0, True
        while unread and unread[-1] not in ("|", ")"):
            following = self._repetition(unread)
            self.automaton.link(last, following.first)
            first |= following.first if may_be_empty else 0
            last = following.last | (last if following.may_be_empty else 0)
            may_be_empty &= following.may_be_empty
        if not first:
            raise self._error(translatable("Line %(line)s: a tag or a word is missing beside “|”, “=” or a bracket."))
        return Fragment(first, last, may_be_empty)

    def _repetition(self, unread: list[str]) -> Fragment:
        fragment = self._item(unread)
        mark = unread.pop() if unread and unread[-1] in ("?", "*", "+") else ""
        if mark in ("*", "+"):
            self.automaton.link(fragment.last, fragment.first)
        return fragment._replace(may_be_empty=fragment.may_be_empty or mark in ("?", "*"))

    def _item(self, unread: list[str]) -> Fragment:
        symbol = unread.pop()
        if symbol == "(":
            fragment = self._choice(unread)
            if not unread:
                raise self._error(translatable("Line %(line)s: a bracket is not closed."))
            unread.pop()
            return fragment
        if symbol in self.definitions:
            return self._whole(self.definitions[symbol])
        position = 1 << len(self.automaton.tests)
        self.automaton.tests.append(self._word_test(symbol))
        self.automaton.follows.append(0)
        if len(self.automaton.tests) > MOST_POSITIONS:
            raise self._error(
                translatable("Line %(line)s: the patterns are too long once their names are spelled out.")
            )
        return Fragment(position, position, False)

    def _word_test(self, symbol: str) -> WordTest:
        if symbol == '"':
            raise self._error(translatable("Line %(line)s: a quotation mark is not closed."))
        if not re.match(r'[\w"]', symbol):
            raise self._error(translatable("Line %(line)s: “%(symbol)s” can't stand here."), symbol)
        name, quoted, spelling = symbol.removesuffix('"').partition('"')
        tags = self._tags_named(name) if name else frozenset(range(len(self.language.tags)))
        if not tags:
            raise self._error(
                translatable(
                    "Line %(line)s: “%(symbol)s” is neither a tag nor a name defined above. "
                    "Tags are in capitals, and a word goes in double quotes."
                ),
                name,
            )
        if quoted and len(spelling.split()) != 1:
            raise self._error(
                translatable("Line %(line)s: each pair of quotes holds one word, unlike %(symbol)s."), symbol
            )
        return WordTest(tags, fold(spelling) if quoted else None)

    def _tags_named(self, name: str) -> frozenset[int]:
        named = zip(self.language.tags, self.language.word_classes, strict=True)
        return frozenset(index for index, names in enumerate(named) if name in names)

    def _error(self, template: str, symbol: str = "") -> InputError:
        return InputError(Message(template, line=self.line, symbol=symbol[:60]))
