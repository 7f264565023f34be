"""A run: a corpus's candidates, with their occurrences and measures. It never changes once built."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.candidates.counting import count_variants
from extraction.candidates.grammar import FUNCTION_WORDS
from extraction.candidates.grouping import group_variants
from extraction.candidates.lexicon import Lexicon, folded, learn_lexicon
from extraction.candidates.matching import Spans, match_patterns
from extraction.candidates.occurrences import Occurrences, find_nesting
from extraction.candidates.patterns import compile_patterns, default_patterns
from extraction.candidates.phrases import find_phrases
from extraction.candidates.words import count_tags, describe_words, stems_of_spans
from extraction.measures.columns import add_measures
from extraction.measures.reference import Reference, built_in_reference
from extraction.measures.usage import smoothed
from extraction.messages import translatable
from extraction.text.corpus import CLUTTER, Corpus

LARGE_CORPUS_WORDS = 1_000_000
TABLES = ("table", "forms", "nesting", "words")


@dataclass(frozen=True)
class Settings:
    patterns: str | None = None  # None: the language's own.
    longest: int = 6
    min_count: int | None = None  # None: 2 in a large corpus, else 1.
    group_forms: bool = True
    reference: Reference | None = None  # None: the built-in frequencies.
    keep: Sequence[str] = ()  # Forms that are rows wherever they occur, whatever the patterns and min_count.
    groups: Sequence[Sequence[str]] = ()  # Forms that make exactly one row each. They are kept too.


@dataclass(frozen=True, eq=False)
class Run:
    """Beside a column for each measure, `table` has:

    term, key           the citation form: as attested, and as the lexicon has it
    folded              the forms as `fold_for_search` has them, with "|" between
    forms               the attested spellings, one for each folded form, the citation form first
    count, documents    all its occurrences, and the documents that have one
    clean_count         the occurrences outside clutter, on which every measure rests
    token, length       an occurrence of the citation form
    pattern, head       that occurrence's tags, and the offset of its head word
    matched             the share of occurrences whose tags fit a pattern
    capitalised         the share that open with a capital
    is_name             it looks like the name of a person, a place or a body
    nested_in           how many longer candidates contain it
    general             its occurrences in a million words of the reference
    """

    corpus: Corpus
    table: pl.DataFrame
    forms: pl.DataFrame  # form (folded; sorted), key, row
    nesting: pl.DataFrame  # longer, shorter: pairs of rows
    words: pl.DataFrame  # As `describe_words` has them, and `general`: the stem's built-in relative frequency.
    lexicon: Lexicon
    occurrences: Occurrences
    size: int  # Words outside clutter.

    def __len__(self) -> int:
        return len(self.table)

    def rows_of_forms(self, forms: Sequence[str] | pl.Series) -> np.ndarray:
        """The row that has each form, or -1."""
        wanted = pl.Series("form", forms, dtype=pl.String).to_frame().select(folded(pl.col("form"))).to_series()
        return _look_up(self.forms, wanted)

    def match(self, texts: Sequence[str] | pl.Series) -> np.ndarray:
        """The row of each text, or of a variant of it in inflection, case, hyphens or spelling; or -1."""
        texts = pl.Series(texts, dtype=pl.String)
        rows = self.rows_of_forms(texts)
        if (missing := rows < 0).any():
            rows[missing] = self.rows_of_keys(self.lexicon.keys(texts.filter(missing), guess=True))
        return rows

    def rows_of_keys(self, keys: pl.Series) -> np.ndarray:
        """The commonest row that has a form with each of the lexicon's keys, or -1."""
        return _look_up(self._key_hashes, keys.hash())

    @cached_property
    def _key_hashes(self) -> pl.DataFrame:
        return self.forms.group_by(pl.col("key").hash()).agg(pl.col("row").min()).sort("key")

    def rows_in_document(self, document: int) -> np.ndarray:
        return np.unique(self.occurrences.between(*self.corpus.document_bounds[document : document + 2])[0])

    def save(self, folder: Path) -> None:
        self.corpus.save(folder / "corpus")
        for name in TABLES:
            getattr(self, name).rechunk().write_ipc(folder / f"{name}.arrow", record_batch_size=1 << 30)
        self.lexicon.stems.write_ipc(folder / "stems.arrow")
        for name, array in self.occurrences._asdict().items():
            np.save(folder / f"occurrence_{name}.npy", array)
        (folder / "run.json").write_text(json.dumps({"size": self.size}), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Run":
        corpus = Corpus.load(folder / "corpus")
        arrays = (np.asarray(np.load(folder / f"occurrence_{name}.npy", mmap_mode="r")) for name in Occurrences._fields)
        return cls(
            corpus=corpus,
            lexicon=Lexicon(corpus.language, _read_table(folder / "stems.arrow")),
            occurrences=Occurrences(*arrays),
            size=json.loads((folder / "run.json").read_text(encoding="utf-8"))["size"],
            **{name: _read_table(folder / f"{name}.arrow") for name in TABLES},
        )


def _look_up(index: pl.DataFrame, wanted: pl.Series) -> np.ndarray:
    """The `row` of each value in the index's first column, which is sorted; or -1."""
    if index.is_empty() or wanted.is_empty():
        return np.full(len(wanted), -1)
    values = index.to_series()
    nearest = values.search_sorted(wanted).clip(0, len(values) - 1)
    return np.where((values.gather(nearest) == wanted).to_numpy(), index["row"].gather(nearest).to_numpy(), -1).astype(
        np.int64
    )


def _read_table(path: Path) -> pl.DataFrame:
    return pl.scan_ipc(path, glob=False).collect().rechunk()


def build_run(
    corpus: Corpus, settings: Settings | None = None, progress: Callable[[str, float], None] | None = None
) -> Run:
    """`progress` is told each stage's name and the share of the work that is done."""
    settings = settings or Settings()
    report = progress or (lambda stage, done: None)
    language = corpus.language
    automaton = compile_patterns(settings.patterns or default_patterns(language), language)
    keep = [*settings.keep, *(form for group in settings.groups for form in group)]

    report(translatable("Finding candidates"), 0.0)
    tag_counts = count_tags(corpus)
    lexicon, stemmed = learn_lexicon(language, corpus.vocabulary, tag_counts, keep)
    words = describe_words(corpus, tag_counts, stemmed, settings.group_forms)
    del tag_counts
    size = int(np.count_nonzero(words["is_word"].to_numpy()[corpus.words] & (corpus.flags & CLUTTER == 0)))
    matched = match_patterns(corpus, words, automaton, settings.longest)
    kept = _find_kept(corpus, words, lexicon, keep)

    report(translatable("Counting candidates"), 0.2)
    variants, sightings = count_variants(corpus, words, matched, kept, size)
    del matched, kept
    # The least count must also spare a known term that the text only has spaced otherwise.
    known_keys = lexicon.keys(pl.Series(keep, dtype=pl.String)).hash()
    variants = variants.with_columns(pl.col("kept") | pl.col("key_hash").is_in(known_keys.implode()))

    report(translatable("Grouping variants"), 0.5)
    min_count = settings.min_count or (2 if corpus.word_count >= LARGE_CORPUS_WORDS else 1)
    table, forms, row_of_variant = group_variants(
        corpus, words, variants, min_count, settings.group_forms, settings.groups
    )
    del variants
    nesting = find_nesting(len(corpus), sightings, row_of_variant, forms)
    occurrences = Occurrences.gather(sightings, row_of_variant, len(table))
    del sightings

    report(translatable("Computing measures"), 0.75)
    built_in = built_in_reference(language.code)
    phrases = stems_of_spans(corpus, words, table["token"].to_numpy(), table["length"].to_numpy())
    owners, others = other_phrases(lexicon, table, forms)
    counts, reference_size = _count_in(settings.reference or built_in, lexicon, pl.concat([phrases, others]))
    general = counts[: len(table)] + np.bincount(owners, counts[len(table) :], len(table))
    table = add_measures(table, corpus, words, occurrences, nesting, size, general, reference_size)
    word_counts, general_size = _count_in(built_in, lexicon, words["stems"].str.split(" "))
    words = words.with_columns(general=pl.Series(smoothed(word_counts) / general_size, nan_to_null=True))
    return Run(corpus, table, forms.select("form", "key", "row"), nesting, words, lexicon, occurrences, size)


def other_phrases(lexicon: Lexicon, table: pl.DataFrame, forms: pl.DataFrame) -> tuple[np.ndarray, pl.Series]:
    """The rows and stems of the forms that a reference must count beside the citation forms, such as conjugations."""
    others = forms.filter(pl.col("key") != table["key"].gather(forms["row"]))
    others = others.unique(["row", "key"], keep="first", maintain_order=True)
    return others["row"].to_numpy(), lexicon.stem(others["form"])


def _count_in(reference: Reference | None, lexicon: Lexicon, phrases: pl.Series) -> tuple[np.ndarray, float]:
    """The phrases' counts in the reference, and its size. With no reference, both are unknown."""
    if reference is None:
        return np.full(len(phrases), np.nan), np.nan
    return reference.count(lexicon, phrases), reference.size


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
