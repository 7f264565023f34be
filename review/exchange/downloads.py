"""Files as HTTP responses."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from review.exchange.tables import CSV_TYPE, XLSX_TYPE, Cell, csv_bytes, xlsx_bytes


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header that names a download. `name` may be any text of the user's."""
    file_name = f"{slugify(name, allow_unicode=True)[:100] or 'terms'}.{extension}"
    return {"Content-Disposition": str(content_disposition_header(as_attachment=True, filename=file_name))}


def download(name: str, extension: str, content_type: str, data: bytes) -> HttpResponse:
    return HttpResponse(data, content_type=content_type, headers=attachment(name, extension))


def table_download(
    name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]], extension: str = "csv"
) -> HttpResponse:
    if extension == "xlsx":
        return download(name, "xlsx", XLSX_TYPE, xlsx_bytes(header, rows))
    return download(name, "csv", CSV_TYPE, csv_bytes(header, rows))
