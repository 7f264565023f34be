"""Plain text, in any usual encoding."""

import re

import chardet

from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.composition import compose
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.formats import TERM_LIST
from extraction.reading.wrapping import unwrap

# What Windows, Excel and old Macs write. Each further code page is one more that a short text can be mistaken for.
ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 iso8859-15 mac-roman cp850"
    " cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp932 cp949 gb18030 big5hkscs"
)
SAMPLE_LENGTH = 2000
GLOSSARY_LINE = re.compile(r"(?=[^\t]*[^\W\d])[^\t]{1,79}[^\t.:)]\t(?:[^\t]{0,79}[^\t.?!\d])?(?:\t|$)")


def decode(data: bytes) -> str:
    """Bytes as text, without a byte order mark. Raises InputError where they aren't text."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS.split())["encoding"]
    if encoding is None:
        raise InputError(Message("The file is binary, not text."))
    return data.decode(encoding, errors="replace")


def read(file: SourceFile, language: str | None) -> Document:
    text = normalise(decode(file.data))
    if _is_glossary(text):
        raise InputError(TERM_LIST)
    return compose(file.name, unwrap(text))


def _is_glossary(text: str) -> bool:
    """OmegaT's glossaries end in .txt too: every line has a term, a tab and its translation."""
    lines = [line for line in text[:SAMPLE_LENGTH].splitlines() if line.strip() and not line.startswith("#")]
    whole_lines = lines[:-1] if len(text) > SAMPLE_LENGTH else lines
    return len(whole_lines) > 1 and all(map(GLOSSARY_LINE.match, whole_lines))
