"""A folder or a file to a tagged corpus, for the commands that run with no server."""

import sys
from pathlib import Path

from tqdm import tqdm

from extraction.languages import load_language
from extraction.loading import build_corpus
from extraction.messages import InputError, Message
from extraction.reading.files import find_files
from extraction.reading.reader import read_files
from extraction.text.corpus import Corpus


def tell(news: object) -> None:
    """Print a line on stderr, above any progress bar."""
    tqdm.write(str(news), file=sys.stderr)


def load_corpus(path: Path, language: str) -> Corpus:
    """Each file that is left out is named on stderr, with the reason."""
    load_language(language)  # An unknown language is refused before the progress bar shows.
    with tqdm(read_files(find_files(path), language), "Reading and tagging", unit=" files", mininterval=0.5) as results:
        corpus = build_corpus(results, language, lambda file: tell(f"Skipped {file.name}: {file.reason}"))
    if corpus is None:
        raise InputError(Message("%(path)s holds no readable document in this language.", path=str(path)))
    tell(f"Documents: {len(corpus.documents):,}. Words: {corpus.word_count:,}.")
    return corpus
