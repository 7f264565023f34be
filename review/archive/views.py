"""The pages that download and restore an archive."""

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from review.access import Request, get_project
from review.archive.restoring import restore_project
from review.archive.writing import stream_archive
from review.exchange.downloads import attachment
from review.models.projects import Project, Role
from review.termbase.curation_views import reporting
from review.termbase.sharing import is_shared


def archive_response(project: Project) -> StreamingHttpResponse:
    headers = attachment(f"{project.name[:80]} {timezone.localdate()}", "termsite.zip")
    return StreamingHttpResponse(stream_archive(project), content_type="application/zip", headers=headers)


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    return render(request, "archive/index.html", {"project": project, "shares_termbase": is_shared(project)})


def download(request: Request, project_id: int) -> HttpResponseBase:
    project = get_project(request.user, project_id, Role.OWNER)
    with reporting(request):
        return archive_response(project)
    return redirect("archive:index", project.pk)


def restore(request: Request) -> HttpResponse:
    if file := request.FILES.get("file"):
        with reporting(request):
            project, remarks = restore_project(request.user, file)
            messages.success(request, _("The project is restored. Its documents are being read again."))
            for remark in remarks:
                messages.warning(request, remark.render(_))
            return redirect(project)
    return render(request, "archive/restore.html")
