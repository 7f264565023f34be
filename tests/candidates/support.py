import numpy as np
import polars as pl

from extraction.building import Settings, build_run
from extraction.languages import load_language
from extraction.loading import build_corpus
from extraction.reading.files import SourceFile
from extraction.reading.reader import read_files
from extraction.text.corpus import CAPITALISED, CLUTTER, DOCUMENT_SCHEMA, SENTENCE_START, Corpus, bounds_of


def corpus_of(*texts, language="en"):
    """Read and tagged as a user's text files are."""
    files = [SourceFile(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
    return build_corpus(read_files(files, language), language, skip=lambda skipped: None)


def run_of(*texts, language="en", **settings):
    return build_run(corpus_of(*texts, language=language), Settings(**settings))


def tagged_corpus(*documents, language="en"):
    """Each document has a sentence a line, as `word/TAG word/TAG`. A line that opens with ~ is clutter."""
    tagged_as = load_language(language)
    tokens, texts, described = [], [], []
    for number, document in enumerate(documents):
        text, word_count = b"", 0
        for line in document.strip().splitlines():
            for place, token in enumerate(line.lstrip("~ ").split()):
                word, tag = token.rsplit("/", 1)
                flags = SENTENCE_START * (place == 0) | CLUTTER * ("~" in line) | CAPITALISED * word[0].isupper()
                tokens.append((word, tagged_as.tags.index(tag), flags, len(text), len(word.encode()), number))
                text += word.encode() + b" "
                word_count += any(map(str.isalnum, word))
        texts.append(text)
        described.append(
            {"name": f"{number}.txt", "digest": str(number), "word_count": word_count, "pages": [], "translations": []}
        )
    words, tags, flags, starts, sizes, owners = zip(*tokens, strict=True)
    vocabulary, ids = np.unique(words, return_inverse=True)
    return Corpus(
        language=tagged_as,
        vocabulary=pl.Series("word", vocabulary),
        words=ids.astype(np.int32),
        tags=np.array(tags, dtype=np.uint8),
        flags=np.array(flags, dtype=np.uint8),
        starts=np.array(starts, dtype=np.uint32),
        sizes=np.array(sizes, dtype=np.uint16),
        document_bounds=bounds_of(np.bincount(owners)),
        documents=pl.DataFrame(described, schema=DOCUMENT_SCHEMA),
        encoded=np.frombuffer(b"".join(texts), dtype=np.uint8),
        encoded_bounds=bounds_of([len(text) for text in texts]),
    )


def tagged_run(*documents, language="en", **settings):
    return build_run(tagged_corpus(*documents, language=language), Settings(**settings))


def row_of(run, form):
    (row,) = run.rows_of_forms([form]).tolist()
    assert row >= 0, f"“{form}” is not among {run.table['term'].to_list()}"
    return row


def candidate(run, form):
    return run.table.row(row_of(run, form), named=True)


def terms(run, rows=None):
    return (run.table["term"] if rows is None else run.table["term"].gather(rows)).to_list()
