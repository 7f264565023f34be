"""The pages of a project's documents."""

from itertools import zip_longest

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project
from review.models.documents import Document
from review.models.projects import Project, Role
from review.pipeline import uploads
from review.projects.forms import CitationForm
from review.termbase.citations import cite, update_citations

PAGE_SIZE = 100
UNREAD = (Document.State.SKIPPED, Document.State.FOREIGN)


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    documents = project.documents.all()
    unread = documents.filter(state__in=UNREAD)
    shown = unread if "unread" in request.GET else documents
    context = {
        "project": project,
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
        "unread": unread.count(),
        "is_reading": documents.filter(state=Document.State.WAITING).exists(),
    }
    return render(request, "projects/documents.html", context)


@require_POST
def upload(request: Request, project_id: int) -> HttpResponse:
    """A script sends `paths` beside the files, as Django drops the folders from their names."""
    project = get_project(request.user, project_id, Role.CURATOR)
    files = request.FILES.getlist("files")
    paths = request.POST.getlist("paths")[: len(files)]
    try:
        uploads.add_documents(project, ((path or str(file.name), file) for file, path in zip_longest(files, paths)))
    except InputError as error:
        messages.error(request, error.message.render(_))
    if paths:
        return HttpResponse(status=204)
    return redirect(project)


@require_POST
def remove(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    if count := uploads.remove_documents(project, _chosen(request, project)):
        notice = ngettext(
            "%(count)s document is removed. Your decisions stay.",
            "%(count)s documents are removed. Your decisions stay.",
            count,
        )
        messages.success(request, notice % {"count": count})
    else:
        messages.warning(request, _("Tick the documents to remove first."))
    return redirect("projects:documents", project.pk)


@require_POST
def include(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    uploads.read_again(project, _chosen(request, project).filter(state=Document.State.FOREIGN), any_language=True)
    return redirect("projects:documents", project.pk)


def citation(request: Request, project_id: int, document_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    document = get_object_or_404(project.documents, pk=document_id)
    former = cite(document)
    form = CitationForm(request.POST or None, instance=document)
    if form.is_valid():
        document.save(update_fields=form.changed_data)
        update_citations(document, former, request.user)
        messages.success(request, _("The citation is saved."))
        return redirect("projects:documents", project.pk)
    return render(request, "projects/citation.html", {"project": project, "document": document, "form": form})


def _chosen(request: Request, project: Project) -> QuerySet[Document]:
    return project.documents.filter(pk__in=[pk for pk in request.POST.getlist("document") if pk.isdecimal()])
