"""Panels outside the app: as one page that needs no server, and as plain text."""

from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.template import Context, Engine

from review.charts.panel import Panel, sentences
from review.exchange.tables import csv_bytes

STYLE_SHEETS = ("tokens", "base", "controls", "components", "dashboards")


def report_page(assets: Path, sections: dict[str, list[Panel]], downloads: dict[str, bytes], **context: Any) -> str:
    """`assets` holds the templates and static folders. `downloads` are files by name, which the page carries."""
    static = assets / "static"
    engine = Engine(dirs=[str(assets / "templates")], libraries={"i18n": "django.templatetags.i18n"})
    context |= {
        "sections": [(heading, list(map(_with_data, panels))) for heading, panels in sections.items()],
        "downloads": [(name, _data_url(data)) for name, data in downloads.items()],
        "styles": [(static / "css" / f"{name}.css").read_text(encoding="utf-8") for name in STYLE_SHEETS],
        "plotly": files("plotly").joinpath("package_data/plotly.min.js").read_text(encoding="utf-8"),
        "charts": (static / "js" / "dashboards" / "charts.js").read_text(encoding="utf-8"),
    }
    return engine.get_template("dashboards/report.html").render(Context(context))


def as_text(panel: Panel) -> str:
    lines = [panel.title, ""]
    for table in panel.tables:
        rows = [table.header, *([f"{cell.text} {cell.note}".strip() for cell in row] for row in table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", sentences(panel.finding, panel.rests_on), ""])


def _with_data(panel: Panel) -> tuple[Panel, str]:
    return panel, _data_url(csv_bytes(panel.data.columns, panel.data.iter_rows()))


def _data_url(data: bytes) -> str:
    return f"data:application/octet-stream;base64,{b64encode(data).decode()}"
