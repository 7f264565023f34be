"""One measure at every threshold: its table, and its precision-recall, lift and cost curves beside the model's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from django.utils.translation import gettext as _

from extraction.evaluation.curves import Curve
from extraction.evaluation.operating import cost_curve
from extraction.measures.table import MEASURES_BY_KEY
from review.charts.drawing import Trace, axis, figure, guide, line, share_axis, thinned
from review.charts.evidence import BASELINE, MODEL, Evidence, name_of, styles_of
from review.charts.panel import Cell, Panel, Table, number, percentage, significant

SHOWN_RECALLS = np.arange(1, 11) / 10


def threshold_panels(evidence: Evidence, key: str) -> list[Panel]:
    if key != MODEL and MEASURES_BY_KEY[key].multiword_only and evidence.length == "all":
        evidence = evidence.of_length("longer")
    curves = evidence.curves([MODEL, BASELINE, key])
    return [
        _threshold_table(evidence, key, curves.get(key)),
        _precision_recall(evidence, curves),
        _lift(evidence, curves),
        _cost(evidence, curves),
    ]


def _threshold_table(evidence: Evidence, key: str, curve: Curve | None) -> Panel:
    title = _("Thresholds of %(measure)s") % {"measure": name_of(key)}
    reading = _(
        "What you get by calling a term all that reaches the threshold, with a row for each further tenth of the "
        "terms. The download has every threshold."
    )
    panel = evidence.panel("thresholds", title, reading)
    if panel.lacking:
        return panel
    if curve is None:
        return replace(panel, lacking=_("Too few of these labels have this score. Choose another."))
    counts = {"true_positives": _("Terms"), "false_positives": _("Non-terms")}
    shares = {"recall": _("Recall"), "false_positive_rate": _("FP rate"), "precision": _("Precision")}
    data = pl.DataFrame({"threshold": curve.thresholds, **{name: getattr(curve, name) for name in counts | shares}})[1:]
    rows = [
        [
            Cell(f"≥ {significant(row['threshold'])}"),
            *(Cell(number(row[name])) for name in counts),
            *(Cell(percentage(row[name], 0)) for name in shares),
        ]
        for row in data[np.unique(np.searchsorted(data["recall"], SHOWN_RECALLS))].iter_rows(named=True)
    ]
    header = [_("Threshold"), *counts.values(), *shares.values()]
    return replace(panel, data=data, tables=(Table(header, rows),))


def _precision_recall(evidence: Evidence, curves: dict[str, Curve]) -> Panel:
    reading = _("From left to right you find more of the terms; the height is the share of your reading that is terms.")
    return _draw(
        evidence.panel("precision-recall", _("Precision and recall"), reading),
        curves,
        lambda curve: (curve.recall[1:], curve.precision[1:]),
        {"recall": share_axis(_("Terms found (recall)")), "precision": share_axis(_("Precision"))},
        [],
    )


def _lift(evidence: Evidence, curves: dict[str, Curve]) -> Panel:
    reading = _("How many times more terms you find, reading from the top, than by reading in a random order.")
    return _draw(
        evidence.panel("lift", _("Lift"), reading),
        curves,
        lambda curve: (curve.share_read[1:], curve.lift[1:]),
        {"share_read": share_axis(_("Share of the list read")), "lift": axis(_("Lift"), rangemode="tozero")},
        [guide([0, 1], [1, 1])],
    )


def _cost(evidence: Evidence, curves: dict[str, Curve]) -> Panel:
    reading = _(
        "Lower is cheaper. To the left, terms are rare or a wrong one is costly; to the right, a missed one is. "
        "The dotted roof is the cost of rejecting or accepting everything."
    )
    return _draw(
        evidence.panel("cost", _("Cost curves"), reading),
        curves,
        cost_curve,
        {"probability_cost": axis(_("Probability cost")), "expected_cost": axis(_("Normalised expected cost"))},
        [guide([0, 0.5, 1], [0, 0.5, 0])],
    )


def _draw(
    panel: Panel,
    curves: dict[str, Curve],
    coordinates: Callable[[Curve], tuple[np.ndarray, np.ndarray]],
    axes: dict[str, dict[str, Any]],
    guides: list[Trace],
) -> Panel:
    if panel.lacking:
        return panel
    (across, up), styles = axes, styles_of(list(curves))
    points = {
        key: thinned(pl.DataFrame({"measure": key, **dict(zip(axes, coordinates(curve), strict=True))}))
        for key, curve in curves.items()
    }
    traces = [line(name_of(key), each[across], each[up], **styles[key]) for key, each in points.items()]
    return replace(panel, data=pl.concat(points.values()), figure=figure([*guides, *traces], axes[across], axes[up]))
