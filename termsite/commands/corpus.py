"""A folder or a file to a tagged corpus, for the commands that run with no server."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from extraction.languages import load_language
from extraction.messages import InputError, Message
from extraction.reading.document import Document
from extraction.reading.files import Skipped, find_files
from extraction.reading.reader import read_files
from extraction.screening import duplicate_of, other_language
from extraction.text.corpus import Corpus
from extraction.text.merging import merge_corpora
from extraction.text.tagging import tag_documents

BATCH_CHARACTERS = 2_000_000
THREADS = min(os.cpu_count() or 1, 8)


def tell(news: object) -> None:
    """Print a line on stderr, above any progress bar."""
    tqdm.write(str(news), file=sys.stderr)


def load_corpus(path: Path, language: str) -> Corpus:
    """Each file that is left out is named on stderr, with the reason."""
    tagged_as = load_language(language)
    batches: list[Corpus] = []
    waiting: deque[Future[Corpus]] = deque()
    results = tqdm(read_files(find_files(path), language), "Reading and tagging", unit=" files", mininterval=0.5)
    with results, ThreadPoolExecutor(THREADS) as pool:
        for documents in _batches(_usable_documents(results, language)):
            waiting.append(pool.submit(tag_documents, documents, tagged_as))
            if len(waiting) > THREADS:
                batches.append(waiting.popleft().result())
        batches += [batch.result() for batch in waiting]
    if not any(batch.word_count for batch in batches):
        raise InputError(Message("%(path)s holds no readable document in this language.", path=str(path)))
    corpus = merge_corpora(batches)
    tell(f"Documents: {len(corpus.documents):,}. Words: {corpus.word_count:,}.")
    return corpus


def _usable_documents(results: Iterable[Document | Skipped], language: str) -> Iterator[Document]:
    names_by_digest: dict[str, str] = {}
    for result in results:
        if isinstance(result, Skipped):
            tell(f"Skipped {result.name}: {result.reason}")
        elif result.digest in names_by_digest:
            tell(f"Skipped {result.name}: {duplicate_of(names_by_digest[result.digest])}")
        elif reason := other_language(result, language):
            tell(f"Skipped {result.name}: {reason}")
        else:
            names_by_digest[result.digest] = result.name
            yield result


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
