"""Why a readable document may still not belong in a corpus."""

from extraction.messages import Message
from extraction.reading.document import Document
from extraction.text.detection import detect_any_language


def other_language(document: Document, language: str) -> Message | None:
    """None unless the document is clearly in another language."""
    found = detect_any_language(document.text)
    if found in (None, language):
        return None
    return Message("It seems to be in another language (%(code)s).", code=found)


def duplicate_of(name: str) -> Message:
    return Message("It is a duplicate: “%(name)s” has the same text.", name=name)
