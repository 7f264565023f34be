"""Tables for spreadsheets, in which users' text stays text. Every download that is a table is written here."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from extraction.messages import InputError, Message

Cell = str | int | float | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# An apostrophe keeps a spreadsheet from running a cell. Text that already has one there gets another, to be reversible.
FORMULA = re.compile(r"'*\s*[=+\-@]")


def unguard(cell: str) -> str:
    """The text that `csv_bytes` was given."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> bytes:
    """CSV for Excel, which needs the byte order mark to read UTF-8. None and NaN are empty."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows([_csv_cell(cell) for cell in row] for row in chain([header], rows))
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if FORMULA.match(cell) else cell
    return cell if cell is not None and math.isfinite(cell) else None


def xlsx_bytes(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """A workbook with a frozen, filterable header, whose text cells stay text when they are edited."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        as_text = workbook.add_format({"num_format": "@"})
        sheet.freeze_panes(1, 0)
        bold = workbook.add_format({"bold": True, "bottom": 1})
        widths = [len(name) for name in header]
        for column, name in enumerate(header):
            sheet.write_string(0, column, name, bold)
        number = 0
        for number, row in enumerate(rows, start=1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    widths[column] = max(widths[column], len(cell))
                    overflow = cell and sheet.write_string(number, column, cell, as_text)
                else:
                    overflow = cell is not None and math.isfinite(cell) and sheet.write_number(number, column, cell)
                if overflow:
                    raise InputError(Message("Row %(row)s is more than a workbook can hold. Use CSV.", row=number + 1))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, min(max(width + 3, 10), 50))
        sheet.autofilter(0, 0, number, len(header) - 1)
    return file.getvalue()
