"""A run: a corpus's candidates, with their occurrences and measures. It never changes once built."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from extraction.candidates.lexicon import Lexicon, folded
from extraction.candidates.occurrences import Occurrences
from extraction.text.corpus import Corpus, map_array
from extraction.threads import in_threads

CORPUS_FOLDER = "corpus"
TABLES = ("table", "forms", "nesting", "words")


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
    words: pl.DataFrame  # See `describe_words` and `add_stems`; `general` is the built-in relative frequency.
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
        self.corpus.save(folder / CORPUS_FOLDER)
        for name in TABLES:
            getattr(self, name).rechunk().write_ipc(folder / f"{name}.arrow", record_batch_size=1 << 30)
        self.lexicon.stems.write_ipc(folder / "stems.arrow")
        for name, array in self.occurrences._asdict().items():
            np.save(folder / f"occurrence_{name}.npy", array)
        (folder / "run.json").write_text(json.dumps({"size": self.size}), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Run":
        corpus = Corpus.load(folder / CORPUS_FOLDER)
        arrays = (map_array(folder, f"occurrence_{name}") for name in Occurrences._fields)
        return cls(
            corpus=corpus,
            lexicon=Lexicon(corpus.language, _read_table(folder / "stems.arrow")),
            occurrences=Occurrences(*arrays),
            size=json.loads((folder / "run.json").read_text(encoding="utf-8"))["size"],
            **dict(zip(TABLES, in_threads(_read_table, (folder / f"{name}.arrow" for name in TABLES)), strict=True)),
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
