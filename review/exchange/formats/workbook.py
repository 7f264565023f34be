"""Reads Excel and OpenDocument workbooks."""

import io
from datetime import datetime, time

from extraction.messages import InputError, Message
from review.exchange.columns import Rows
from review.exchange.grids import check_size


def read_sheets(data: bytes) -> dict[str, Rows]:
    """The visible sheets that hold anything."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except PasswordError as error:
        raise InputError(Message("The workbook is encrypted. Save it without its password.")) from error
    except CalamineError as error:
        raise InputError(Message("The file is not a workbook, or is damaged.")) from error
    return {name: check_size([list(map(_text, row)) for row in rows]) for name, rows in sheets.items() if rows}


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell).strip()
