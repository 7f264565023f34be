"""Runs the patterns over every token at once, one word further at each step."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise
from extraction.candidates.grammar import load_grammar
from extraction.candidates.patterns import Automaton
from extraction.messages import InputError, Message
from extraction.text.corpus import HEADING, SENTENCE_START, Corpus

MOST_STATES = 5_000

Spans = dict[int, np.ndarray]  # The first tokens of the spans of each length.


def match_patterns(corpus: Corpus, words: pl.DataFrame, automaton: Automaton, longest: int) -> Spans:
    """Every span of up to `longest` words in one sentence that a pattern matches, nested ones too."""
    kinds, passed_tests = _classify_tokens(corpus, words, automaton)
    continues = np.append(corpus.flags & SENTENCE_START == 0, False)
    starts = np.arange(len(corpus), dtype=np.int32)
    states = np.zeros(len(corpus), dtype=np.int32)
    positions_of_state = [1]
    spans = {}
    for length in range(1, longest + 1):
        steps = states * np.int32(len(passed_tests)) + kinds[starts + (length - 1)]
        step_numbers, examples = factorise(steps)
        following = [automaton.after(positions) for positions in positions_of_state]
        numbered = {0: 0}
        reached = [
            numbered.setdefault(following[state] & passed_tests[kind], len(numbered))
            for state, kind in zip(*np.divmod(steps[examples], len(passed_tests)), strict=True)
        ]
        if len(numbered) > MOST_STATES:
            raise InputError(Message("The patterns overlap in too many ways to be matched. Make them simpler."))
        positions_of_state = list(numbered)
        states = np.array(reached, dtype=np.int32)[step_numbers]
        spans[length] = starts[np.array([bool(positions & automaton.final) for positions in numbered])[states]]
        alive = np.array([bool(automaton.after(positions)) for positions in numbered])[states]
        alive &= continues[starts + length]
        starts, states = starts[alive], states[alive]
    return spans


def _classify_tokens(corpus: Corpus, words: pl.DataFrame, automaton: Automaton) -> tuple[np.ndarray, list[int]]:
    """Tokens that no pattern tells apart are of one kind. Returns each token's kind, and the tests each kind passes."""
    tag_count = len(corpus.language.tags)
    passed_by_tag = [
        sum(1 << position for position, test in enumerate(automaton.tests) if tag in test.tags)
        for tag in range(tag_count)
    ]
    word_kinds, passed_by_word = _classify_words(words, automaton)
    keys = word_kinds[corpus.words] * np.int32(tag_count) + _corrected_tags(corpus, words)
    kinds, examples = factorise(keys)
    return kinds, [passed_by_word[key // tag_count] & passed_by_tag[key % tag_count] for key in keys[examples]]


def _corrected_tags(corpus: Corpus, words: pl.DataFrame) -> np.ndarray:
    """To the patterns, "is" is an auxiliary, the "OR" of "OR gate" a name, and the "5" of "Figure 5" a mere mark."""
    classes, grammar = corpus.language.word_classes, load_grammar(corpus.language)
    tags = corpus.tags.copy()
    is_auxiliary = words["folded"].is_in(grammar.auxiliaries).to_numpy()
    tags[is_auxiliary[corpus.words] & (np.array(classes) == "VERB")[tags]] = classes.index("AUX")
    tags[words["is_acronym"].to_numpy()[corpus.words] & (corpus.flags & HEADING == 0)] = classes.index("PROPN")
    is_number = words["folded"].str.contains(r"^\d").to_numpy()[corpus.words[1:]]
    is_numbered = words["folded"].is_in(grammar.numbered).to_numpy()[corpus.words[:-1]]
    tags[1:][is_number & is_numbered] = classes.index("PUNCT")
    return tags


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
