"""From a tagged corpus to a run. Stages that don't wait for each other are worked on side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import polars as pl

from extraction.candidates.arrays import tally
from extraction.candidates.counting import count_variants
from extraction.candidates.grammar import FUNCTION_WORDS
from extraction.candidates.grouping import group_variants
from extraction.candidates.key_hashes import KeyHashes
from extraction.candidates.lexicon import Lexicon, learn_lexicon
from extraction.candidates.matching import Spans, match_patterns
from extraction.candidates.occurrences import Occurrences, find_nesting
from extraction.candidates.patterns import compile_patterns, default_patterns
from extraction.candidates.phrases import find_phrases
from extraction.candidates.words import add_stems, count_tags, describe_words, stems_of_spans
from extraction.measures.columns import add_measures
from extraction.measures.reference import Reference, built_in_reference, with_other_forms
from extraction.measures.usage import smoothed
from extraction.messages import translatable
from extraction.run import Run
from extraction.text.corpus import CLUTTER, Corpus

LARGE_CORPUS_WORDS = 1_000_000


@dataclass(frozen=True)
class Settings:
    patterns: str | None = None  # None: the language's own.
    longest: int = 6
    min_count: int | None = None  # None: 2 in a large corpus, else 1.
    group_forms: bool = True
    reference: Reference | None = None  # None: the built-in frequencies.
    keep: Sequence[str] = ()  # Forms that are rows wherever they occur, whatever the patterns and min_count.
    groups: Sequence[Sequence[str]] = ()  # Forms that make exactly one row each. They are kept too.


def build_run(
    corpus: Corpus, settings: Settings | None = None, progress: Callable[[str, float], None] | None = None
) -> Run:
    """`progress` is told each stage's name and the share of the work that is done."""
    with ThreadPoolExecutor(1) as beside:
        return _build(corpus, settings or Settings(), progress or (lambda stage, done: None), beside)


def _build(corpus: Corpus, settings: Settings, report: Callable[[str, float], None], beside: Executor) -> Run:
    language = corpus.language
    automaton = compile_patterns(settings.patterns or default_patterns(language), language)
    keep = [*settings.keep, *(form for group in settings.groups for form in group)]

    report(translatable("Finding candidates"), 0.0)
    tag_counts = count_tags(corpus)
    learning = beside.submit(learn_lexicon, language, corpus.vocabulary, tag_counts, keep)
    words = describe_words(corpus, tag_counts)
    size = int(tally(corpus.words, len(words), corpus.flags & CLUTTER == 0)[words["is_word"].to_numpy()].sum())
    matched = match_patterns(corpus, words, automaton, settings.longest)
    lexicon, stemmed = learning.result()
    words = add_stems(corpus, tag_counts, words, stemmed, settings.group_forms)
    del tag_counts
    kept = _find_kept(corpus, words, lexicon, keep)

    report(translatable("Counting candidates"), 0.2)
    variants, sightings = count_variants(corpus, words, matched, kept, size)
    del matched, kept
    # The least count must also spare a known term that the text only has spaced otherwise.
    known = pl.Series(KeyHashes.of(lexicon.keys(pl.Series(keep, dtype=pl.String))).hashes)
    variants = variants.with_columns(pl.col("kept") | pl.col("key_hash").is_in(known.implode()))

    report(translatable("Grouping variants"), 0.5)
    general_frequencies = beside.submit(_general_frequencies, lexicon, words)
    min_count = settings.min_count or (2 if corpus.word_count >= LARGE_CORPUS_WORDS else 1)
    table, forms, row_of_variant = group_variants(
        corpus, words, variants, min_count, settings.group_forms, settings.groups
    )
    del variants
    reference = settings.reference or built_in_reference(language.code)
    general_counts = beside.submit(_count_rows_in, reference, corpus, words, lexicon, table, forms)
    nesting = find_nesting(len(corpus), sightings, row_of_variant, forms)
    occurrences = Occurrences.gather(sightings, row_of_variant, len(table))
    del sightings

    report(translatable("Computing measures"), 0.75)
    table = add_measures(table, corpus, words, occurrences, nesting, size, *general_counts.result())
    words = words.with_columns(general=general_frequencies.result())
    return Run(corpus, table, forms.select("form", "key", "row"), nesting, words, lexicon, occurrences, size)


def _general_frequencies(lexicon: Lexicon, words: pl.DataFrame) -> pl.Series:
    if (built_in := built_in_reference(lexicon.language.code)) is None:
        return pl.repeat(None, len(words), dtype=pl.Float64, eager=True)
    return pl.Series(smoothed(built_in.count(lexicon, words["stems"].str.split(" "))) / built_in.size)


def _count_rows_in(
    reference: Reference | None,
    corpus: Corpus,
    words: pl.DataFrame,
    lexicon: Lexicon,
    table: pl.DataFrame,
    forms: pl.DataFrame,
) -> tuple[np.ndarray, float]:
    """The rows' counts in the reference, and its size. With no reference, both are unknown."""
    if reference is None:
        return np.full(len(table), np.nan), np.nan
    cited = stems_of_spans(corpus, words, table["token"].to_numpy(), table["length"].to_numpy())
    owners, phrases = with_other_forms(lexicon, table, forms, np.arange(len(table)), cited)
    return np.bincount(owners, reference.count(lexicon, phrases), len(table)), reference.size


def _find_kept(corpus: Corpus, words: pl.DataFrame, lexicon: Lexicon, keep: Sequence[str]) -> Spans:
    if not keep:
        return {}
    found = find_phrases(corpus, words["key"], lexicon.stem(pl.Series(keep, dtype=pl.String)))
    first_words = corpus.words[found["start"].to_numpy()]
    is_function_word = np.isin(corpus.language.word_classes, FUNCTION_WORDS)[words["tag"].to_numpy()]
    # Keeping "OR gate" must not bring in "valve or gate".
    found = found.with_columns(acronym=words["is_acronym"].gather(first_words), function=is_function_word[first_words])
    found = found.filter(pl.col("acronym") | ~(pl.col("function") & pl.col("acronym").any().over("key")))
    return {length: spans["start"].to_numpy() for (length,), spans in found.group_by("length")}
