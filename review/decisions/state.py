"""The decisions laid over the rows of a run, and what the next run must keep of them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from django.db.models import Max, Q, QuerySet

from extraction.learning.labels import Labels
from review.decisions.subjects import Subject
from review.models.decisions import Decision, Origin, Status, TermForm
from review.models.projects import Project

if TYPE_CHECKING:
    from extraction.run import Run
    from review.live import Live

STATUSES: list[str] = list(Status.values)
ORIGINS: list[str] = ["", *Origin.values]
TERM_COLUMNS = pl.Schema(
    {
        "id": pl.Int64(),
        "text": pl.String(),
        "renamed": pl.Boolean(),
        "status": pl.Enum(STATUSES),
        "origin": pl.Enum(ORIGINS),
        "decided_at": pl.Datetime("us", "UTC"),
        "drawn": pl.Float64(),
        "sole_reviewer": pl.String(),
    }
)


class ReviewState:
    """An immutable view. By row: `status` and `origin` (indices into STATUSES and ORIGINS), `term_ids` (0 for none).

    `terms` has a line for each row that has a term, in the order of deciding. Where a row joins several terms,
    a person's decision goes before the model's, and then the later one counts.
    """

    def __init__(self, row_count: int, links: pl.DataFrame, last_decision: int) -> None:
        self.links = links
        self.last_decision = last_decision
        by_a_person = (pl.col("status") != Status.OPEN.value) & (pl.col("origin") != Origin.MODEL.value)
        self.terms = links.sort(by_a_person, "decided_at", "id", "row").unique("row", keep="last", maintain_order=True)
        self.status = self._by_row(row_count, "status", np.int8)
        self.origin = self._by_row(row_count, "origin", np.int8)
        self.term_ids = self._by_row(row_count, "id", np.int64)

    def having(self, *statuses: str) -> np.ndarray:
        """A mask of the rows in any of these statuses."""
        return np.array([status in statuses for status in STATUSES])[self.status]

    def coming_from(self, origin: str) -> np.ndarray:
        return self.origin == ORIGINS.index(origin)

    def status_of(self, row: int) -> Status:
        return Status(STATUSES[self.status[row]])

    def origin_of(self, row: int) -> str:
        return ORIGINS[self.origin[row]]

    @cached_property
    def citation_forms(self) -> dict[int, str]:
        """By row, where a person chose one."""
        return dict(self.terms.filter("renamed").select("row", "text").iter_rows())

    @cached_property
    def labels(self) -> Labels:
        """What may train and judge a model: neither its own verdicts, nor disputed ones."""
        settled = pl.col("status").is_in([Status.ACCEPTED.value, Status.REJECTED.value])
        labelled = self.terms.filter(settled, pl.col("origin") != Origin.MODEL.value).select(
            "row",
            is_term=pl.col("status") == Status.ACCEPTED.value,
            drawn=pl.when(pl.col("id").is_first_distinct()).then("drawn"),
            listed=pl.col("origin") == Origin.IMPORT.value,
        )
        return Labels(*(column.to_numpy() for column in labelled))

    def _by_row(self, row_count: int, column: str, dtype: type) -> np.ndarray:
        values: np.ndarray = np.zeros(row_count, dtype)
        values[self.terms["row"].to_numpy()] = self.terms[column].to_physical().to_numpy()
        return values


_states: "WeakKeyDictionary[Run, ReviewState]" = WeakKeyDictionary()


def review_state(project: Project, live: "Live") -> ReviewState:
    return state_of_run(project, live.run)


def state_of_run(project: Project, run: "Run") -> ReviewState:
    """Reads only the terms that have changed since this process last asked about the run."""
    known = _states.get(run)
    last_decision = newest_decision(project)
    if known and known.last_decision == last_decision:
        return known
    if known and known.last_decision < last_decision:
        changed = Decision.objects.filter(project=project, pk__gt=known.last_decision).values_list("term", flat=True)
        changed = changed.filter(pk__lte=last_decision)
        unchanged = known.links.filter(~pl.col("id").is_in(list(changed)))
        links = pl.concat([unchanged, _links(run, TermForm.objects.filter(term__in=changed))])
    else:
        links = _links(run, TermForm.objects.filter(project=project))
    state = _states[run] = ReviewState(len(run), links, last_decision)
    return state


def subjects_of_rows(run: "Run", state: ReviewState, rows: Sequence[int] | np.ndarray) -> list[Subject]:
    """What to pass to `decide` for these rows: their forms, and those by which stored terms have found them."""
    chosen = pl.Series("row", rows, pl.Int64)
    stored = state.links.filter(pl.col("row").is_in(chosen.implode())).group_by("row").agg("spelling")
    table = run.table.select("term", "forms")[chosen].with_columns(chosen)
    table = table.join(stored, on="row", how="left", maintain_order="left")
    forms = pl.concat_list("forms", pl.col("spelling").fill_null([])).list.unique(maintain_order=True)
    return [Subject(*subject) for subject in table.select("term", forms).iter_rows()]


def newest_decision(project: Project) -> int:
    """Its id, which grows with every change to the project's terms; 0 before the first."""
    return Decision.objects.filter(project=project).aggregate(newest=Max("pk", default=0))["newest"]


def corrections(project: Project) -> tuple[list[str], list[list[str]]]:
    """The forms that a run must keep as rows, and the groups of forms that must each make exactly one."""
    matters = ~Q(term__status=Status.OPEN) | Q(term__renamed=True) | Q(term__grouped=True)
    forms = TermForm.objects.filter(matters, project=project).order_by("pk")
    keep, groups = [], defaultdict(list)
    for spelling, term_id, grouped in forms.values_list("spelling", "term", "term__grouped"):
        keep.append(spelling)
        if grouped:
            groups[term_id].append(spelling)
    return keep, list(groups.values())


def _links(run: "Run", forms: QuerySet[TermForm]) -> pl.DataFrame:
    """A line for each of these forms that the run has, with its row and its term's standing."""
    stored = list(forms.values_list("spelling", *(f"term__{column}" for column in TERM_COLUMNS)))
    table = pl.DataFrame(stored, schema={"spelling": pl.String(), **TERM_COLUMNS}, orient="row")
    rows = np.array(run.rows_of_forms(table["spelling"].to_list()), np.int64)
    # A glossary's "Rotorblatt" belongs to the row of "Rotorblätter", though the corpus never has it so.
    unattested = np.flatnonzero(~np.isin(table["id"], table["id"].filter(rows >= 0)))
    if len(unattested):
        rows[unattested] = run.match(table["spelling"].gather(unattested).to_list())
    return table.with_columns(row=rows).filter(pl.col("row") >= 0)
