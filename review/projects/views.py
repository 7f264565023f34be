"""The home page, and a project's overview and settings."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project, visible_projects
from review.candidates.listing import Criteria, matching_rows, page_of_rows
from review.decisions.state import review_state
from review.desk.cards import Listed, listed
from review.live import load_live
from review.models.decisions import Status, Term
from review.models.documents import Document
from review.models.projects import Project, Role
from review.models.runs import Ranking
from review.models.termbase import Concept
from review.projects import lifecycle
from review.projects.demo import create_demo
from review.projects.forms import NewProjectForm, SettingsForm
from review.termbase.sharing import is_shared

SHOWN_MODELS = 8
SHOWN_CANDIDATES = 24


def home(request: Request) -> HttpResponse:
    accepted = Term.objects.filter(project=OuterRef("pk"), status=Status.ACCEPTED).values("project")
    projects = visible_projects(request.user).annotate(accepted=Subquery(accepted.annotate(n=Count("pk")).values("n")))
    return render(request, "projects/home.html", {"projects": projects})


def create(request: Request) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        return redirect(lifecycle.create_project(request.user, **form.cleaned_data))
    return render(request, "projects/create.html", {"form": form})


@require_POST
def demo(request: Request) -> HttpResponse:
    return redirect(create_demo(request.user))


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    context = {
        "project": project,
        "documents": _count_by(project.documents, "state", Document.State.values),
        "terms": _count_by(project.terms, "status", Status.values),
        "likeliest": _likeliest(project),
        "rankings": Ranking.objects.filter(run__project=project)[:SHOWN_MODELS],
        "active_jobs": set(project.jobs.filter(parent=None).active().values_list("kind", flat=True)),
    }
    return render(request, "projects/index.html", context)


@require_POST
def retrain(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    try:
        lifecycle.retrain(project)
    except InputError as error:
        messages.warning(request, error.message.render(_))
    else:
        messages.success(request, _("Retraining has started. The new model appears below."))
    return redirect(project)


def settings(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    form = SettingsForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        lifecycle.save_settings(form.instance, form.changed_data)
        messages.success(request, _("The settings are saved."))
        return redirect("projects:settings", project.pk)
    return render(request, "projects/settings.html", {"project": project, "form": form})


def delete(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    if request.method == "POST":
        lifecycle.delete_project(project)
        messages.success(request, _("“%(name)s” is deleted.") % {"name": project.name})
        return redirect("projects:home")
    context = {
        "project": project,
        "documents": project.documents.count(),
        "decisions": project.decisions.count(),
        "entries": Concept.objects.filter(termbase=project.termbase_id).count(),
        "shares_termbase": is_shared(project),
    }
    return render(request, "projects/delete.html", context)


def _likeliest(project: Project) -> list[Listed]:
    """The undecided candidates with the highest scores."""
    live = load_live(project)
    if live is None:
        return []
    state = review_state(project, live)
    undecided = matching_rows(project, live, state, Criteria(status=Status.OPEN))
    return listed(live, state, page_of_rows(live, undecided, "-score", 0, SHOWN_CANDIDATES).tolist())


def _count_by(rows: Any, field: str, values: list[str]) -> dict[str, int]:
    return rows.aggregate(total=Count("pk"), **{value: Count("pk", filter=Q(**{field: value})) for value in values})
