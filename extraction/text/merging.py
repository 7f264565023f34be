"""Batches to one corpus, with the repairs that need the whole corpus's frequencies."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise_texts, look_up
from extraction.text.boilerplate import mark_repeated_lines
from extraction.text.corpus import Corpus, bounds_of, drop_unused, map_array
from extraction.text.repairs import repair_case, repair_hyphens

WORD_COLUMNS = ("words", "tags", "flags")
# Most of a corpus's bytes. Nothing that counts or ranks reads them.
TEXT_COLUMNS = ("starts", "sizes", "encoded")
BOUNDS = ("document_bounds", "encoded_bounds")


def merge_corpora(batches: Iterable[Corpus]) -> Corpus:
    """Join one or more batches as `tag_documents` made them, or selections of those."""
    return _repaired(_concatenate(batches, WORD_COLUMNS + TEXT_COLUMNS))


def merge_saved(batches: Sequence[Path], folder: Path) -> Corpus:
    """The same for saved batches. Their text goes straight to the folder where the corpus is to be saved."""
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(1) as beside:
        text = {name: beside.submit(_copy_column, name, batches, folder) for name in TEXT_COLUMNS}
        corpus = _repaired(_concatenate(map(Corpus.load, batches), WORD_COLUMNS))
    columns: dict[str, Any] = {name: column.result() for name, column in text.items()}
    return replace(corpus, **columns)


def _repaired(corpus: Corpus) -> Corpus:
    corpus = repair_case(repair_hyphens(corpus))
    mark_repeated_lines(corpus)
    return replace(corpus, vocabulary=drop_unused(corpus.vocabulary, corpus.words))


def _concatenate(batches: Iterable[Corpus], names: Sequence[str]) -> Corpus:
    """Other columns than those named stay empty. One batch is held at a time: a saved one keeps eight files open."""
    columns = {name: bytearray() for name in WORD_COLUMNS + TEXT_COLUMNS}
    lengths: dict[str, list[np.ndarray]] = {name: [] for name in BOUNDS}
    vocabularies, documents, ends = [], [], []
    for batch in batches:
        for name in names:
            columns[name] += getattr(batch, name).data
        for name in BOUNDS:
            lengths[name].append(np.diff(getattr(batch, name)))
        vocabularies.append(batch.vocabulary)
        documents.append(batch.documents)
        ends.append(len(columns["tags"]))
    # Sorted, so that word ids don't depend on how the documents were batched.
    spellings = pl.concat(vocabularies, rechunk=True)
    numbers, firsts = factorise_texts(spellings)
    order = spellings.gather(firsts).arg_sort().to_numpy()
    corpus = Corpus(
        language=batch.language,
        vocabulary=spellings.gather(firsts[order]),
        documents=pl.concat(documents, rechunk=True),
        **{name: np.frombuffer(column, getattr(batch, name).dtype) for name, column in columns.items()},
        **{name: bounds_of(np.concatenate(parts)) for name, parts in lengths.items()},
    )
    new_ids = np.split(np.argsort(order).astype(np.int32)[numbers], np.cumsum(list(map(len, vocabularies))))
    for ids, words in zip(new_ids, np.split(corpus.words, ends), strict=True):
        look_up(ids, words, out=words)
    return corpus


def _copy_column(name: str, batches: Sequence[Path], folder: Path) -> np.ndarray:
    header = np.lib.format.header_data_from_array_1_0(map_array(batches[0], name))
    header["shape"] = (sum(len(map_array(batch, name)) for batch in batches),)
    with (folder / f"{name}.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for batch in batches:
            file.write(map_array(batch, name).data)
    return map_array(folder, name)
