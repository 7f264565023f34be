"""Which measure tells terms from non-terms: ROC curves, their areas, and how far the measures agree."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from extraction.evaluation.curves import Curve, band
from extraction.measures.comparison import Ratios
from extraction.measures.table import DIMENSIONS, MEASURES, MEASURES_BY_KEY
from review.charts.drawing import INK, figure, line, listed, plain, roc_figure, series_style, thinned
from review.charts.evidence import (
    BASELINE,
    FEWEST_OF_A_CLASS,
    LENGTHS,
    MODEL,
    NO_REFERENCE,
    Evidence,
    name_of,
    scope_sentence,
    styles_of,
)
from review.charts.panel import Cell, Panel, Table, number, sentences, significant

CORRELATED_CANDIDATES = 5000


def roc_overview(evidence: Evidence) -> Panel:
    """Only measures that every label has, so that the curves compare like with like."""
    curves = evidence.curves([measure.key for measure in MEASURES if _fits(measure.key, evidence.length)])
    best = {MEASURES_BY_KEY[key].dimension: key for key in sorted(curves, key=lambda key: curves[key].auc)}
    reading = _(
        "The model, scored only on labels that it did not learn from, beside frequency (f) and each dimension's best. "
        "The nearer a curve comes to the top left, the more terms it finds for each non-term that it lets in."
    )
    keys = [MODEL, *(best[dimension] for dimension in DIMENSIONS if dimension in best)]
    return _roc(evidence.panel("roc", _("ROC curves"), reading), evidence, keys)


def roc_by_dimension(evidence: Evidence) -> list[Panel]:
    readings = {
        "usage": _("Is it more frequent here than in general language? RFR and Yule always share one curve."),
        "domainhood": _("Does it gather in a few documents? A curve above f's beats plain counting."),
        "unithood": _("Do its words belong together? A curve above f's beats plain counting."),
    }
    panels = []
    for dimension, reading in readings.items():
        keys = [measure.key for measure in MEASURES if measure.dimension == dimension]
        shared = evidence
        if evidence.length == "all" and not all(_fits(key, "all") for key in keys):
            shared = evidence.of_length("longer")
        title = _("ROC: %(dimension)s") % {"dimension": _(DIMENSIONS[dimension])}
        panels.append(_roc(shared.panel(f"roc-{dimension}", title, reading), shared, [MODEL, BASELINE, *keys]))
    return panels


def auc_table(evidence: Evidence) -> Panel:
    reading = _(
        "AUC is the chance that a term scores above a non-term: 0.5 is a coin toss and 1 is perfect. "
        "The bar is its 95 per cent confidence interval: where two bars overlap widely, the difference may be chance. "
        "A dash means that the measure is undefined there, or has too few labels."
    )
    panel = evidence.panel("auc", _("Area under the curve (AUC)"), reading, wide=True)
    if panel.lacking:
        return panel
    keys = [MODEL, *MEASURES_BY_KEY]
    by_length = {
        length: evidence.of_length(length).curves([key for key in keys if _fits(key, length)]) for length in LENGTHS
    }
    data = pl.DataFrame(
        {"measure": key, "candidates": length, **_area(curve)}
        for length, curves in by_length.items()
        for key, curve in curves.items()
    )
    rows = [[*_names(key), *(_area_cell(curves.get(key)) for curves in by_length.values())] for key in keys]
    header = [_("Measure"), _("Dimension"), *map(_, LENGTHS.values())]
    findings = {
        "single": _("Best for single words: %(measure)s."),
        "longer": _("Best for longer candidates: %(measure)s."),
    }
    finding = " ".join(
        sentence % {"measure": name_of(best)}
        for length, sentence in findings.items()
        if (best := _best_measure(by_length[length]))
    )
    return replace(panel, finding=finding, data=data, tables=(Table(header, rows, names=2),))


def reference_panels(evidence: Evidence, ratios: Iterable[Ratios], in_use: str = "") -> list[Panel]:
    """`ratios` are for the evidence's labels. `in_use` names those that the candidates' own RFR rests on."""
    reading = _(
        "RFR with each reference corpus or subcorpus as the general language: the higher its curve, the better. "
        "A small reference lacks most candidates, so its curve merely follows that of frequency (f)."
    )
    roc = evidence.panel("roc-references", _("ROC: RFR by reference"), reading)
    reading = _("Where the 95 per cent intervals overlap widely, the choice of a reference matters little.")
    areas = evidence.panel("references", _("AUC by reference"), reading)
    if roc.lacking:
        return [roc, areas]
    found = [(each, curve) for each in ratios if (curve := replace(evidence, scores={"rfr": each.rfr}).curve("rfr"))]
    if not found:
        lacking = _(NO_REFERENCE)
        return [replace(roc, lacking=lacking), replace(areas, lacking=lacking)]
    series = [(each.name, each.name, curve, series_style(position)) for position, (each, curve) in enumerate(found)]
    for key, baseline in evidence.curves([BASELINE]).items():
        series.append((key, name_of(key), baseline, styles_of([])[key]))
    data = pl.DataFrame({"reference": each.name, "words": each.words, **_area(curve)} for each, curve in found)
    rows = [
        [Cell(name, _("in use") if name == in_use else ""), Cell(number(words or math.nan)), _area_cell(curve)]
        for (name, words, _rfr), curve in found
    ]
    best, _curve = max(found, key=lambda pair: pair[1].auc)
    finding = _("Highest AUC: “%(reference)s”.") % {"reference": best.name} if len(found) > 1 else ""
    return [
        replace(_draw_roc(roc, series), finding=finding),
        replace(areas, data=data, tables=(Table([_("Reference"), _("Words"), "AUC"], rows),)),
    ]


def correlation(table: pl.DataFrame, length: str) -> Panel:
    reading = _(
        "Spearman's correlation: at 1, two measures put the candidates in the same order, and near 0 they tell "
        "different things, so a model gains by combining them."
    )
    panel = Panel("correlation", _("Correlation between measures"), reading, wide=True)
    length = "single" if length == "single" else "longer"
    keys = [key for key in MEASURES_BY_KEY if _fits(key, length) and table[key].count()]
    rows = np.flatnonzero((table["length"].to_numpy() == 1) == (length == "single"))
    sample = table.select(keys)[np.random.default_rng(0).permutation(rows)[:CORRELATED_CANDIDATES]].drop_nulls()
    if not keys or len(sample) < FEWEST_OF_A_CLASS:
        return replace(panel, lacking=_("Too few candidates of this length. Add documents."))
    with np.errstate(invalid="ignore"):
        matrix = np.corrcoef(sample.select(pl.all().rank()).to_numpy(), rowvar=False)
    names = [name_of(key) for key in keys]
    heatmap = {
        "type": "heatmap",
        "x": names,
        "y": names,
        "z": listed(matrix),
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, "var(--opposed)"], [0.5, "var(--surface)"], [1, "var(--agreed)"]],
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "xgap": 1,
        "ygap": 1,
        "texttemplate": "%{z:.1f}",
        "textfont": {"size": 10, "color": INK},
        "hovertemplate": "%{y}, %{x}: %{z:.2f}<extra></extra>",
    }
    sampled = _("It needs no labels, and rests on a random sample of %(count)s candidates.")
    ticks = {"dtick": 1, "showgrid": False, "ticks": ""}
    return replace(
        panel,
        rests_on=sentences(sampled % {"count": number(len(sample))}, scope_sentence(length)),
        data=pl.DataFrame({"measure": keys, **dict(zip(keys, matrix, strict=True))}),
        figure=figure([heatmap], {**ticks, "tickangle": -45}, {**ticks, "autorange": "reversed"}),
    )


def roc_points(key: str, curve: Curve) -> pl.DataFrame:
    columns = {"threshold": curve.thresholds, "false_positive_rate": curve.false_positive_rate, "recall": curve.recall}
    return thinned(pl.DataFrame({"measure": key, **columns}))


def _roc(panel: Panel, evidence: Evidence, keys: list[str]) -> Panel:
    if panel.lacking:
        return panel
    styles, curves = styles_of(keys), evidence.curves(keys)
    rests_on = sentences(panel.rests_on, evidence.unscored_sentence())
    panel = replace(panel, finding=_verdict(curves), rests_on=rests_on)
    return _draw_roc(panel, [(key, name_of(key), curve, styles[key]) for key, curve in curves.items()])


def _best_measure(curves: dict[str, Curve]) -> str | None:
    return max((key for key in curves if key != MODEL), key=lambda key: curves[key].auc, default=None)


def _verdict(curves: dict[str, Curve]) -> str:
    best = _best_measure(curves)
    if best is None or curves[best].auc <= curves[BASELINE].auc:
        return _("No measure here beats plain frequency.")
    return _("Best measure: %(measure)s, with an AUC of %(auc)s. Plain frequency has %(baseline)s.") % {
        "measure": name_of(best),
        "auc": number(curves[best].auc, 3),
        "baseline": number(curves[BASELINE].auc, 3),
    }


def _draw_roc(panel: Panel, series: list[tuple[str, str, Curve, dict[str, Any]]]) -> Panel:
    """Each series has a key for the data, a name for the legend, a curve and a style."""
    points = [roc_points(key, curve) for key, _name, curve, _style in series]
    traces = [
        line(
            f"{number(curve.auc, 3)}  {Truncator(name).chars(24)}", each["false_positive_rate"], each["recall"], **style
        )
        | {"text": list(map(significant, each["threshold"])), "hovertemplate": _hover(name)}
        for each, (_key, name, curve, style) in zip(points, series, strict=True)
    ]
    return replace(panel, data=pl.concat(points), figure=roc_figure(traces, "AUC"))


def _hover(name: str) -> str:
    figures = _("finds %(recall)s of the terms, lets in %(rate)s of the non-terms") % {"recall": "%{y}", "rate": "%{x}"}
    return f"{plain(name).replace('%', '&#37;')} ≥ %{{text}}<br>{figures}<extra></extra>"


def _fits(key: str, length: str) -> bool:
    return length == "longer" or key == MODEL or not MEASURES_BY_KEY[key].multiword_only


def _names(key: str) -> list[Cell]:
    if key == MODEL:
        return [Cell(name_of(key), hint=_("The ranker itself, cross-validated.")), Cell(_("Combined"))]
    measure = MEASURES_BY_KEY[key]
    return [Cell(name_of(key), hint=_(measure.help)), Cell(_(DIMENSIONS[measure.dimension]))]


def _area(curve: Curve) -> dict[str, Any]:
    low, high = curve.auc_interval()
    return {"auc": curve.auc, "low": low, "high": high, "band": band(curve.auc)}


def _area_cell(curve: Curve | None) -> Cell:
    if curve is None:
        return Cell("–")
    low, high = curve.auc_interval()
    note = f"{number(low, 2)}–{number(high, 2)}, {_(band(curve.auc))}"
    return Cell(number(curve.auc, 3), note, interval=(low, curve.auc, high))
