"""All that the desk shows of a candidate, sent ahead so that the next one is there before it is asked for."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from extraction.candidates.definitions import defining_sentences
from extraction.candidates.relatives import relatives
from extraction.learning.reasons import reasons
from extraction.measures.table import MEASURES
from extraction.messages import Message
from review.decisions.ledger import histories
from review.decisions.state import ReviewState
from review.desk.candidates import Candidate, find_candidates
from review.desk.history import remark
from review.desk.occurrences import concordance_page, place_of
from review.live import Live
from review.models.decisions import Status
from review.models.projects import Project

MOST_RELATIVES = 10
MOST_DEFINITIONS = 3
VARIANTS, SHORTER, LONGER = _("Perhaps the same"), _("Shorter"), _("Longer")
ORDER_LABELS = {"mixed": _("Mixed"), "left": _("Left"), "right": _("Right"), "text": _("Text order")}


class Listed(NamedTuple):
    """A candidate as a line in a list."""

    key: str
    text: str
    occurrences: int
    status: Status


def describe(
    project: Project, live: Live, state: ReviewState, keys: Sequence[str], with_card: Collection[str]
) -> list[dict[str, Any]]:
    candidates = find_candidates(project, live.run, state, keys)
    rows = [candidate.row for candidate in candidates if candidate.row is not None]
    clauses: dict[int | None, list[Message]] = (
        dict(zip(rows, reasons(live.run, live.prepared, rows, state.labels), strict=True)) if rows else {}
    )
    past = histories(candidate.term for candidate in candidates if candidate.term)
    return [
        {
            "key": candidate.key,
            "text": candidate.text,
            "forms": candidate.forms,
            "status": candidate.status,
            "origin": candidate.term.origin if candidate.term else "",
            "isName": candidate.row is not None and live.run.table["is_name"][candidate.row],
            "reason": "; ".join(clause.render(gettext) for clause in clauses.get(candidate.row, [])),
            "remark": remark(past[candidate.term.pk]) if candidate.term else "",
            "card": _card(project, live, state, candidate) if candidate.key in with_card else None,
        }
        for candidate in candidates
    ]


def listed(live: Live, state: ReviewState, rows: Sequence[int]) -> list[Listed]:
    keys, counts = live.run.table["term"], live.run.table["count"]
    return [
        Listed(keys[row], state.citation_forms.get(row, keys[row]), counts[row], state.status_of(row)) for row in rows
    ]


def render_concordance(live: Live, candidate: Candidate, order: str = "mixed", number: int = 1) -> str:
    page = concordance_page(live.run, candidate, order, number)
    context = {"page": page, "orders": ORDER_LABELS.items(), "language": live.run.corpus.language.code}
    return render_to_string("desk/concordance.html", context)


def _card(project: Project, live: Live, state: ReviewState, candidate: Candidate) -> dict[str, Any]:
    related = _related(live, state, candidate)
    return {
        "concordance": render_concordance(live, candidate),
        "related": render_to_string("desk/related.html", {"project": project, "language": project.language, **related}),
        "figures": _figures(live, candidate),
        "definitions": [place for _text, place in related.get("definitions", [])],
    }


def _figures(live: Live, candidate: Candidate) -> str:
    if candidate.row is None:
        return ""
    values = [(measure, live.run.table[measure.key][candidate.row]) for measure in MEASURES if measure.shown_by_default]
    return render_to_string("desk/figures.html", {"score": float(live.scores[candidate.row]), "values": values})


def _related(live: Live, state: ReviewState, candidate: Candidate) -> dict[str, Any]:
    if candidate.row is None:
        return {}
    longer, shorter, suggested = relatives(live.run, candidate.row)
    groups = [(VARIANTS, [variant.row for variant in suggested]), (SHORTER, shorter), (LONGER, longer)]
    return {
        "text": candidate.key,
        "groups": [(title, _leading(live, state, rows), len(rows) - MOST_RELATIVES) for title, rows in groups if rows],
        "definitions": [
            (sentence.text, place_of(live.run.corpus, sentence.token))
            for sentence in defining_sentences(live.run, candidate.row, MOST_DEFINITIONS)
        ],
    }


def _leading(live: Live, state: ReviewState, rows: list[int]) -> list[Listed]:
    """The decided ones, which guide this decision, and then the likeliest terms."""
    order = np.lexsort((-live.scores[rows], state.term_ids[rows] == 0))
    return listed(live, state, [rows[index] for index in order[:MOST_RELATIVES]])
