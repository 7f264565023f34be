"""The plain table of a project's accepted terms."""

from collections import defaultdict

from review.decisions.state import review_state
from review.exchange.tables import Cell
from review.live import load_live
from review.models.decisions import Status, TermForm
from review.models.projects import Project

HEADER = ["term", "forms", "count", "documents", "accepted_by"]


def accepted_table(project: Project) -> tuple[list[str], list[list[Cell]]]:
    """Commonest first. A term that the corpus lacks has a count of 0."""
    forms = defaultdict(list)
    stored = TermForm.objects.filter(project=project, term__status=Status.ACCEPTED).order_by("pk")
    for term_id, spelling in stored.values_list("term", "spelling"):
        forms[term_id].append(spelling)
    counts: dict[int, list[int]] = {}
    if live := load_live(project):
        links = review_state(project, live).links
        figures = live.run.table.select("count", "documents")[links["row"]].with_columns(links["id"])
        counts = {pk: values for *values, pk in figures.sort("count").iter_rows()}
    terms = project.terms.filter(status=Status.ACCEPTED).values_list("pk", "text", "origin")
    ordered = sorted(terms, key=lambda term: (-counts.get(term[0], [0])[0], term[1]))
    return HEADER, [[text, "|".join(forms[pk]), *counts.get(pk, [0, 0]), origin] for pk, text, origin in ordered]
