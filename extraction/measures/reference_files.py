"""A reference from a user's files, and its stored form."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path

import polars as pl

from extraction.loading import build_corpus
from extraction.measures.frequency_lists import read_frequency_list
from extraction.measures.list_cells import holds_entries, is_frequency_list
from extraction.measures.reference import CorpusReference, FrequencyList, Reference
from extraction.messages import InputError, Message
from extraction.reading.files import Skipped, SourceFile, find_files
from extraction.reading.reader import read_files
from extraction.text.corpus import Corpus

PAPERWORK = re.compile(r"(?:^|/)(?:read_?me|licen[cs]e|copying)(?:\.\w+)?$", re.IGNORECASE)
AMONG_OTHERS = Message("This is a list of words, not running text. Upload a frequency list on its own.")


def read_reference(path: Path, language: str, skip: Callable[[Skipped], None] = lambda skipped: None) -> Reference:
    return make_reference(find_files(path), language, skip)


def make_reference(files: Iterable[SourceFile | Skipped], language: str, skip: Callable[[Skipped], None]) -> Reference:
    """One file of words and numbers is a frequency list, a README beside it or not. Anything else is a corpus."""
    files = (file for file in files if not PAPERWORK.search(file.name))
    leading = list(islice(files, 2))
    if len(leading) == 1 and isinstance(leading[0], SourceFile) and is_frequency_list(leading[0]):
        return read_frequency_list(leading[0], skip)
    documents = (
        Skipped(file.name, AMONG_OTHERS) if isinstance(file, SourceFile) and holds_entries(file) else file
        for file in chain(leading, files)
    )
    corpus = build_corpus(read_files(documents, language), language, skip)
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
