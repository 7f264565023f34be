"""Files to documents."""

from collections.abc import Iterable, Iterator

from extraction.messages import InputError, Message
from extraction.reading import plain
from extraction.reading.document import Document
from extraction.reading.files import Skipped, SourceFile


def read_files(files: Iterable[SourceFile | Skipped], language: str | None) -> Iterator[Document | Skipped]:
    """One result a file, in order. What is already skipped passes through."""
    for file in files:
        try:
            if isinstance(file, Skipped):
                yield file
                continue
            if not file.data.strip():
                raise InputError(Message("The file is empty."))
            yield plain.read(file, language)
        except InputError as error:
            yield Skipped(file.name, error.message)
