"""A reference from a user's files, and its stored form."""

import json
from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path

import polars as pl

from extraction.loading import build_corpus
from extraction.measures.frequency_lists import is_frequency_list, read_frequency_list
from extraction.measures.reference import CorpusReference, FrequencyList, Reference
from extraction.messages import InputError, Message
from extraction.reading.files import Skipped, SourceFile, find_files
from extraction.reading.reader import read_files
from extraction.text.corpus import Corpus


def read_reference(path: Path, language: str, skip: Callable[[Skipped], None] = lambda skipped: None) -> Reference:
    return make_reference(find_files(path), language, skip)


def make_reference(files: Iterable[SourceFile | Skipped], language: str, skip: Callable[[Skipped], None]) -> Reference:
    """One file of words and numbers is a frequency list. Anything else is a corpus, and is tagged."""
    files = iter(files)
    leading = list(islice(files, 2))
    if len(leading) == 1 and isinstance(leading[0], SourceFile) and leading[0].data and is_frequency_list(leading[0]):
        return read_frequency_list(leading[0])
    corpus = build_corpus(read_files(chain(leading, files), language), language, skip)
    if corpus is None:
        raise InputError(Message("The reference corpus holds no readable document in this language."))
    return CorpusReference(corpus)


def save_reference(reference: Reference, folder: Path) -> None:
    if isinstance(reference, CorpusReference):
        reference.corpus.save(folder)
    else:
        folder.mkdir(parents=True, exist_ok=True)
        reference.entries.write_ipc(folder / "entries.arrow")
        (folder / "list.json").write_text(json.dumps({"size": reference.size}), encoding="utf-8")


def load_reference(folder: Path) -> Reference:
    if not (folder / "list.json").exists():
        return CorpusReference(Corpus.load(folder))
    size = json.loads((folder / "list.json").read_text(encoding="utf-8"))["size"]
    return FrequencyList(pl.read_ipc((folder / "entries.arrow").read_bytes()), size)
