"""What a model gets right and wrong at its threshold, and where the costs say that it should operate."""

import math
from dataclasses import asdict, replace

import numpy as np
import polars as pl
from django.utils.translation import gettext as _
from numpy.typing import ArrayLike

from extraction.evaluation.confusion import RATES, Confusion, Costs
from extraction.evaluation.operating import best_threshold, convex_hull, touching_point
from review.charts.drawing import ACCENT, INK, MUTED, NON_TERM_COLOUR, Trace, line, markers, roc_figure
from review.charts.evidence import MODEL, Evidence
from review.charts.measures import roc_points
from review.charts.panel import Cell, Panel, Table, number, percentage


def operating_point(evidence: Evidence, threshold: float, costs: Costs) -> Panel:
    reading = _(
        "Each point of the curve is a threshold. The costs set the slope of the tangent, "
        "and the best threshold is where it touches the convex hull."
    )
    panel, curve = _model_panel(evidence, "operating-point", _("Operating point"), reading), evidence.curve(MODEL)
    if curve is None:
        return panel
    points, now = roc_points(MODEL, curve), curve.confusion(curve.step_at(threshold))
    slope = costs.slope(curve.terms, curve.non_terms)
    traces = [
        line(_("Model"), points["false_positive_rate"], points["recall"], color=INK, width=2),
        *hull_and_tangent(curve.false_positive_rate, curve.recall, slope),
        markers(_("Current threshold"), [now.false_positive_rate], [now.recall], color=NON_TERM_COLOUR, size=9),
    ]
    best = best_threshold(curve, costs)
    return replace(
        panel, finding=_verdict(best, curve.confusion(curve.step_at(best))), data=points, figure=roc_figure(traces)
    )


def confusion_matrix(evidence: Evidence, threshold: float, costs: Costs, scores: np.ndarray) -> Panel:
    """`scores` are the live ones, of every candidate."""
    reading = _(
        "The model's calls on labels that it did not learn from. The best threshold was chosen on these same labels, "
        "so its figures are a little hopeful."
    )
    panel, curve = _model_panel(evidence, "confusion", _("Confusion matrix"), reading), evidence.curve(MODEL)
    if curve is None:
        return panel
    thresholds = {"current": threshold, "best": best_threshold(curve, costs)}
    confusions = {name: curve.confusion(curve.step_at(value)) for name, value in thresholds.items()}
    data = pl.DataFrame(
        {
            "operating_point": name,
            "threshold": thresholds[name],
            **asdict(confusion),
            **confusion.rates(),
            "cost": confusion.cost(costs),
            "benefit": confusion.benefit(costs),
            "candidates_called_terms": np.count_nonzero(scores >= thresholds[name]),
        }
        for name, confusion in confusions.items()
    )
    called = Cell(_("Called terms"), hint=_("Among all the project's candidates."))
    rows = [
        [Cell(_("Threshold")), *(Cell(number(value, 3)) for value in data["threshold"])],
        [called, *(Cell(number(count)) for count in data["candidates_called_terms"])],
        *(
            [Cell(_(rate.label), hint=_(rate.help)), *(Cell(percentage(share)) for share in data[name])]
            for name, rate in RATES.items()
        ),
        [Cell(_("Cost")), *(Cell(number(value, 1)) for value in data["cost"])],
        [Cell(_("Benefit")), *(Cell(number(value, 1)) for value in data["benefit"])],
    ]
    names = [_("Current threshold"), _("Best for these costs")]
    matrices, rates = map(_matrix, names, confusions.values()), Table([_("Figure"), *names], rows)
    return replace(panel, data=data, tables=(*matrices, rates), wide=True)


def hull_and_tangent(false_positive_rates: ArrayLike, recalls: ArrayLike, slope: float) -> list[Trace]:
    across, up = convex_hull(false_positive_rates, recalls).T
    best = touching_point(across, up, slope)
    ends = np.clip(across[best] + (np.array([0, 1]) - up[best]) / slope, 0, 1)
    tangent = _("Tangent, slope %(slope)s") % {"slope": number(slope, 2)}
    return [
        line(_("Convex hull"), across, up, color=MUTED, dash="dash", width=1.2),
        line(tangent, ends, up[best] + slope * (ends - across[best]), color=ACCENT, width=2),
        markers(
            _("Best for these costs"),
            across[[best]],
            up[[best]],
            color=ACCENT,
            size=17,
            symbol="circle-open",
            line={"width": 2.5},
        ),
    ]


def _verdict(threshold: float, calls: Confusion) -> str:
    if math.isinf(threshold):
        return _("At these costs no candidate is worth calling a term.")
    return _("The best threshold is %(threshold)s, with a recall of %(recall)s and a precision of %(precision)s.") % {
        "threshold": number(threshold, 3),
        "recall": percentage(calls.recall, 0),
        "precision": percentage(calls.precision, 0),
    }


def _model_panel(evidence: Evidence, key: str, title: str, reading: str) -> Panel:
    panel = evidence.panel(key, title, reading)
    if panel.lacking:
        return panel
    scored = evidence.scored_by(MODEL).panel(key, title, reading)
    return replace(panel, lacking=evidence.unscored_sentence()) if scored.lacking else scored


def _matrix(name: str, confusion: Confusion) -> Table:
    hits, misses, false_alarms, rejections = map(number, asdict(confusion).values())
    return Table(
        [name, _("Called a term"), _("Called a non-term")],
        [
            [Cell(_("Terms")), Cell(hits, _("found (TP)")), Cell(misses, _("missed (FN)"))],
            [Cell(_("Non-terms")), Cell(false_alarms, _("wrong (FP)")), Cell(rejections, _("left out (TN)"))],
        ],
    )
