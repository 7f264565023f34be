"""SubRip subtitles. Sentences run on from line to line and from cue to cue."""

import re
from html import unescape

from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.composition import compose
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.plain import decode
from extraction.reading.wrapping import BULLET, breaks_word

TIMING = re.compile(r"[\d:,.]+ ?--> ?[\d:,.]+")
STYLING = re.compile(r"</?[a-zA-Z][^<>]*>|\{\\[^{}]*\}")
FINISHED = re.compile(r"[.!?♪\])][\"'”’»]?$")


def read(file: SourceFile, language: str | None) -> Document:
    source = normalise(unescape(STYLING.sub("", decode(file.data))))
    lines = [" ".join(line.split()) for line in source.splitlines() if line.strip()]
    if not any(map(TIMING.match, lines)):
        raise InputError(Message("The file has no subtitle timings. If it is plain text, give it the ending .txt."))
    pieces: list[str] = []
    above, opens_cue = "", False
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if TIMING.match(line):
            opens_cue = True
        elif not (line.isdigit() and TIMING.match(below)):
            pieces += _joint(above, line, opens_cue), line
            above, opens_cue = line, False
    return compose(file.name, "".join(pieces).split("\0"))


def _joint(above: str, line: str, opens_cue: bool) -> str:
    if breaks_word(above, line):
        return "\n"
    new_speaker = BULLET.match(line)
    new_sentence = not line[0].islower() and (FINISHED.search(above[-2:]) or (opens_cue and above[-1:] != ","))
    return "\0" if not above or new_speaker or new_sentence else " "
