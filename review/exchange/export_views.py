"""The export page and the downloads."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from extraction.messages import InputError, Message
from review.access import Request, get_project
from review.exchange.accepted import accepted_table
from review.exchange.downloads import download, table_download
from review.exchange.exporting import Export, export_termbase
from review.exchange.formats.table import FORMATS
from review.exchange.forms import ExportForm
from review.models.projects import Project


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    context = {"project": project, "form": ExportForm(request.GET, project), "formats": FORMATS}
    return render(request, "exchange/export.html", context)


def summary(request: Request, project_id: int) -> HttpResponse:
    """What the download will hold and leave out."""
    project = get_project(request.user, project_id)
    try:
        export = _export(request, project)
    except InputError as error:
        return render(request, "exchange/export_summary.html", {"error": error.message.render(_)})
    left_out = [message.render(_) for message in export.left_out]
    return render(request, "exchange/export_summary.html", {"export": export, "left_out": left_out})


def export(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    try:
        made = _export(request, project)
    except InputError as error:
        messages.error(request, error.message.render(_))
        return redirect(reverse("exchange:index", args=[project.pk], query=request.GET))
    return download(project.name, made.format.extension, made.format.content_type, made.data)


def accepted(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    return table_download(_("%(project)s accepted terms") % {"project": project.name}, *accepted_table(project))


def _export(request: Request, project: Project) -> Export:
    form = ExportForm(request.GET, project)
    if not form.is_valid():
        raise InputError(Message("One of the choices is no longer there. Choose again."))
    return export_termbase(project, **form.arguments())
