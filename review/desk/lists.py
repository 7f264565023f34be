"""Opening the desk on a given list of candidates, in place of the live queue."""

from collections.abc import Sequence
from typing import TypedDict

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from review.decisions.ledger import verdicts_in_force
from review.decisions.state import newest_decision
from review.models.decisions import Status, Term, TermForm
from review.models.projects import Project

LONGEST_LIST = 2000


class GivenList(TypedDict):
    title: str
    texts: list[str]
    drawn: float | None
    since: int


def open_list(
    request: HttpRequest, project: Project, title: str, texts: Sequence[str], drawn: float | None = None
) -> HttpResponse:
    """A redirect to the desk. `drawn` is each candidate's probability, if the list was drawn at random."""
    given = GivenList(title=str(title), texts=list(texts[:LONGEST_LIST]), drawn=drawn, since=newest_decision(project))
    request.session[f"desk-list-{project.pk}"] = given
    return redirect(reverse("desk:index", args=[project.pk], query={"list": 1}))


def keys_of(terms: QuerySet[Term]) -> list[str]:
    """A form finds its term again, which a corrected citation form may not."""
    return [term.forms.all()[0].spelling for term in terms.prefetch_related("forms")[:LONGEST_LIST]]


def given_list(request: HttpRequest, project: Project) -> GivenList | None:
    if len(texts := request.GET.getlist("term")) > 1:
        return GivenList(title="", texts=texts, drawn=None, since=newest_decision(project))
    if (status := request.GET.get("status")) in (Status.UNSURE, Status.DISPUTED):
        terms = Term.objects.filter(project=project, status=status).order_by("decided_at")
        return GivenList(
            title=str(Status(status).label), texts=keys_of(terms), drawn=None, since=newest_decision(project)
        )
    return request.session.get(f"desk-list-{project.pk}") if "list" in request.GET else None


def forms_done(request: HttpRequest, project: Project, given: GivenList) -> set[str]:
    """The folded forms that the user has decided since the list was made, so that a reload goes on from there."""
    verdicts = verdicts_in_force(project).filter(pk__gt=given["since"], user=request.user.pk)
    return set(TermForm.objects.filter(term__in=verdicts.values("term")).values_list("folded", flat=True))
