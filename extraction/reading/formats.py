"""The formats that are read, and why others are not."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from extraction.messages import InputError, Message
from extraction.reading.files import SourceFile
from extraction.reading.zips import ENCRYPTED

XML_PROLOGUE = rb"(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE (?!html)[^>]*>)*+"
SIGNATURE_BYTES = 2048


class Format(NamedTuple):
    """`module` has `read(file, language) -> Document`. A signature, which matches a file's start, beats its name."""

    label: str
    module: str
    extensions: tuple[str, ...]
    signature: bytes | None = None
    isolated: bool = True


FORMATS = (
    Format("TXT", "extraction.reading.plain", (".txt", ".text", ".rst", ""), isolated=False),
    Format("Markdown", "extraction.reading.markdown", (".md", ".markdown")),
    Format("PDF", "extraction.reading.pdf", (".pdf",), rb"%PDF-\d"),
    Format("DOCX", "extraction.reading.docx", (".docx", ".docm", ".dotx")),
    Format("ODT", "extraction.reading.odt", (".odt", ".ott"), rb"PK.{28}mimetype[\w/.]+opendocument\.text"),
    Format("PPTX", "extraction.reading.pptx", (".pptx", ".pptm", ".ppsx")),
    Format("HTML", "extraction.reading.html", (".html", ".htm", ".xhtml"), XML_PROLOGUE + rb"(?i:<!DOCTYPE html)"),
    Format("TMX", "extraction.reading.tmx", (".tmx",), XML_PROLOGUE + rb"<tmx\b"),
    Format(
        "XLIFF", "extraction.reading.xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff"), XML_PROLOGUE + rb"<xliff\b"
    ),
    Format("SRT", "extraction.reading.srt", (".srt",)),
    Format("CoNLL-U", "extraction.reading.conllu", (".conllu",)),
)
FORMAT_BY_EXTENSION = {extension: format for format in FORMATS for extension in format.extensions}

TERM_LIST = Message(
    "This is a term list or a termbase, not a document. Import it into the termbase, or give it to --known."
)
OLD_OFFICE = Message("This format is unsupported. Open the file in Word or PowerPoint and save it as DOCX or PPTX.")
SCANNED = Message("The file is scanned or a picture: it has no text. Run it through OCR first.")
REFUSED_EXTENSIONS = (
    dict.fromkeys([".tbx", ".csv", ".tsv", ".tab", ".utf8", ".xlsx", ".xls", ".ods"], TERM_LIST)
    | dict.fromkeys([".doc", ".ppt", ".rtf"], OLD_OFFICE)
    | dict.fromkeys([".png", ".jpg", ".jpeg", ".tif", ".tiff"], SCANNED)
    | dict.fromkeys(
        [".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz"],
        Message("This kind of archive is unsupported. Unpack it, or pack the files as a ZIP."),
    )
)
# Office keeps both its old formats and its encrypted new ones in this container.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
REFUSED_SIGNATURES = {
    XML_PROLOGUE + rb"<(?:martif|tbx)\b": TERM_LIST,
    rb"\{\\rtf": OLD_OFFICE,
    COMPOUND_FILE: OLD_OFFICE,
}

_SIGNATURES: list[tuple[re.Pattern[bytes], Format | Message]] = [
    *((re.compile(format.signature, re.DOTALL), format) for format in FORMATS if format.signature),
    *((re.compile(signature, re.DOTALL), reason) for signature, reason in REFUSED_SIGNATURES.items()),
]


def is_encrypted_office_file(data: bytes) -> bool:
    return data.startswith(COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data


def format_of(file: SourceFile) -> Format:
    """Raises InputError, with the reason, for a file that no format reads."""
    if not file.data or file.data.isspace():
        raise InputError(Message("The file is empty."))
    if is_encrypted_office_file(file.data):
        raise InputError(ENCRYPTED)
    extension = PurePosixPath(file.name).suffix.lower()
    signed = (outcome for signature, outcome in _SIGNATURES if signature.match(file.data, 0, SIGNATURE_BYTES))
    outcome = REFUSED_EXTENSIONS.get(extension) or next(signed, None) or FORMAT_BY_EXTENSION.get(extension)
    if isinstance(outcome, Format):
        return outcome
    raise InputError(
        outcome
        or Message(
            "The format %(extension)s is unsupported. Save the file as one of these: %(formats)s.",
            extension=extension,
            formats=", ".join(format.label for format in FORMATS),
        )
    )
