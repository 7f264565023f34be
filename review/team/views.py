"""The team's page: who has decided how much, their agreement, and the disputes."""

from uuid import uuid4

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from review.access import Request, get_project
from review.decisions.ledger import verdicts_in_force
from review.decisions.recording import Subject, decide
from review.models.decisions import LONGEST_TERM, Origin, Verdict
from review.models.projects import Role
from review.team.agreement import SURE, project_agreement
from review.team.disputes import disputed_terms, with_votes

DISPUTES_A_PAGE = 25


class RulingForm(forms.Form):
    term = forms.CharField(max_length=LONGEST_TERM)
    verdict = forms.ChoiceField(choices=[(verdict.value, verdict.label) for verdict in SURE])
    batch = forms.UUIDField()


@require_GET
def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    verdicts = verdicts_in_force(project).filter(origin=Origin.REVIEWER).exclude(author="")
    page = Paginator(disputed_terms(project), DISPUTES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "reviewers": verdicts.values("author")
        .annotate(terms=Count("term", distinct=True), latest=Max("time"))
        .order_by("-terms", "author"),
        "agreement": project_agreement(project),
        "overlap_percent": round(100 * project.overlap_share),
        "page": page,
        "disputes": with_votes(list(page)),
        "batch": uuid4(),
    }
    return render(request, "team/index.html", context)


@require_POST
def rule(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    form = RulingForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain; charset=utf-8")
    text, verdict, batch = (form.cleaned_data[field] for field in ("term", "verdict", "batch"))
    [term] = decide(project, request.user, [Subject(text)], verdict, batch=batch, origin=Origin.RULING)
    outcome = _("“%(term)s” is accepted.") if verdict == Verdict.ACCEPT else _("“%(term)s” is rejected.")
    messages.success(request, outcome % {"term": term.text})
    return redirect("team:index", project.pk)
