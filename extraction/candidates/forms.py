"""A form is a spelling of a term. Two spellings are the same form when they fold alike."""

import unicodedata

PLAIN_MARKS = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\u00ad": ""}
_TO_PLAIN_MARKS = str.maketrans(PLAIN_MARKS)


def fold(form: str) -> str:
    """In lower case, with plain apostrophes and hyphens and single spaces."""
    return " ".join(unicodedata.normalize("NFC", form).translate(_TO_PLAIN_MARKS).lower().split())


def fold_for_search(text: str) -> str:
    """Folded, and without accents."""
    letters = unicodedata.normalize("NFD", fold(text))
    return "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
