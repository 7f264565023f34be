"""Files to documents."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib import import_module

from extraction.messages import InputError, Message
from extraction.reading.document import Document
from extraction.reading.files import Skipped, SourceFile
from extraction.reading.formats import format_of
from extraction.reading.isolation import ParserProcess

LETTER = re.compile(r"[^\W\d_]")


def read_files(files: Iterable[SourceFile | Skipped], language: str | None) -> Iterator[Document | Skipped]:
    """One result a file, in order. What is already skipped passes through.

    `language` picks the side of a bilingual file. One call shares a parser process among its files.
    """
    with closing(ParserProcess()) as parsers:
        for file in files:
            yield file if isinstance(file, Skipped) else _read(file, language, parsers)


def _read(file: SourceFile, language: str | None, parsers: ParserProcess) -> Document | Skipped:
    try:
        format = format_of(file)
        if format.isolated:
            document = parsers.read(format.module, file, language)
        else:
            document = import_module(format.module).read(file, language)
    except InputError as error:
        return Skipped(file.name, error.message)
    return document if LETTER.search(document.text) else Skipped(file.name, Message("The file holds no words."))
