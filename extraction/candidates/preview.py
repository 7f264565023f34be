"""What a draft of the patterns would match, on a sample that is small enough to answer while the user types."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.building import Settings
from extraction.candidates.arrays import spread
from extraction.candidates.matching import match_patterns
from extraction.candidates.patterns import Automaton, compile_patterns
from extraction.candidates.words import spell
from extraction.run import Run
from extraction.text.corpus import SENTENCE_START, Corpus

SAMPLE_STRETCHES, STRETCH_TOKENS = 40, 2_000
MOST_LINES = 30
EXAMPLES = 8


class Matches(NamedTuple):
    phrases: int  # Distinct ones, letter case aside.
    examples: list[str]  # The commonest.


class Preview(NamedTuple):
    sampled_share: float
    total: Matches
    gained: Matches
    lost: Matches
    lines: list[tuple[int, str, Matches]]  # A pattern's line number and text.


def preview(run: Run, draft: str, current: str) -> Preview:
    """Raises InputError where the draft has a mistake."""
    automaton = compile_patterns(draft, run.corpus.language)
    sample, words = _sample(run)
    before, after = (_phrases(sample, words, each) for each in (compile_patterns(current, sample.language), automaton))
    texts = draft.splitlines()
    return Preview(
        len(sample) / len(run.corpus),
        _summary(after),
        _summary(after.join(before, on="form", how="anti")),
        _summary(before.join(after, on="form", how="anti")),
        [
            (line, texts[line - 1].strip(), _summary(_phrases(sample, words, replace(automaton, finals={line: final}))))
            for line, final in list(automaton.finals.items())[:MOST_LINES]
        ],
    )


def tag_examples(run: Run) -> list[tuple[str, str, list[str]]]:
    """Each tag that the corpus's words have, with its word class and its commonest words."""
    language = run.corpus.language
    words = run.words.with_columns(word=run.corpus.vocabulary).filter("usable")
    commonest = words.group_by("tag").agg(pl.col("word").top_k_by("count", 4)).sort("tag")
    return [(language.tags[tag], language.word_classes[tag], examples) for tag, examples in commonest.iter_rows()]


def _sample(run: Run) -> tuple[Corpus, pl.DataFrame]:
    """Stretches from all over the corpus. Only the words, tags and flags of the result can be relied on."""
    corpus = run.corpus
    if len(corpus) <= SAMPLE_STRETCHES * STRETCH_TOKENS:
        return corpus, run.words
    starts = np.linspace(0, len(corpus) - STRETCH_TOKENS, SAMPLE_STRETCHES).astype(np.int64)
    tokens = spread(starts, np.full(SAMPLE_STRETCHES, STRETCH_TOKENS))
    used, words = np.unique(corpus.words[tokens], return_inverse=True)
    flags = corpus.flags[tokens]
    flags[::STRETCH_TOKENS] |= SENTENCE_START
    sample = replace(
        corpus,
        vocabulary=corpus.vocabulary.gather(used),
        words=words.astype(np.int32),
        tags=corpus.tags[tokens],
        flags=flags,
    )
    return sample, run.words[used]


def _phrases(corpus: Corpus, words: pl.DataFrame, automaton: Automaton) -> pl.DataFrame:
    spans = match_patterns(corpus, words, automaton, Settings.longest)
    lengths = np.repeat(list(spans), [len(starts) for starts in spans.values()])
    texts = spell(corpus, np.concatenate(list(spans.values())), lengths).to_frame("text")
    return texts.group_by(form=pl.col("text").str.to_lowercase()).agg(pl.col("text").max(), pl.len())


def _summary(phrases: pl.DataFrame) -> Matches:
    return Matches(len(phrases), phrases.sort("len", "form", descending=[True, False])["text"].head(EXAMPLES).to_list())
