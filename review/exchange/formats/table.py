"""The formats that a termbase exports to. The export page, the API and the contract tests follow this table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from extraction.messages import translatable
from review.exchange.entry import Entry
from review.exchange.formats import deepl, omegat, skos, spreadsheet, tbx_writer
from review.exchange.formats.delivery import Delivery
from review.exchange.tables import CSV_TYPE, XLSX_TYPE

_NO_HISTORY = translatable("The history of the entries, which only the project's archive holds.")
_TSV_TYPE = "text/tab-separated-values; charset=utf-8"


@dataclass(frozen=True)
class Format:
    label: str
    purpose: str
    extension: str
    content_type: str
    write: Callable[[Sequence[Entry], Delivery], bytes]
    never_holds: str = _NO_HISTORY
    bilingual: bool = False


FORMATS = {
    "tbx2": Format(
        "TBX v2",
        translatable("For translation tools, such as OmegaT and Weblate"),
        "tbx",
        "application/x-tbx+xml",
        tbx_writer.write_v2,
    ),
    "tbx3": Format(
        "TBX-Basic v3",
        translatable("The current ISO standard"),
        "tbx",
        "application/x-tbx+xml",
        tbx_writer.write_v3,
    ),
    "xlsx": Format("Excel", translatable("For clients, and for Trados"), "xlsx", XLSX_TYPE, spreadsheet.write_xlsx),
    "csv": Format("CSV", translatable("With commas"), "csv", CSV_TYPE, spreadsheet.write_csv),
    "csv-semicolon": Format(
        "CSV (;)",
        translatable("With semicolons, for Excel where decimals take a comma"),
        "csv",
        CSV_TYPE,
        spreadsheet.write_semicolon_csv,
    ),
    "omegat": Format(
        "OmegaT",
        translatable("A glossary for one pair of languages"),
        "txt",
        _TSV_TYPE,
        omegat.write,
        translatable("Other languages, contexts, sources, grammar, subject fields, statuses and history."),
        bilingual=True,
    ),
    "deepl": Format(
        "DeepL",
        translatable("One translation for each term"),
        "tsv",
        _TSV_TYPE,
        deepl.write,
        translatable("Everything but the source terms and their first-choice equivalent."),
        bilingual=True,
    ),
    "skos": Format(
        "SKOS",
        translatable("For thesaurus and linked-data tools"),
        "ttl",
        "text/turtle; charset=utf-8",
        skos.write,
        translatable("The grammar, types and notes of single terms, and the history."),
    ),
}
