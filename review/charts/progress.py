"""The rounds of bootstrapping: how the model improves, and how fast terms come."""

from dataclasses import replace

import numpy as np
import polars as pl
from django.utils.translation import gettext as _

from extraction.learning.labels import Labels
from extraction.learning.stopping import recent_yield
from review.charts.classifiers import contender_name
from review.charts.drawing import TERM_COLOUR, axis, figure, guide, line, series_style, thinned
from review.charts.evidence import FEWEST_OF_A_CLASS, counts_sentence, shortfall, shortfall_sentence
from review.charts.panel import Panel, sentences


def auc_by_round(rounds: pl.DataFrame, labels: Labels) -> Panel:
    """`rounds` has each cross-validated model, oldest first: its `classifier`, `terms`, `non_terms` and `auc`."""
    reading = _(
        "Each point is a retrained model, cross-validated on the labels of its time. The queue offers ever harder "
        "cases, so a level line can still mean a better model."
    )
    panel = Panel("rounds", _("AUC over the rounds"), reading)
    steady = rounds.filter(pl.min_horizontal("terms", "non_terms") >= FEWEST_OF_A_CLASS)
    if steady.is_empty():
        if any(missing := shortfall(labels)):
            return replace(panel, lacking=shortfall_sentence(*missing), wants_labels=True)
        return replace(panel, lacking=_("The first model has yet to be cross-validated."))
    traces = []
    for position, ((classifier,), models) in enumerate(steady.group_by("classifier", maintain_order=True)):
        shown, style = thinned(models), series_style(position)
        trace = line(contender_name(classifier), shown["terms"] + shown["non_terms"], shown["auc"], **style)
        traces.append(trace | {"mode": "lines+markers"})
    drawn = figure(traces, axis(_("Labels"), rangemode="tozero"), axis("AUC", hoverformat=".3f"), showlegend=True)
    rests_on = _("Each point rests on the labels that its model had, which were not a random sample.")
    return replace(panel, rests_on=rests_on, data=steady, figure=drawn)


def terms_found(reviewed: Labels) -> Panel:
    reading = _(
        "On the dotted line every decision would be a term. When the curve flattens, each new term costs more reading."
    )
    panel = Panel("found", _("Terms found"), reading)
    if not len(reviewed):
        return replace(panel, lacking=_("No decisions yet. Review a candidate to start the curve."))
    data = pl.DataFrame({"decisions": np.arange(len(reviewed) + 1), "terms": np.append(0, reviewed.is_term.cumsum())})
    shown, everything = thinned(data), [0, max(1, reviewed.terms)]
    traces = [guide(everything, everything), line(_("Terms"), shown["decisions"], shown["terms"], color=TERM_COLOUR)]
    recent = recent_yield(reviewed)
    finding = _("Terms in the last %(decisions)d decisions: %(terms)d.")
    return replace(
        panel,
        finding=finding % recent._asdict() if len(reviewed) > recent.decisions > 0 else "",
        rests_on=sentences(counts_sentence(reviewed.terms, reviewed.non_terms), _("Imported lists are left out.")),
        data=data,
        figure=figure(traces, axis(_("Decisions")), axis(_("Terms")), showlegend=False),
    )
