"""Pre-tagged text in CoNLL-U, a sentence a line."""

from collections.abc import Iterator
from typing import NamedTuple

from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.clutter import find_clutter
from extraction.reading.document import Document, TaggedWord
from extraction.reading.files import SourceFile
from extraction.reading.plain import decode

COLUMNS = 10


class _Word(NamedTuple):
    form: str
    upos: str
    xpos: str
    glued: bool


def read(file: SourceFile, language: str | None) -> Document:
    lines: list[str] = []
    tagged: list[TaggedWord] = []
    offset = 0
    for sentence in _sentences(normalise(decode(file.data))):
        pieces = []
        for word in sentence:
            tagged.append(TaggedWord(offset, offset + len(word.form), word.upos, word.xpos, not pieces))
            pieces.append(word.form if word.glued and len(pieces) < len(sentence) - 1 else word.form + " ")
            offset += len(pieces[-1])
        lines.append("".join(pieces)[:-1])
    has_tags = any(word.upos != "_" or word.xpos != "_" for word in tagged)
    return Document(file.name, "\n".join(lines), clutter=find_clutter(lines), tagged=tagged if has_tags else [])


def _sentences(source: str) -> Iterator[list[_Word]]:
    """Words as written: a contraction such as `del` stays whole, with the tags of its first part."""
    sentence: list[_Word] = []
    parts = range(0)
    for number, line in enumerate([*source.splitlines(), ""], start=1):
        if not line.strip():
            if sentence:
                yield sentence
            sentence, parts = [], range(0)
        elif not line.startswith("#"):
            columns = line.strip().split("\t")
            first, _, last = columns[0].partition("-")
            if len(columns) != COLUMNS or not (first + last).replace(".", "").isdecimal() or not columns[1].strip():
                raise InputError(
                    Message("Line %(line)s isn't CoNLL-U: a word needs ten columns, separated by tabs.", line=number)
                )
            word = _Word(columns[1].strip(), columns[3], columns[4], "SpaceAfter=No" in columns[9])
            if "." in columns[0] or not first:
                continue
            if last:
                parts = range(int(first), int(last) + 1)
                sentence.append(word)
            elif int(first) not in parts:
                sentence.append(word)
            elif int(first) == parts.start:
                sentence[-1] = sentence[-1]._replace(upos=word.upos, xpos=word.xpos)
