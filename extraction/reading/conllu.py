"""Pre-tagged text in CoNLL-U, a sentence a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.clutter import find_clutter
from extraction.reading.document import Document, TaggedWord
from extraction.reading.files import SourceFile
from extraction.reading.plain import decode

COLUMNS = 10
WORD_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")


class _Word(NamedTuple):
    form: str
    upos: str
    xpos: str
    glued: bool


def read(file: SourceFile, language: str | None) -> Document:
    lines: list[str] = []
    tagged: list[TaggedWord] = []
    offset = 0
    for sentence in map(_as_written, sentence_rows(normalise(decode(file.data)))):
        pieces: list[str] = []
        for word in sentence:
            tagged.append(TaggedWord(offset, offset + len(word.form), word.upos, word.xpos, not pieces))
            pieces.append(word.form if word.glued and len(pieces) < len(sentence) - 1 else word.form + " ")
            offset += len(pieces[-1])
        lines.append("".join(pieces)[:-1])
    has_tags = any(word.upos != "_" or word.xpos != "_" for word in tagged)
    return Document(file.name, "\n".join(lines), clutter=find_clutter(lines), tagged=tagged if has_tags else [])


def sentence_rows(source: str) -> Iterator[list[list[str]]]:
    """The ten columns of each line, sentence by sentence. Ranges such as 1-2 are kept; empty nodes are not."""
    rows: list[list[str]] = []
    for number, line in enumerate([*source.splitlines(), ""], start=1):
        if not line.strip():
            if rows:
                yield rows
            rows = []
        elif not line.startswith("#"):
            columns = line.strip().split("\t")
            if len(columns) != COLUMNS or not WORD_ID.fullmatch(columns[0]) or not columns[1].strip():
                raise InputError(
                    Message("Line %(line)s isn't CoNLL-U: a word needs ten columns, separated by tabs.", line=number)
                )
            if "." not in columns[0]:
                rows.append(columns)


def _as_written(rows: list[list[str]]) -> list[_Word]:
    """A contraction such as `del` stays whole, with the tags of its first part."""
    words: list[_Word] = []
    parts = range(0)
    for word_id, form, _lemma, upos, xpos, *_syntax, misc in rows:
        first, _, last = word_id.partition("-")
        if last or int(first) not in parts:
            words.append(_Word(form.strip(), upos, xpos, "SpaceAfter=No" in misc))
            parts = range(int(first), int(last or 0) + 1)
        elif int(first) == parts.start:
            words[-1] = words[-1]._replace(upos=upos, xpos=xpos)
    return words
