"""Pieces of Plotly figures, as plain JSON. Colours name tokens of the style sheet, which the page resolves."""

import html
from typing import Any

import numpy as np
import polars as pl
from django.utils.translation import gettext as _
from numpy.typing import ArrayLike

Trace = dict[str, Any]

MOST_POINTS = 200
SERIES_COLOURS = 8
INK = "var(--text)"
MUTED = "var(--text-muted)"
FAINT = "var(--border-strong)"
ACCENT = "var(--accent)"
TERM_COLOUR = "var(--series-1)"
NON_TERM_COLOUR = "var(--series-2)"


def figure(traces: list[Trace], across: dict[str, Any], up: dict[str, Any], **layout: Any) -> dict[str, Any]:
    return {"data": traces, "layout": {"xaxis": across, "yaxis": up, **layout}}


def axis(title: str, **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **settings}


def share_axis(title: str) -> dict[str, Any]:
    return axis(title, range=[-0.02, 1.02], dtick=0.2, tickformat=".0%", hoverformat=".1%")


def line(name: str, across: ArrayLike, up: ArrayLike, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": plain(name),
        "x": listed(across),
        "y": listed(up),
        "line": style,
    }


def markers(name: str, across: ArrayLike, up: ArrayLike, **style: Any) -> Trace:
    return {**line(name, across, up), "mode": "markers", "marker": style}


def guide(across: ArrayLike, up: ArrayLike) -> Trace:
    """A line to read the others against, such as what chance would give."""
    return {**line("", across, up, color=FAINT, dash="dot", width=1), "showlegend": False, "hoverinfo": "skip"}


def series_style(position: int) -> dict[str, Any]:
    dash = "solid" if position < SERIES_COLOURS else "dashdot"
    return {"color": f"var(--series-{position % SERIES_COLOURS + 1})", "dash": dash, "width": 1.6}


def roc_figure(traces: list[Trace], legend_title: str = "") -> dict[str, Any]:
    return figure(
        [guide([0, 1], [0, 1]), *traces],
        share_axis(_("Non-terms let in (false positive rate)")),
        share_axis(_("Terms found (recall)")),
        legend={"title": {"text": legend_title}, "orientation": "v", "x": 1.02, "y": 1, "yanchor": "top"},
    )


def thinned(points: pl.DataFrame, most: int = MOST_POINTS) -> pl.DataFrame:
    """Evenly spaced rows, the first and the last among them."""
    return points if len(points) <= most else points[np.linspace(0, len(points) - 1, most).round().astype(int)]


def plain(text: str) -> str:
    """Plotly reads tags and links in any text."""
    return html.escape(text, quote=False)


def listed(values: ArrayLike) -> list[Any]:
    """JSON has no NaN, and Plotly leaves a gap for null."""
    numbers = np.asarray(values, dtype=float)
    return np.where(np.isfinite(numbers), numbers, np.array(None)).tolist()
