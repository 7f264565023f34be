from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project
from review.models.projects import Role
from review.references import lifecycle
from review.references.access import commonest_words, managed_references, usable_references, visible_references
from review.references.forms import ChoiceForm, NewReferenceForm


def index(request: Request) -> HttpResponse:
    form = NewReferenceForm(request.POST or None)
    if form.is_valid():
        # Django drops the folders from the files' names, so a script sends them beside a chosen folder's files.
        in_folder = request.FILES.getlist("folder")
        paths = request.POST.get("paths", "").splitlines()[: len(in_folder)]
        uploads = [*in_folder, *request.FILES.getlist("files")]
        files: list[tuple[str, Any]] = [(path or str(file), file) for file, path in zip_longest(uploads, paths)]
        try:
            lifecycle.create_reference(request.user, files=files, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, error.message.render(_))
        else:
            return redirect("references:index")
    references = list(visible_references(request.user).select_related("job", "owner").defer("file_names"))
    managed = set(managed_references(request.user).values_list("pk", flat=True))
    context = {
        "form": form,
        "references": [(record, commonest_words(record) if record.pk in managed else []) for record in references],
        "managed": managed,
        "is_reading": any(record.job and record.job.is_active for record in references),
    }
    return render(request, "references/index.html", context)


@require_POST
def share(request: Request, reference_id: int) -> HttpResponse:
    record = get_object_or_404(managed_references(request.user), pk=reference_id)
    lifecycle.share_reference(record, "shared" in request.POST)
    return redirect("references:index")


@require_POST
def retry(request: Request, reference_id: int) -> HttpResponse:
    if job := get_object_or_404(managed_references(request.user), pk=reference_id).job:
        job.retry()
    return redirect("references:index")


@require_POST
def delete(request: Request, reference_id: int) -> HttpResponse:
    record = get_object_or_404(managed_references(request.user), pk=reference_id)
    lifecycle.delete_reference(record)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": record.name})
    return redirect("references:index")


def choose(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    form = ChoiceForm(
        request.POST or None, usable=usable_references(request.user, project), current=project.reference_id
    )
    if form.is_valid():
        lifecycle.choose_reference(project, form.cleaned_data["reference"])
        messages.success(request, _("The settings are saved."))
        return redirect("references:choose", project.pk)
    return render(request, "references/choose.html", {"project": project, "form": form})
