from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext

from extraction.messages import InputError
from review.access import Request
from review.charts.panel import Panel
from review.dashboards.forms import ViewForm
from review.dashboards.service import DASHBOARDS, panels
from review.models.projects import Project


def dashboard_page(request: Request, project: Project, name: str, template: str, **context: Any) -> HttpResponse:
    """A bad choice in the address shows its message in the panels' place, so that it can be corrected."""
    form = ViewForm(project, request.GET)
    try:
        context |= _fold_waiting(panels(project, request.user, name, form))
    except InputError as error:
        context["problem"] = error.message.render(gettext)
    tabs = [
        {"label": dashboard.label, "url": reverse(dashboard.view, args=[project.pk]), "is_current": key == name}
        for key, dashboard in DASHBOARDS.items()
    ]
    context |= {"project": project, "dashboard": name, "title": DASHBOARDS[name].label, "form": form, "tabs": tabs}
    return render(request, template, context)


def _fold_waiting(found: list[Panel]) -> dict[str, Any]:
    """When the leading panel wants labels, one card says how many, in place of all the panels that wait for them."""
    if not (found and found[0].wants_labels):
        return {"panels": found}
    return {
        "panels": [panel for panel in found if not panel.wants_labels],
        "waiting": [panel.title for panel in found if panel.wants_labels],
        "lacking": found[0].lacking,
    }
