"""Reads Excel and OpenDocument workbooks."""

import io
import json
from contextlib import closing
from datetime import datetime, time

from extraction.messages import InputError, Message
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.formats import is_encrypted_office_file
from extraction.reading.isolation import ParserProcess
from extraction.reading.zips import ENCRYPTED, open_zip

Rows = list[list[str]]


def read_sheets(data: bytes) -> dict[str, Rows]:
    """The visible sheets that hold anything. One stray cell in a far corner can swell the parser, so it runs apart."""
    if data.startswith(b"PK"):
        open_zip(io.BytesIO(data)).close()
    with closing(ParserProcess()) as parser:
        return json.loads(parser.read(__name__, SourceFile("workbook", data), None).text)


def read(file: SourceFile, language: str | None) -> Document:
    """Runs in the parser's process, whose reply is a document: its text is the sheets, as JSON."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except CalamineError as error:
        if isinstance(error, PasswordError) or is_encrypted_office_file(file.data):
            raise InputError(ENCRYPTED) from error
        raise InputError(Message("The file is not a workbook, or it is damaged.")) from error
    texts = {name: [trimmed(list(map(_text, row))) for row in rows] for name, rows in sheets.items() if rows}
    return Document(file.name, json.dumps(texts))


def trimmed(row: list[str]) -> list[str]:
    """Without the empty cells at its end."""
    while row and not row[-1]:
        row.pop()
    return row


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).strip()
