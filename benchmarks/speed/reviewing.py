"""What a reviewer waits for on the large project."""

import time
from collections.abc import Iterator
from typing import Any

from benchmarks.speed.application import LABELS, Application
from benchmarks.speed.rows import Row, p95_milliseconds, seconds_of
from benchmarks.speed.sites import Candidates, Project, wait_until_idle
from extraction.learning.policy import refit_due
from extraction.measures.table import MEASURES
from tests.support.servers import wait_until

SAVES = 100
SEARCHES = ("a", "e", "in", "ker", "file", "memory", "data ty", "lock", "xyzzy", "é") * 2
DASHBOARDS = {
    "Measures": "",
    "References": "references/",
    "Models": "models/",
    "Corpus": "corpus/",
    "Progress": "progress/",
}


def review_rows(application: Application) -> Iterator[Row]:
    project, undecided = application.review

    def p95_of(path: str, queries: list[dict[str, Any]]) -> float:
        return p95_milliseconds([seconds_of(lambda each: project.page(path, **each), query) for query in queries])

    [commonest] = project.candidates(1, sort="-count")
    sorts = ["score", "term", "count", "documents", "length", "pattern", *(measure.key for measure in MEASURES)]
    filters = {
        "status": "open",
        "length": 2,
        "pattern": commonest["pattern"],
        "min_count": 5,
        "predicted": "yes",
        "is_name": "no",
        "reviewer": project.site.username,
        "document": project.value("min(id)", "document", "words > 0"),
        "page": 100,
    }
    views = [{"sort": sign + key} for key in sorts for sign in ("", "-")] + [dict([each]) for each in filters.items()]
    yield Row("List, with each sort and filter, p95", p95_of("candidates/", views), "ms", at_most=200)
    searches = [{"text": text} for text in SEARCHES]
    yield Row("Search in the list, p95", p95_of("candidates/", searches), "ms", at_most=200)
    yield Row("Search at the desk, p95", p95_of("desk/search/", searches), "ms", at_most=200)
    orders = [
        {"term": commonest["term"], "order": order, "page": page}
        for order in ("mixed", "text", "left", "right")
        for page in range(1, 6)
    ]
    concordance = f"Concordance of the commonest candidate ({commonest['count']:,} lines), p95"
    yield Row(concordance, p95_of("desk/lines/", orders), "ms", at_most=200)
    for name, path in DASHBOARDS.items():
        yield Row(f"{name} dashboard, first visit", seconds_of(project.page, f"dashboards/{path}"), "s", at_most=1)
    saves = [seconds_of(project.save, project.site.admin, next(undecided)) for _ in range(SAVES)]
    yield Row("Saving a decision, p95", p95_milliseconds(saves), "ms", at_most=50)
    wait_until_idle(project.site)
    seconds = reranking_seconds(project, undecided)
    yield Row(f"Decision to re-ranked queue, {LABELS:,} labels", seconds, "s", at_most=2)


def reranking_seconds(project: Project, undecided: Candidates) -> float:
    """From the decision that makes a refit due to a queue from a ranking that knows of it. No refit may be running."""
    site = project.site
    live = f"review_ranking WHERE id = (SELECT ranking_id FROM review_project WHERE id = {project.id})"
    [(fitted,)] = site.sql(f"SELECT terms + non_terms FROM {live}")
    labels = project.value("count(*)", "decision")
    while not refit_due(fitted, labels + 1):
        project.save(site.admin, next(undecided))
        labels += 1
    start = time.perf_counter()
    project.save(site.admin, next(undecided))
    decision = project.value("max(id)", "decision")
    wait_until(lambda: site.sql(f"SELECT id FROM {live} AND last_decision >= {decision}"))
    project.queue(site.admin)
    return time.perf_counter() - start
