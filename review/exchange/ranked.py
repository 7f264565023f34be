"""Writes the ranked candidates of the command line."""

from pathlib import Path

import polars as pl

from extraction.messages import InputError, Message
from review.exchange.entry import PREFERRED, Designation, Entry
from review.exchange.formats.delivery import Delivery
from review.exchange.formats.tbx_writer import write_v2
from review.exchange.tables import FORMULA, xlsx_bytes


def check_extension(path: Path) -> None:
    """For a command to call before its work."""
    if path.suffix.lower() not in (".csv", ".xlsx", ".tbx"):
        raise InputError(Message("The output's name must end in .csv, .xlsx or .tbx: %(name)s", name=path.name))


def write_ranked(table: pl.DataFrame, path: Path, language: str) -> None:
    """The rows and columns as given. TBX takes the rows that are `predicted` or `known`."""
    check_extension(path)
    table = table.with_columns(
        pl.col(pl.List(pl.String)).list.join("|"),
        pl.col(pl.Boolean).cast(pl.Int8),
        pl.col(pl.Float32, pl.Float64).fill_nan(None),
    )
    match path.suffix.lower():
        case ".csv":
            table.with_columns(pl.col(pl.String).str.replace(f"^{FORMULA.pattern}", "'$0")).write_csv(path)
        case ".xlsx":
            # By way of text, so that the single-precision 0.1 doesn't show as 0.100000001.
            table = table.with_columns(pl.col(pl.Float32).cast(pl.String).cast(pl.Float64))
            path.write_bytes(xlsx_bytes(table.columns, table.iter_rows()))
        case ".tbx":
            path.write_bytes(write_v2(_entries(table, language), Delivery(path.stem, language)))


def _entries(table: pl.DataFrame, language: str) -> list[Entry]:
    terms = table.filter(pl.any_horizontal(pl.col("^(predicted|known)$") == 1))
    if terms.is_empty():
        raise InputError(Message("No candidate is predicted to be a term, and a TBX file needs one. Use .csv instead."))
    return [
        Entry(
            [Designation(language, row["term"], PREFERRED)],
            note=f"Score: {row['score']:.3f}; occurrences: {row['count']}",
            by_model=not row.get("known"),
            identifier=f"c{rank}",
        )
        for rank, row in enumerate(terms.iter_rows(named=True), 1)
    ]
