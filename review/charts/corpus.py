"""The corpus itself: its size, Zipf's law, specialised against general frequency, and the tag patterns."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from django.utils.translation import gettext as _

from extraction.evaluation.zipf import luhn_cutoffs, word_ranks
from extraction.learning.labels import Labels
from review.charts import drawing
from review.charts.drawing import MOST_POINTS, axis, figure, guide, line, markers, plain, thinned
from review.charts.evidence import NO_REFERENCE, counts_sentence
from review.charts.panel import Cell, Panel, Table, number, sentences

if TYPE_CHECKING:
    from extraction.run import Run

MARKED_OF_A_KIND = 1000
SHOWN_PATTERNS = 9
LISTED_WORDS = 5000
DECADES = {"type": "log", "dtick": 1, "exponentformat": "none", "separatethousands": True}


def corpus_panels(run: "Run", labels: Labels, link_to: Callable[[str], str] | None = None) -> list[Panel]:
    """`link_to` gives the address of a candidate's page."""
    ranks = word_ranks(run.words)
    return [
        _frequencies(run.table, labels, link_to),
        _zipf(ranks),
        _sizes(run, labels, len(ranks)),
        _patterns(run.table, labels),
    ]


def _sizes(run: "Run", labels: Labels, distinct_words: int) -> Panel:
    single_words = int((run.table["length"] == 1).sum())
    sizes = {
        "documents": (_("Documents"), len(run.corpus.documents)),
        "words": (_("Words"), int(run.corpus.word_count)),
        "distinct_words": (_("Different words"), distinct_words),
        "candidates": (_("Candidates"), len(run)),
        "single_words": (_("Single words"), single_words),
        "longer_candidates": (_("Longer candidates"), len(run) - single_words),
        "terms": (_("Labelled as terms"), labels.terms),
        "non_terms": (_("Labelled as non-terms"), labels.non_terms),
        "drawn_at_random": (_("Labels drawn at random"), int(labels.at_random.sum())),
    }
    return Panel(
        "sizes",
        _("Sizes"),
        _("The more words and documents, the steadier every measure. Labels leave out disputes and the model's calls."),
        counts_sentence(labels.terms, labels.non_terms),
        data=pl.DataFrame({"figure": name, "count": count} for name, (_label, count) in sizes.items()),
        tables=(
            Table([_("Figure"), _("Count")], [[Cell(label), Cell(number(size))] for label, size in sizes.values()]),
        ),
    )


