from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project
from review.charts.panel import number
from review.dashboards import actions
from review.dashboards.forms import ViewForm
from review.dashboards.pages import dashboard_page
from review.dashboards.service import panels
from review.desk.lists import open_list
from review.exchange.downloads import table_download
from review.models.projects import Role


def dashboard(request: Request, project_id: int, name: str, template: str = "dashboards/page.html") -> HttpResponse:
    return dashboard_page(request, get_project(request.user, project_id), name, template)


def download(request: Request, project_id: int, name: str, key: str) -> HttpResponse:
    project = get_project(request.user, project_id)
    try:
        found = panels(project, request.user, name, ViewForm(project, request.GET))
    except InputError as error:
        raise Http404 from error
    for panel in found:
        if panel.key == key and not panel.lacking:
            return table_download(f"{project.name} {key}", panel.data.columns, panel.data.iter_rows())
    raise Http404


@require_POST
def apply_costs(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    form = ViewForm(project, request.POST)
    try:
        threshold = actions.apply_costs(project, form.costs(), form.chosen("basis"))
    except InputError as error:
        messages.error(request, error.message.render(_))
    else:
        messages.success(request, _("The project's threshold is now %(value)s.") % {"value": number(threshold, 3)})
    choices = {name: form.data[name] for name in form.fields if name in request.POST}
    return redirect(reverse("dashboards:models", args=[project.pk], query=choices))


@require_POST
def forget_costs(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    actions.forget_costs(project)
    messages.success(request, _("The model sets its own threshold again."))
    return redirect("dashboards:models", project.pk)


@require_POST
def sample(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.REVIEWER)
    size = request.POST.get("size", "")[:9]
    try:
        texts, probability = actions.draw_sample(project, int(size) if size.isdecimal() else 0)
    except InputError as error:
        messages.error(request, error.message.render(_))
        return redirect("dashboards:index", project.pk)
    return open_list(request, project, _("Random sample"), texts, drawn=probability)
