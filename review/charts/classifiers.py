"""A comparison of classifiers: its table, and the contenders as points in ROC space."""

from dataclasses import asdict, replace
from typing import Any

import polars as pl
from django.utils.translation import gettext as _

from extraction.evaluation.confusion import Confusion, Costs
from extraction.evaluation.operating import touching_point
from extraction.learning.classifiers.table import CLASSIFIERS, DEFAULT_RANKER
from review.charts.drawing import markers, roc_figure, series_style
from review.charts.evidence import counts_sentence
from review.charts.operating import hull_and_tangent
from review.charts.panel import Cell, Panel, Table, number, percentage, sentences

Results = list[dict[str, Any]]
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "star")


def contender_name(key: str) -> str:
    return CLASSIFIERS[key].label if key in CLASSIFIERS else _("Default ranker")


def winner(results: Results) -> str:
    """The best cross-validated accuracy; between equals, the default ranker."""
    accuracies = {result["key"]: Confusion(**result["cross_validation"]).accuracy for result in results}
    return max(accuracies, key=lambda key: (accuracies[key], key == DEFAULT_RANKER))


def classifier_table(results: Results) -> Panel:
    reading = _(
        "Trust the cross-validated columns (10 × stratified 10-fold): each label is judged by a model that did not "
        "see it. Resubstitution tests a model on its own training labels, so it flatters."
    )
    data, best = _figures(results), winner(results)
    rows = [
        [
            Cell(contender_name(row["classifier"]), _("winner") if row["classifier"] == best else "", _help(row)),
            Cell(percentage(row["resubstitution_accuracy"])),
            Cell(percentage(row["accuracy"]), f"± {number(100 * row['spread'], 1)}"),
            *(Cell(percentage(row[name], 0)) for name in ("recall", "precision", "noise", "silence")),
            Cell(number(row["auc"], 3)),
        ]
        for row in data.iter_rows(named=True)
    ]
    header = [_("Classifier"), _("Resubstitution"), _("Cross-validated accuracy")]
    header += [_("Recall"), _("Precision"), _("Noise"), _("Silence"), "AUC"]
    panel = Panel("classifiers", _("Classifiers"), reading, _rests_on(results), _verdict(results), wide=True)
    return replace(panel, data=data, tables=(Table(header, rows),))


def roc_space(results: Results, costs: Costs) -> Panel:
    reading = _(
        "Each classifier is a point, cross-validated. One on the hull is the best for some costs, and one below it "
        "never is. The tangent picks the best for yours."
    )
    panel = Panel("roc-space", _("Classifiers in ROC space"), reading)
    if not results:
        return replace(panel, lacking=_("No comparison yet. An owner starts one on the Classifiers page."))
    data, labelled = _figures(results), Confusion(**results[0]["cross_validation"])
    points = data["false_positive_rate"], data["recall"], costs.slope(labelled.terms, labelled.non_terms)
    traces, best = hull_and_tangent(*points), contender_name(data["classifier"][touching_point(*points)])
    finding = _("Best for these costs: %(name)s.") % {"name": best}
    for position, (key, across, up) in enumerate(data.select("classifier", "false_positive_rate", "recall").rows()):
        style = {"color": series_style(position)["color"], "symbol": SYMBOLS[position % len(SYMBOLS)], "size": 9}
        traces.append(markers(contender_name(key), [across], [up], **style))
    return replace(panel, rests_on=_rests_on(results), finding=finding, data=data, figure=roc_figure(traces))


def _verdict(results: Results) -> str:
    """Accuracy flatters where one class is rare, and says nothing of the order that the queue would have."""
    by_key, best = {result["key"]: result for result in results}, winner(results)
    calls = Confusion(**by_key[best]["cross_validation"])
    verdict = _("Most accurate: %(name)s, with %(accuracy)s. Always giving the commoner label gets %(guess)s.")
    verdict %= {
        "name": contender_name(best),
        "accuracy": percentage(calls.accuracy),
        "guess": percentage(max(calls.terms, calls.non_terms) / (calls.terms + calls.non_terms)),
    }
    if by_key[DEFAULT_RANKER]["auc"] > by_key[best]["auc"]:
        return sentences(verdict, _("The default ranker orders the queue better, though: its AUC is higher."))
    return verdict


def _figures(results: Results) -> pl.DataFrame:
    rows = []
    for result in results:
        held_out, resubstituted = Confusion(**result["cross_validation"]), Confusion(**result["resubstitution"])
        flattered = {**asdict(resubstituted), "accuracy": resubstituted.accuracy}
        rows.append(
            {
                "classifier": result["key"],
                **asdict(held_out),
                **held_out.rates(),
                "spread": result["spread"],
                "auc": result["auc"],
                **{f"resubstitution_{name}": value for name, value in flattered.items()},
            }
        )
    return pl.DataFrame(rows)


def _help(row: dict[str, Any]) -> str:
    if row["classifier"] in CLASSIFIERS:
        return _(CLASSIFIERS[row["classifier"]].help)
    return _("Termsite's own ranker, which also reads the words themselves and their contexts.")


def _rests_on(results: Results) -> str:
    labelled = Confusion(**results[0]["resubstitution"])
    counts = counts_sentence(round(labelled.terms), round(labelled.non_terms))
    return sentences(counts, _("The figures describe those labels as they stood then, not the whole corpus."))
