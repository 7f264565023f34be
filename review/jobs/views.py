from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from review.access import get_project
from review.models.jobs import Job
from review.models.projects import Role


def status(request: HttpRequest, project_id: int) -> HttpResponse:
    """The fragment again. The page hears `job-ended` when a job that it was watching is over."""
    project = get_project(request.user, project_id)
    # Rendered first: a job that ends in between is then announced twice, rather than never.
    response = render(request, "jobs/status.html", {"project": project})
    watched = {int(each) for each in request.GET.getlist("watching") if each.isdecimal() and len(each) < 19}
    if watched and project.jobs.active().filter(pk__in=watched).count() < len(watched):
        trigger_client_event(response, "job-ended")
    return response


def get_job(request: HttpRequest, project_id: int, job_id: int) -> Job:
    return get_object_or_404(get_project(request.user, project_id, Role.CURATOR).jobs, pk=job_id, parent=None)


@require_POST
def cancel(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    get_job(request, project_id, job_id).cancel()
    return status(request, project_id)


@require_POST
def retry(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    get_job(request, project_id, job_id).retry()
    return status(request, project_id)


@require_POST
def dismiss(request: HttpRequest, project_id: int, job_id: int) -> HttpResponse:
    get_job(request, project_id, job_id).dismiss()
    return status(request, project_id)
