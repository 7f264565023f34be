"""Runs the patterns over every token at once, one word further at each step."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise, look_up, tally
from extraction.candidates.grammar import load_grammar
from extraction.candidates.patterns import Automaton
from extraction.compiling import compiled
from extraction.messages import InputError, Message
from extraction.text.corpus import HEADING, SENTENCE_START, Corpus

MOST_STATES, MOST_STEPS = 5_000, 1 << 26

Spans = dict[int, np.ndarray]  # The first tokens of the spans of each length.


def match_patterns(corpus: Corpus, words: pl.DataFrame, automaton: Automaton, longest: int) -> Spans:
    """Every span of up to `longest` words in one sentence that a pattern matches, nested ones too."""
    kinds, passed_tests = _classify_tokens(corpus, words, automaton)
    starts = np.arange(len(corpus), dtype=np.int32)
    steps = kinds.copy()  # A step is a state and the kind of the token that comes next, in one number.
    positions_of_state = [1]
    spans = {}
    for length in range(1, longest + 1):
        taken = np.flatnonzero(tally(steps, len(positions_of_state) * len(passed_tests)))
        following = [automaton.after(positions) for positions in positions_of_state]
        numbered = {0: 0}
        reached = np.zeros(len(following) * len(passed_tests), dtype=np.int32)
        reached[taken] = [
            numbered.setdefault(following[state] & passed_tests[kind], len(numbered))
            for state, kind in zip(*np.divmod(taken, len(passed_tests)), strict=True)
        ]
        if len(numbered) > MOST_STATES or len(numbered) * len(passed_tests) > MOST_STEPS:
            raise InputError(Message("The patterns overlap in too many ways to be matched. Make them simpler."))
        positions_of_state = list(numbered)
        is_final = np.array([bool(positions & automaton.final) for positions in numbered])
        goes_on = np.array([bool(automaton.after(positions)) for positions in numbered])
        found = np.empty_like(starts)
        matches, alive = _advance(
            starts, steps, length, reached, is_final, goes_on, kinds, len(passed_tests), corpus.flags, found
        )
        spans[length], starts, steps = found[:matches], starts[:alive], steps[:alive]
    return spans


@compiled
def _advance(
    starts: np.ndarray,
    steps: np.ndarray,
    length: int,
    reached: np.ndarray,
    is_final: np.ndarray,
    goes_on: np.ndarray,
    kinds: np.ndarray,
    kind_count: int,
    flags: np.ndarray,
    found: np.ndarray,
) -> tuple[int, int]:
    """Take each span's step. Matches go to `found`, and spans that can grow to the front, with their next steps."""
    matches = alive = 0
    for span in range(len(starts)):
        start, state = starts[span], reached[steps[span]]
        # Writing always, and counting only what is to stay, spares a branch that the processor can't foresee.
        found[matches] = start
        matches += is_final[state]
        if start + length < len(kinds):
            starts[alive], steps[alive] = start, state * kind_count + kinds[start + length]
            alive += goes_on[state] & (flags[start + length] & SENTENCE_START == 0)
    return matches, alive


def _classify_tokens(corpus: Corpus, words: pl.DataFrame, automaton: Automaton) -> tuple[np.ndarray, list[int]]:
    """Tokens that no pattern tells apart are of one kind. Returns each token's kind, and the tests each kind passes."""
    tag_count = len(corpus.language.tags)
    passed_by_tag = [
        sum(1 << position for position, test in enumerate(automaton.tests) if tag in test.tags)
        for tag in range(tag_count)
    ]
    word_kinds, passed_by_word = _classify_words(words, automaton)
    keys = look_up(word_kinds * np.int32(tag_count), corpus.words)
    keys += _corrected_tags(corpus, words)
    occurs = tally(keys, len(passed_by_word) * tag_count) > 0
    kinds = look_up(np.cumsum(occurs, dtype=np.int32) - 1, keys, out=keys)
    return kinds, [passed_by_word[key // tag_count] & passed_by_tag[key % tag_count] for key in np.flatnonzero(occurs)]


def _corrected_tags(corpus: Corpus, words: pl.DataFrame) -> np.ndarray:
    """To the patterns, "is" is an auxiliary, the "OR" of "OR gate" a name, and the "5" of "Figure 5" a mere mark."""
    classes, grammar = corpus.language.word_classes, load_grammar(corpus.language)
    tags = corpus.tags.copy()
    auxiliaries = _tokens_of(corpus, words["folded"].is_in(grammar.auxiliaries))
    tags[auxiliaries[(np.array(classes) == "VERB")[tags[auxiliaries]]]] = classes.index("AUX")
    acronyms = _tokens_of(corpus, words["is_acronym"])
    tags[acronyms[corpus.flags[acronyms] & HEADING == 0]] = classes.index("PROPN")
    labels = _tokens_of(corpus, words["folded"].is_in(grammar.numbered)) + 1
    labels = labels[labels < len(corpus)]
    tags[labels[words["folded"].str.contains(r"^\d").to_numpy()[corpus.words[labels]]]] = classes.index("PUNCT")
    return tags


def _tokens_of(corpus: Corpus, chosen_words: pl.Series) -> np.ndarray:
    return np.flatnonzero(look_up(chosen_words.to_numpy(), corpus.words))


def _classify_words(words: pl.DataFrame, automaton: Automaton) -> tuple[np.ndarray, list[int]]:
    positions: dict[str | None, int] = {}
    for position, test in enumerate(automaton.tests):
        positions[test.spelling] = positions.get(test.spelling, 0) | 1 << position
    fits = words.select(_fits(spelling).alias(str(index)) for index, spelling in enumerate(positions))
    kinds, examples = factorise(fits.hash_rows().to_numpy())
    return kinds, [
        sum(mask for mask, fit in zip(positions.values(), row, strict=True) if fit)
        for row in fits[examples].iter_rows()
    ]


def _fits(spelling: str | None) -> pl.Expr:
    if spelling is None:
        # The first half of "pre- and post-war" is no word by itself.
        return pl.col("usable") & ~pl.col("folded").str.ends_with("-")
    if "*" not in spelling:
        return pl.col("folded") == spelling
    expression = ".*".join(pl.escape_regex(part) for part in spelling.split("*"))
    return pl.col("usable") & pl.col("folded").str.contains(f"^{expression}$")
