"""Filter, sort and describe a run's candidates, for the list page and the API."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from extraction.candidates.forms import fold_for_search
from extraction.measures.table import MEASURES_BY_KEY
from review.decisions.ledger import verdicts_in_force
from review.decisions.state import ReviewState
from review.live import Live
from review.models.projects import Project

SORTS = ("score", "term", "count", "documents", "length", "pattern", *MEASURES_BY_KEY)


@dataclass(frozen=True)
class Criteria:
    """An empty value lets every candidate through. `sort` is one of SORTS, with a leading minus for highest first."""

    text: str = ""
    status: str = ""
    origin: str = ""
    predicted: bool | None = None
    is_name: bool | None = None
    length: int | None = None
    pattern: str = ""
    min_count: int | None = None
    max_count: int | None = None
    document: int | None = None
    reviewer: str = ""
    sort: str = "-score"


def matching_rows(project: Project, live: Live, state: ReviewState, criteria: Criteria) -> np.ndarray:
    """In no particular order."""
    conditions = [
        pl.col(column) == value
        for column in ("is_name", "length", "pattern")
        if (value := getattr(criteria, column)) not in (None, "")
    ]
    conditions.append(pl.col("count").is_between(criteria.min_count or 0, criteria.max_count or pl.col("count")))
    chosen = live.run.table.select(pl.all_horizontal(conditions)).to_series().to_numpy(writable=True)
    if criteria.text:
        chosen &= _containing(live, state, criteria.text)
    if criteria.status:
        chosen &= state.having(criteria.status)
    if criteria.origin:
        chosen &= state.coming_from(criteria.origin)
    if criteria.predicted is not None:
        chosen &= (live.scores >= live.threshold) == criteria.predicted
    if criteria.document is not None:
        chosen &= _in_document(project, live, criteria.document)
    if criteria.reviewer:
        judged = verdicts_in_force(project).filter(author=criteria.reviewer).values_list("term", flat=True)
        chosen &= np.isin(state.term_ids, np.fromiter(judged, np.int64))
    return np.flatnonzero(chosen)


def page_of_rows(live: Live, rows: np.ndarray, sort: str, offset: int, limit: int) -> np.ndarray:
    """Ties go by score. A candidate for which the measure is undefined comes last either way."""
    key = sort.removeprefix("-")
    scores = pl.Series(live.scores[rows])
    values = scores if key == "score" else live.run.table["folded" if key == "term" else key].gather(rows)
    frame = pl.LazyFrame(
        {"value": values.cast(pl.String) if key == "pattern" else values, "score": scores, "row": rows}
    )
    ordered = frame.sort("value", "score", "row", descending=[sort.startswith("-"), True, False], nulls_last=True)
    return ordered.slice(offset, limit).select("row").collect().to_series().to_numpy()


def describe(live: Live, state: ReviewState, rows: np.ndarray) -> list[dict[str, Any]]:
    shown = live.run.table[rows].select(
        "term", "forms", "count", "documents", "length", "pattern", "is_name", measures=pl.struct(*MEASURES_BY_KEY)
    )
    return [
        candidate
        | {
            "term": state.citation_forms.get(row, candidate["term"]),
            "score": float(live.scores[row]),
            "predicted": bool(live.scores[row] >= live.threshold),
            "status": state.status_of(row),
            "origin": state.origin_of(row),
        }
        for row, candidate in zip(rows.tolist(), shown.iter_rows(named=True), strict=True)
    ]


def _containing(live: Live, state: ReviewState, text: str) -> np.ndarray:
    wanted = fold_for_search(text)
    found = live.run.table["folded"].str.contains(wanted, literal=True).to_numpy(writable=True)
    found[[row for row, citation in state.citation_forms.items() if wanted in fold_for_search(citation)]] = True
    return found


def _in_document(project: Project, live: Live, document_id: int) -> np.ndarray:
    found = np.zeros(len(live.run), bool)
    digest = project.documents.filter(pk=document_id).values_list("digest", flat=True).first()
    if digest and (index := live.run.corpus.documents["digest"].index_of(digest)) is not None:
        found[live.run.rows_in_document(index)] = True
    return found
