"""Plain text, in any usual encoding."""

import chardet

from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.composition import compose
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.wrapping import unwrap

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso8859-15", "mac-roman")


def decode(data: bytes) -> str:
    """Bytes as text, without a byte order mark. Raises InputError where they aren't text."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(Message("The file is binary, not text."))
    return data.decode(encoding, errors="replace")


def read(file: SourceFile, language: str | None) -> Document:
    return compose(file.name, unwrap(normalise(decode(file.data))))
