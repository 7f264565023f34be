"""A form is a spelling of a term. Two spellings are the same form when they fold alike."""

import re
import unicodedata

PLAIN_MARKS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": ""}
# As NFD sets them apart, with the vowel points of Hebrew and Arabic. Other scripts' marks belong to the spelling.
ACCENT = re.compile("[\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]")
_TO_PLAIN_MARKS = str.maketrans(PLAIN_MARKS)


def fold(form: str) -> str:
    """In lower case, with plain apostrophes and hyphens and single spaces."""
    return " ".join(unicodedata.normalize("NFC", form).translate(_TO_PLAIN_MARKS).lower().split())


def fold_for_search(text: str) -> str:
    """Folded, and without accents."""
    return ACCENT.sub("", unicodedata.normalize("NFD", fold(text)))
