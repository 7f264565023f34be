"""One spelling for characters that look alike, whatever program wrote the file."""

import re
import unicodedata

LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFB00, 0xFB07), 0x132, 0x133]}
INVISIBLE = "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff\ufffe\uffff"
REPLACEMENTS = LIGATURES | dict.fromkeys(INVISIBLE, "") | dict.fromkeys("\u2010\u2011", "-")
# Controls, spaces of other widths, halves of surrogate pairs, and the private characters of symbol fonts.
BLANKS = "\x00-\x08\x0e-\x1f\x7f-\xa0\u2000-\u200a\u202f\u205f\u3000\ud800-\uf8ff"
IRREGULAR = re.compile(f"[{BLANKS}{''.join(REPLACEMENTS)}]")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
NOTE_NUMBERS = r"\[?\d{1,3}(?:[,–-] ?\d{1,3})*\]?"
# After a word or its punctuation. A unit or a variable, as in cm² and R², is too short.
BEFORE_NOTE_NUMBERS = r"[^\W\d]{3}|[^\W\d][.,;:)”’\"]|[)”’\"][.,;:]"
ASCII_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x20), 0x7F])


def normalise(text: str) -> str:
    """NFC, without ligatures, invisible characters or controls other than tabs and line breaks."""
    if text.isascii() and len(text.encode().translate(None, ASCII_CONTROLS)) == len(text):
        return text
    text = TERMINAL_COLOUR.sub("", text).replace("\xad\r", "-\r").replace("\xad\n", "-\n")
    return unicodedata.normalize("NFC", IRREGULAR.sub(lambda found: REPLACEMENTS.get(found[0], " "), text))


def one_line(text: str) -> str:
    return " ".join(normalise(text).split())