def _zipf(ranks: pl.DataFrame) -> Panel:
    title = _("Zipf's law and Luhn's cut-offs")
    reading = _(
        "A word's count falls in step with its rank. Luhn looked for a text's subject in the shaded band: the words "
        "to its left are too common (two fifths of the text), those to its right too rare (seen once or twice)."
    )
    if ranks.is_empty():
        return Panel("zipf", title, reading, lacking=_("The corpus has no words. Add documents."))
    first, last = luhn_cutoffs(ranks["count"].to_numpy())
    shown = ranks[np.unique(np.geomspace(1, len(ranks), 2 * MOST_POINTS).round().astype(int)) - 1]
    listed = pl.concat([ranks.head(LISTED_WORDS), shown.filter(pl.col("rank") > LISTED_WORDS)])
    words = line(_("Words"), shown["rank"], shown["count"], color=drawing.ACCENT, width=2.5)
    words |= {"text": list(map(plain, shown["word"])), "hovertemplate": "%{text}: %{y}<extra>%{x}</extra>"}
    constant = float(np.median(shown["rank"].to_numpy() * shown["count"].to_numpy().astype(float)))
    law = line(_("Zipf's law"), [1, len(ranks)], [constant, constant / len(ranks)], color=drawing.MUTED, dash="dot")
    between = {"type": "rect", "x0": first, "x1": last, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    between |= {"fillcolor": "var(--accent-soft)", "line": {"width": 0}}
    return Panel(
        "zipf",
        title,
        reading,
        _("It needs no labels. The cut-offs are at ranks %(first)s and %(last)s.")
        % {"first": number(first), "last": number(last)},
        data=listed.with_columns(between_cutoffs=pl.col("rank").is_between(first, last)),
        figure=figure([words, law], axis(_("Rank"), **DECADES), axis(_("Count"), **DECADES), shapes=[between]),
    )


def _frequencies(table: pl.DataFrame, labels: Labels, link_to: Callable[[str], str] | None) -> Panel:
    sampled = np.random.default_rng(0).choice(len(table), min(len(table), MARKED_OF_A_KIND), replace=False)
    kinds = {
        "unlabelled": (_("Unlabelled"), np.setdiff1d(sampled, labels.rows), drawing.FAINT, "circle"),
        "non-term": (_("Non-terms"), labels.rows[~labels.is_term], drawing.NON_TERM_COLOUR, "x"),
        "term": (_("Terms"), labels.rows[labels.is_term], drawing.TERM_COLOUR, "circle"),
    }
    frequencies = table.select("term", specialised="f", general="general")
    traces, frames = [], []
    for kind, (name, rows, colour, symbol) in kinds.items():
        frames.append(frequencies[rows].with_columns(label=pl.lit(kind)))
        shown = thinned(frames[-1], MARKED_OF_A_KIND)
        trace = markers(name, shown["general"], shown["specialised"], color=colour, symbol=symbol, size=6, opacity=0.75)
        trace |= {"text": list(map(plain, shown["term"])), "hovertemplate": "%{text}<extra></extra>"}
        if link_to:
            trace["customdata"] = list(map(link_to, shown["term"]))
        traces.append(trace)
    data = pl.concat(frames)
    # A candidate that occurs only in clutter has a frequency of 0, which no logarithmic axis has.
    drawn = np.sort(data.filter(pl.col("specialised") > 0)["specialised"].to_numpy())
    extremes = drawn[[0, -1]] * [0.5, 2] if len(drawn) else []
    reading = _(
        "On the dotted line a candidate is as frequent here as in general language, and terms lie above it. "
        "Those that general language lacks stand in a column at the left."
    )
    sampling = _("At most %(count)s of each kind are drawn.") % {"count": number(MARKED_OF_A_KIND)}
    return Panel(
        "frequencies",
        _("Specialised against general frequency"),
        sentences(reading, _("Click a point to open its candidate.") if link_to else ""),
        sentences(counts_sentence(labels.terms, labels.non_terms), sampling),
        lacking="" if table["general"].count() else _(NO_REFERENCE),
        data=data,
        figure=figure(
            [guide(extremes, extremes), *traces],
            axis(_("fG: in general language, per million words"), **DECADES),
            axis(_("fS: here, per million words"), **DECADES),
        ),
    )


def _patterns(table: pl.DataFrame, labels: Labels) -> Panel:
    verdicts = np.zeros(len(table), np.int8)
    verdicts[labels.rows] = np.where(labels.is_term, 1, -1)
    verdict = pl.col("verdict")
    data = (
        table.select("pattern", "count", row=pl.int_range(pl.len()), verdict=verdicts)
        .group_by("pattern")
        .agg(
            example=pl.col("row").get(pl.col("count").arg_max()),
            candidates=pl.len(),
            terms=(verdict > 0).sum(),
            non_terms=(verdict < 0).sum(),
        )
        .with_columns(pl.col("pattern").cast(pl.String), example=pl.lit(table["term"]).gather(pl.col("example")))
        .sort("candidates", "pattern", descending=[True, False])
    )
    rows = [
        list(map(Cell, [pattern, example, *map(number, counts)]))
        for pattern, example, *counts in data.head(SHOWN_PATTERNS).rows()
    ]
    return Panel(
        "patterns",
        _("Tag patterns"),
        _("The commonest patterns. One with many candidates, many rejections and no terms may not be worth keeping."),
        counts_sentence(labels.terms, labels.non_terms),
        data=data,
        tables=(Table([_("Pattern"), _("Example"), _("Candidates"), _("Terms"), _("Non-terms")], rows, names=2),),
    )
