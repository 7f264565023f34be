"""A tagged corpus, as columns with a token a row. Token indices run through the whole corpus."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from extraction.candidates.arrays import look_up, tally
from extraction.languages import Language, load_language

SENTENCE_START = 1
GLUED = 2  # No space before the token.
CAPITALISED = 4  # As written, whatever case repair made of the word.
CLUTTER = 8  # In a contents list, a bibliography or a repeated line.
LINE_START = 16
HEADING = 32  # In a sentence set in Title Case or capitals, where a capital says nothing about the word.

TOKEN_COLUMNS = ("words", "tags", "flags", "starts", "sizes")
ARRAYS = (*TOKEN_COLUMNS, "document_bounds", "encoded", "encoded_bounds")
# Pages and translations are placed by token, counted from their document's first.
DOCUMENT_SCHEMA = pl.Schema(
    {
        "name": pl.String(),
        "digest": pl.String(),
        "word_count": pl.Int64(),
        "pages": pl.List(pl.Int64),
        "translations": pl.List(
            pl.Struct({"first": pl.Int64, "end": pl.Int64, "language": pl.String, "text": pl.String})
        ),
    }
)
LONGEST_SENTENCE = 200
# NumPy parses a file's header with `ast`, which in Python 3.11.7 can fail when two threads are in it.
_reading_header = Lock()


@dataclass(frozen=True, eq=False)
class Corpus:
    language: Language
    vocabulary: pl.Series  # Distinct spellings, with plain apostrophes and hyphens.
    words: np.ndarray  # int32, into the vocabulary
    tags: np.ndarray  # uint8, into language.tags
    flags: np.ndarray  # uint8
    starts: np.ndarray  # uint32: bytes from the start of the token's document
    sizes: np.ndarray  # uint16: bytes
    document_bounds: np.ndarray  # int64: each document's first token, then the number of tokens
    documents: pl.DataFrame
    encoded: np.ndarray  # uint8: the documents' texts in UTF-8, end to end
    encoded_bounds: np.ndarray  # int64

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def word_count(self) -> int:
        """Tokens with a letter or a digit."""
        return int(self.documents["word_count"].sum())

    def document_of(self, tokens: ArrayLike) -> np.ndarray:
        return self.document_bounds.searchsorted(np.asarray(tokens), "right") - 1

    def text(self, document: int) -> str:
        return str(self._encoded_text(document).data, "utf-8")

    def slice(self, first_token: int, last_token: int) -> str:
        """The text as written, from the first token to the last one included, both in one document."""
        encoded = self._encoded_text(int(self.document_of(first_token)))
        end = int(self.starts[last_token]) + int(self.sizes[last_token])
        return str(encoded[self.starts[first_token] : end].data, "utf-8")

    def character_spans(
        self, document: int, first_tokens: ArrayLike, last_tokens: ArrayLike
    ) -> tuple[np.ndarray, np.ndarray]:
        """Where each run of tokens, the last included, starts and ends in `text(document)`, in code points."""
        firsts, lasts = np.asarray(first_tokens, dtype=np.int64), np.asarray(last_tokens, dtype=np.int64)
        encoded = self._encoded_text(document)
        return (
            count_characters(encoded, self.starts[firsts]),
            count_characters(encoded, self.starts[lasts] + self.sizes[lasts]),
        )

    def page_of(self, token: int) -> int | None:
        """Counted from 1; None in a format without pages."""
        document = int(self.document_of(token))
        bounds, firsts = self._pages
        pages = firsts[bounds[document] : bounds[document + 1]]
        return max(1, int(pages.searchsorted(token - self.document_bounds[document], "right"))) if len(pages) else None

    def translation_of(self, token: int) -> tuple[str, str] | None:
        """The language and text of the other side of the token's segment, in a bilingual file."""
        firsts, ends, languages, texts = self._segments
        index = int(ends.searchsorted(token, "right"))
        return (languages[index], texts[index]) if index < len(ends) and firsts[index] <= token else None

    def sentence_around(self, token: int) -> tuple[int, int]:
        """The first and the last token of the sentence, at most LONGEST_SENTENCE away."""
        low, high = max(0, token - LONGEST_SENTENCE), min(len(self), token + LONGEST_SENTENCE + 1)
        openings = low + np.flatnonzero(self.flags[low:high] & SENTENCE_START)
        return int(openings[openings <= token].max(initial=low)), int(openings[openings > token].min(initial=high)) - 1

    def select(self, document_indices: Sequence[int] | np.ndarray) -> "Corpus":
        """These documents, in this order, with only their words in the vocabulary."""
        chosen = np.asarray(document_indices, dtype=np.int64)
        columns = {name: _gather(getattr(self, name), self.document_bounds, chosen) for name in TOKEN_COLUMNS}
        return Corpus(
            language=self.language,
            vocabulary=drop_unused(self.vocabulary, columns["words"]),
            documents=self.documents[chosen],
            document_bounds=bounds_of(np.diff(self.document_bounds)[chosen]),
            encoded=_gather(self.encoded, self.encoded_bounds, chosen),
            encoded_bounds=bounds_of(np.diff(self.encoded_bounds)[chosen]),
            **columns,
        )

    def save(self, folder: Path) -> None:
        """The folder is a new one, or holds only the columns that `merge_saved` wrote there."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in ARRAYS:
            if not (path := folder / f"{name}.npy").exists():
                np.save(path, getattr(self, name))
        self.vocabulary.to_frame("word").write_ipc(folder / "vocabulary.arrow")
        self.documents.write_ipc(folder / "documents.arrow")
        (folder / "corpus.json").write_text(json.dumps({"language": self.language.code}), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Corpus":
        """The arrays are mapped, and read-only."""
        return cls(
            language=load_language(json.loads((folder / "corpus.json").read_text(encoding="utf-8"))["language"]),
            vocabulary=pl.read_ipc((folder / "vocabulary.arrow").read_bytes())["word"],
            documents=read_documents(folder),
            **{name: map_array(folder, name) for name in ARRAYS},
        )

    def _encoded_text(self, document: int) -> np.ndarray:
        return self.encoded[self.encoded_bounds[document] : self.encoded_bounds[document + 1]]

    @cached_property
    def _pages(self) -> tuple[np.ndarray, np.ndarray]:
        pages = self.documents["pages"]
        return bounds_of(pages.list.len().to_numpy()), pages.explode().drop_nulls().to_numpy()

    @cached_property
    def _segments(self) -> tuple[np.ndarray, np.ndarray, pl.Series, pl.Series]:
        translations = self.documents["translations"]
        offsets = np.repeat(self.document_bounds[:-1], translations.list.len().to_numpy())
        first, end, language, text = translations.explode().drop_nulls().struct.unnest()
        return first.to_numpy() + offsets, end.to_numpy() + offsets, language, text


def read_documents(folder: Path) -> pl.DataFrame:
    return pl.read_ipc((folder / "documents.arrow").read_bytes())


def map_array(folder: Path, name: str) -> np.ndarray:
    with _reading_header:
        return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


def bounds_of(lengths: ArrayLike) -> np.ndarray:
    """Where each of these runs starts when they are laid end to end, then their total."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def count_characters(encoded: np.ndarray, byte_offsets: np.ndarray) -> np.ndarray:
    """How many code points of the UTF-8 text lie before each offset."""
    continuation_bytes = np.flatnonzero(encoded >> 6 == 0b10)
    return byte_offsets - np.searchsorted(continuation_bytes, byte_offsets)


def drop_unused(vocabulary: pl.Series, words: np.ndarray) -> pl.Series:
    """The spellings that these words use. The words are renumbered to suit, in place."""
    used = tally(words, len(vocabulary)) > 0
    look_up(np.cumsum(used, dtype=np.int32) - 1, words, out=words)
    return vocabulary.filter(used)


def _gather(column: np.ndarray, bounds: np.ndarray, documents: np.ndarray) -> np.ndarray:
    return np.concatenate([column[:0], *(column[bounds[index] : bounds[index + 1]] for index in documents)])
