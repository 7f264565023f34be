from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.learning.classifiers.table import DEFAULT_RANKER
from extraction.messages import InputError
from review.access import Request, get_project
from review.charts.classifiers import contender_name, winner
from review.charts.evidence import shortfall, shortfall_sentence
from review.comparisons import service
from review.dashboards.pages import dashboard_page
from review.desk.lists import open_list
from review.models.projects import Project, Role


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    comparison, earlier = service.latest_comparison(project), service.rollback_target(project)
    missing = shortfall(service.current_labels(project))
    results = comparison.results if comparison else []
    return dashboard_page(
        request,
        project,
        "classifiers",
        "comparisons/index.html",
        comparison=comparison,
        running=service.running_comparison(project),
        lacking=shortfall_sentence(*missing) if any(missing) else "",
        contenders={result["key"]: contender_name(result["key"]) for result in results},
        winner=winner(results) if results else None,
        winner_name=contender_name(winner(results)) if results else None,
        in_use=project.classifier or DEFAULT_RANKER,
        in_use_name=contender_name(project.classifier),
        earlier_name=earlier and contender_name(earlier.previous_classifier),
        suspects=service.labels_to_check(project, comparison),
    )


@require_POST
def start(request: Request, project_id: int) -> HttpResponse:
    return _as_owner(request, project_id, service.start_comparison, announce=False)


@require_POST
def promote(request: Request, project_id: int) -> HttpResponse:
    return _as_owner(request, project_id, lambda project: service.promote(project, request.POST.get("classifier", "")))


@require_POST
def roll_back(request: Request, project_id: int) -> HttpResponse:
    return _as_owner(request, project_id, service.roll_back)


@require_POST
def check_again(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.REVIEWER)
    suspects = service.labels_to_check(project, service.latest_comparison(project))
    return open_list(request, project, _("Check these again"), [suspect["term"] for suspect in suspects])


def _as_owner(
    request: Request, project_id: int, action: Callable[[Project], object], announce: bool = True
) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    try:
        action(project)
    except InputError as error:
        messages.error(request, error.message.render(_))
    else:
        if announce:
            news = _("%(name)s takes over. The queue and the list follow as soon as it has learnt your labels.")
            messages.success(request, news % {"name": contender_name(project.classifier)})
    return redirect("comparisons:index", project.pk)
