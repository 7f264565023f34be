"""The ranked list."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from extraction.measures.table import DIMENSIONS, MEASURES
from extraction.messages import InputError, Message
from review.access import Request, get_project
from review.candidates.bulk import decide_rows, follows_the_model
from review.candidates.forms import ANY, BulkForm, UndoForm, ViewForm
from review.candidates.listing import Criteria, describe, matching_rows, page_of_rows
from review.decisions import recording
from review.decisions.state import review_state
from review.desk.lists import LONGEST_LIST, open_list
from review.live import Live, load_live
from review.models.decisions import Status
from review.models.documents import Document
from review.models.projects import Project, Role

PAGE_SIZE = 50
LISTED_DOCUMENTS = 300
LISTED_PATTERNS = 30
OPEN_AND_PREDICTED = Criteria(status=Status.OPEN, predicted=True)


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    live = load_live(project)
    if live is None:
        return render(request, "candidates/empty.html", {"project": project})
    state, form = review_state(project, live), ViewForm(request.GET)
    criteria = form.criteria()
    rows = matching_rows(project, live, state, criteria)
    page = Paginator(range(len(rows)), PAGE_SIZE).get_page(request.GET.get("page"))
    candidates = describe(
        live, state, page_of_rows(live, rows, criteria.sort, (page.number - 1) * PAGE_SIZE, PAGE_SIZE)
    )
    keys = form.cleaned_data.get("measure") or [measure.key for measure in MEASURES if measure.shown_by_default]
    measures = [measure for measure in MEASURES if measure.key in (*keys, criteria.sort.removeprefix("-"))]
    for candidate in candidates:
        candidate["figures"] = [candidate["measures"][measure.key] for measure in measures]
    context = {
        "project": project,
        "form": form,
        "sort": criteria.sort,
        "page": page,
        "candidates": candidates,
        "measures": measures,
        "predicted": len(matching_rows(project, live, state, OPEN_AND_PREDICTED)),
        "batch": uuid4(),
    }
    if request.headers.get("HX-Target") == "results":
        return render(request, "candidates/results.html", context)
    return render(request, "candidates/index.html", context | _filter_choices(project, live, form, criteria))


def ready(request: Request, project_id: int) -> HttpResponse:
    """Reloads a page that is waiting for the first candidates, once they are there."""
    return HttpResponseClientRefresh() if get_project(request.user, project_id).ranking else HttpResponse(status=204)


@require_POST
def decide(request: Request, project_id: int) -> HttpResponse:
    """The view comes in the query string, as on the page that posts here."""
    project = get_project(request.user, project_id, Role.REVIEWER)
    live, form, view = load_live(project), BulkForm(request.POST), ViewForm(request.GET)
    if live is None or not form.is_valid():
        raise BadRequest
    scope, verdict, batch = (form.cleaned_data[name] for name in ("scope", "verdict", "batch"))
    state = review_state(project, live)
    try:
        if scope == "ticked":
            rows = live.run.rows_of_forms(request.POST.getlist("form"))
            outcome = decide_rows(project, request.user, live, state, rows[rows >= 0], verdict, batch)
        else:
            criteria = OPEN_AND_PREDICTED if scope == "model" else view.criteria()
            rows = matching_rows(project, live, state, criteria)
            if len(rows) != form.cleaned_data["expected"]:
                raise InputError(Message("The list has changed meanwhile, so nothing was decided. Look at it again."))
            by_model = follows_the_model(criteria.predicted, verdict)
            outcome = decide_rows(project, request.user, live, state, rows, verdict, batch, by_model=by_model)
    except InputError as error:
        messages.error(request, error.message.render(_))
    else:
        context = {"project": project, "outcome": outcome, "verdict": verdict, "batch": batch}
        messages.add_message(
            request,
            messages.SUCCESS if outcome.decided and not outcome.overruled else messages.WARNING,
            render_to_string("candidates/decided.html", context, request),
        )
    return _back_to_list(request, project)


@require_POST
def review(request: Request, project_id: int) -> HttpResponse:
    """Opens the desk on the view's candidates, in its order. Unless it asks for a status, on the open ones."""
    project = get_project(request.user, project_id, Role.REVIEWER)
    live, criteria = load_live(project), ViewForm(request.GET).criteria()
    if live is None:
        raise BadRequest
    rows = matching_rows(
        project, live, review_state(project, live), replace(criteria, status=criteria.status or Status.OPEN)
    )
    texts = live.run.table["term"].gather(page_of_rows(live, rows, criteria.sort, 0, LONGEST_LIST))
    return open_list(request, project, _("From the list"), texts.to_list())


@require_POST
def undo(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.REVIEWER)
    form = UndoForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    count = recording.undo(project, request.user, form.cleaned_data["batch"])
    notice = ngettext("%(count)s decision is undone.", "%(count)s decisions are undone.", count)
    messages.success(request, notice % {"count": intcomma(count)})
    return _back_to_list(request, project)


def _back_to_list(request: Request, project: Project) -> HttpResponse:
    return redirect(reverse("candidates:index", args=[project.pk], query=request.GET))


def _filter_choices(project: Project, live: Live, form: ViewForm, criteria: Criteria) -> dict[str, Any]:
    """Of very many documents only the first are offered; the documents page links to the candidates of each."""
    read = project.documents.filter(state=Document.State.READ).values_list("pk", "name")
    documents = dict(read[:LISTED_DOCUMENTS]) | dict(read.filter(pk=criteria.document or 0))
    authors = project.decisions.exclude(author="").order_by("author").values_list("author", "author").distinct()
    form.fields["document"].widget.choices = [ANY, *documents.items()]
    form.fields["reviewer"].widget.choices = [ANY, *authors]
    return {
        "patterns": live.run.table["pattern"].value_counts(sort=True)["pattern"].head(LISTED_PATTERNS).to_list(),
        "dimensions": {name: [m for m in MEASURES if m.dimension == key] for key, name in DIMENSIONS.items()},
        "is_filtered": any(field.value() for field in form.further_filters()),
    }
