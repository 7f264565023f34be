"""A trained model as it is stored: two tables of counts, in gzipped TSV, and a list of inflections."""

import gzip
from pathlib import Path
from typing import NamedTuple

import polars as pl

LOWER_GROUP = "<lower>"
CAPITAL_GROUP = "<capital>"
BOUNDARY_STATE = "<boundary> <boundary>"

_SCHEMAS: dict[str, dict[str, type[pl.DataType]]] = {
    "lexicon": {"word": pl.String, "category": pl.String, "count": pl.UInt32},
    "trigrams": {"first": pl.String, "second": pl.String, "third": pl.String, "count": pl.UInt32},
    "inflections": {"removed": pl.String, "added": pl.String},
}


class Counts(NamedTuple):
    """A category is written `tag/feature/...`, and a state `category group`."""

    lexicon: pl.DataFrame
    trigrams: pl.DataFrame
    inflections: pl.DataFrame

    def save(self, folder: Path) -> None:
        for name, table in self._asdict().items():
            text = table.write_csv(separator="\t")
            (folder / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))

    @classmethod
    def load(cls, folder: Path) -> "Counts":
        return cls(
            **{
                name: pl.read_csv((folder / f"{name}.tsv.gz").read_bytes(), separator="\t", schema=pl.Schema(schema))
                for name, schema in _SCHEMAS.items()
            }
        )
