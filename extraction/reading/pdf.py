"""PDFs: from PDFium's characters to lines with their place on the page."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_raw

from extraction.messages import InputError
from extraction.reading.characters import BEFORE_NOTE_NUMBERS, NOTE_NUMBERS, one_line
from extraction.reading.composition import compose, describe
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.formats import SCANNED
from extraction.reading.page_layout import Line, in_reading_order, paragraphs_from, without_running_heads
from extraction.reading.zips import DAMAGED, ENCRYPTED

# PDFium gives a hyphen at a line's end as one of these, and leaves out the line break.
LINE_END_HYPHENS = "\x02\ufffe"
WORD = re.compile(rf"[^\s{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?")
NOTE_MARK = re.compile(rf"(?:{BEFORE_NOTE_NUMBERS})({NOTE_NUMBERS})[.,;:)]?$")
FOOTNOTE_NUMBER = re.compile(r"\d{1,3}(?=[^\W\d]{2}|[AI]$)")
# A gap this many times the type's height separates columns or cells.
WIDE_GAP = 1.2
# Older TeX fonts draw an accent and then its letter.
ACCENTS = {"´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303"}
LOOSE_ACCENT = re.compile(r"([´¨ˆ˜]|(?<=\w)`) ?([aeiouınAEIOUN])")

Box = tuple[float, float, float, float]


class _Word(NamedTuple):
    text: str
    left: float
    bottom: float
    right: float
    top: float


def read(file: SourceFile, language: str | None) -> Document:
    try:
        with closing(pdfium.PdfDocument(file.data)) as pdf:
            pages = [_lines_of(pdf, number) for number in range(len(pdf))]
            pages = [in_reading_order(lines) for lines in without_running_heads(pages)]
            if not any(pages) and any(any(page.get_objects([pdfium_raw.FPDF_PAGEOBJ_IMAGE])) for page in pdf):
                raise InputError(SCANNED)
            title, author, date = map(pdf.get_metadata_value, ["Title", "Author", "CreationDate"])
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium_raw.FPDF_ERR_PASSWORD, pdfium_raw.FPDF_ERR_SECURITY)
        raise InputError(ENCRYPTED if locked else DAMAGED) from error
    return describe(compose(file.name, paragraphs_from(pages)), title=title, author=author, date=date)


def _lines_of(pdf: pdfium.PdfDocument, number: int) -> list[Line]:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as characters:
        return list(_PageText(page, characters, number).lines())


class _PageText:
    def __init__(self, page: pdfium.PdfPage, characters: pdfium.PdfTextPage, number: int) -> None:
        self.handle, self.number = characters.raw, number
        count = characters.count_chars()
        self.text = characters.get_text_range(errors="replace")
        if len(self.text) != count:
            # Offsets into the text must be PDFium's indices of characters.
            codes = (pdfium_raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
        angles = [pdfium_raw.FPDFText_GetCharAngle(self.handle, count * fifth // 5) for fifth in range(5)]
        self.quarter_turns = median_low(round(max(angle, 0) / (math.pi / 2)) % 4 for angle in angles)
        self.rectangle = pdfium_raw.FS_RECTF()
        _, self.foot, _, self.head = self._upright(*page.get_bbox())

    def lines(self) -> Iterator[Line]:
        for row in self._rows():
            gaps = [after.left - word.right for word, after in pairwise(row)]
            size = max(median_low(word.top - word.bottom for word in row), 1)
            # Justification stretches every space of a line; a gutter is wider than the others.
            wide = min(max(WIDE_GAP * size, 2.5 * min(gaps, default=0)), 2 * WIDE_GAP * size)
            words = row[:1]
            for word, gap in zip(row[1:], gaps, strict=True):
                if gap > wide and _may_part(words, word):
                    yield from self._line(words, size)
                    words = []
                words.append(word)
            yield from self._line(words, size)

    def _rows(self) -> Iterator[list[_Word]]:
        """Words that follow each other at one height. PDFium's own line breaks also come after superscripts."""
        row: list[_Word] = []
        for found in WORD.finditer(self.text):
            left, bottom, _, top = self._box(found.start())
            word = _Word(self._without_note_mark(found), left, bottom, self._box(found.end() - 1)[2], top)
            if row and not _stands_after(row[-1], word):
                yield row
                row = []
            row.append(word if row else self._opening(word, found))
        if row:
            yield row

    def _without_note_mark(self, word: re.Match[str]) -> str:
        """The raised number of a note or a citation is no part of the word before it."""
        mark = None if word[0].isalpha() else NOTE_MARK.search(self.text, word.start(), word.end())
        if mark and self._is_raised(mark.start(1), beside=mark.start()):
            return self.text[word.start() : mark.start(1)] + self.text[mark.end(1) : word.end()]
        return word[0]

    def _opening(self, word: _Word, found: re.Match[str]) -> _Word:
        """Nor is a footnote's own number a part of its first word."""
        number = FOOTNOTE_NUMBER.match(word.text)
        if not (number and self._is_raised(found.start(), beside=found.start() + number.end())):
            return word
        _, bottom, _, top = self._box(found.start() + number.end())
        return word._replace(text=f"{number[0]} {word.text[number.end() :]}", bottom=bottom, top=top)

    def _is_raised(self, index: int, beside: int) -> bool:
        _, bottom, _, top = self._box(beside)
        return self._box(index)[1] > bottom + 0.2 * (top - bottom)

    def _line(self, words: list[_Word], size: float) -> Iterator[Line]:
        text = " ".join(word.text for word in words).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text.endswith((*LINE_END_HYPHENS, "\xad")):
            text = text[:-1] + "-"
        if text := one_line(LOOSE_ACCENT.sub(_accented, text)):
            bottom = median_low(word.bottom for word in words)
            height = (bottom - self.foot) / max(self.head - self.foot, 1)
            yield Line(text, self.number, words[0].left, words[-1].right, bottom, size, height)

    def _box(self, index: int) -> Box:
        box = self.rectangle
        pdfium_raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        return self._upright(box.left, box.bottom, box.right, box.top)

    def _upright(self, left: float, bottom: float, right: float, top: float) -> Box:
        for _ in range(self.quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        return left, bottom, right, top


def _stands_after(before: _Word, word: _Word) -> bool:
    overlap = min(before.top, word.top) - max(before.bottom, word.bottom)
    lesser_size = min(before.top - before.bottom, word.top - word.bottom)
    return overlap >= 0.4 * lesser_size and word.right >= before.left and before.text[-1] not in LINE_END_HYPHENS


def _may_part(words: list[_Word], word: _Word) -> bool:
    """A section's or an item's number stays with its text, and so does a page number in a contents list."""
    return not word.text.isdigit() and (len(words) > 1 or any(map(str.isalpha, words[0].text[1:])))


def _accented(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + ACCENTS[found[1]])
