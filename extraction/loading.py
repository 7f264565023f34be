"""From documents as they are read to one tagged corpus, in this process."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from extraction.languages import load_language
from extraction.reading.document import Document
from extraction.reading.files import Skipped
from extraction.screening import duplicate_of, other_language
from extraction.text.corpus import Corpus
from extraction.text.merging import merge_corpora
from extraction.text.tagging import tag_documents
from extraction.threads import in_threads

# Each batch guesses its own vocabulary's tags, so small ones repeat much work.
BATCH_CHARACTERS = 4_000_000


def build_corpus(
    results: Iterable[Document | Skipped], language: str, skip: Callable[[Skipped], None]
) -> Corpus | None:
    """None where no document is left. `skip` hears of each file that is unreadable, a duplicate or foreign."""
    tag = partial(tag_documents, language=load_language(language))
    batches = in_threads(tag, _batches(_usable_documents(results, language, skip)))
    if (first := next(batches, None)) is None:
        return None
    corpus = merge_corpora(chain([first], batches))
    return corpus if corpus.word_count else None


def _usable_documents(
    results: Iterable[Document | Skipped], language: str, skip: Callable[[Skipped], None]
) -> Iterator[Document]:
    names_by_digest: dict[str, str] = {}
    for result in results:
        if isinstance(result, Skipped):
            skip(result)
        elif result.digest in names_by_digest:
            skip(Skipped(result.name, duplicate_of(names_by_digest[result.digest])))
        elif reason := other_language(result, language):
            skip(Skipped(result.name, reason))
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
