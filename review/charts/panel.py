"""A panel is one chart or table with all that explains it. Dashboards, the API and the study's report show the same."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl
from django.template.defaultfilters import floatformat


class Cell(NamedTuple):
    """`hint` explains a name. `interval` is a figure from 0 to 1 between its bounds, to draw: low, figure, high."""

    text: str
    note: str = ""
    hint: str = ""
    interval: tuple[float, float, float] | None = None


class Table(NamedTuple):
    """The first `names` columns hold words, and the rest figures."""

    header: list[str]
    rows: list[list[Cell]]
    names: int = 1


@dataclass(frozen=True)
class Panel:
    """`figure` is Plotly's JSON and `data` is what downloads.

    `reading` says how to read it, and `finding` what it shows this time. `lacking` says why there is nothing to show
    yet, and `wants_labels` that more labels would mend it.
    """

    key: str
    title: str
    reading: str
    rests_on: str = ""
    finding: str = ""
    lacking: str = ""
    wants_labels: bool = False
    data: pl.DataFrame = field(default_factory=pl.DataFrame)
    figure: dict[str, Any] | None = None
    tables: tuple[Table, ...] = ()
    wide: bool = False

    def to_json(self) -> dict[str, Any]:
        floats = pl.col(pl.Float32, pl.Float64)
        return {
            "key": self.key,
            "title": self.title,
            "reading": self.reading,
            "rests_on": self.rests_on,
            "finding": self.finding,
            "lacking": self.lacking,
            "data": self.data.with_columns(pl.when(floats.is_finite()).then(floats).name.keep()).to_dicts(),
        }


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def number(value: float, decimals: int = 0) -> str:
    """As the reader's language writes it; a dash where it is undefined."""
    return floatformat(value, f"{decimals}g") if math.isfinite(value) else "–"


def significant(value: float, digits: int = 3) -> str:
    """With all its whole digits, and as many decimals as it takes to show this many."""
    magnitude = math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0
    return number(value, max(0, digits - 1 - magnitude))


def percentage(share: float, decimals: int = 1) -> str:
    return f"{number(100 * share, decimals)}\N{NO-BREAK SPACE}%" if math.isfinite(share) else "–"
