"""A curator's work on whole entries, and an owner's on the termbase."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project
from review.exchange.entry import Entry
from review.models.projects import Role
from review.models.termbase import Revision
from review.termbase import editing, sharing
from review.termbase.display import show_entries
from review.termbase.listing import find_concepts, homonyms
from review.termbase.views import get_entry, posted_numbers, posted_version, to_entry

CHOICES_SHOWN = 20


@contextmanager
def reporting(request: Request) -> Iterator[None]:
    """Turns a refusal into a message on the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, error.message.render(_))


def merge(request: Request, project_id: int, identifier: str) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    shown = get_entry(project, identifier)
    if request.method == "POST":
        with reporting(request):
            other = get_entry(project, request.POST.get("other", "").replace("\0", "")).concept
            versions = [posted_version(request), posted_version(request, "other_version")]
            editing.merge_entries(project, request.user, shown.concept, other, versions)
            return to_entry(project, identifier)
    search = request.GET.get("search", "")
    found = find_concepts(project, search).exclude(pk=shown.concept.pk) if search else homonyms(project, shown.concept)
    context = {"project": project, "shown": shown, "others": show_entries(project, found[:CHOICES_SHOWN])}
    return render(request, "termbase/merge.html", context)


def split(request: Request, project_id: int, identifier: str) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    shown = get_entry(project, identifier)
    if request.method == "POST":
        places = [request.POST.get(f"term-{position}") for position in range(len(shown.entry.terms))]
        moved, shared = ([index for index, place in enumerate(places) if place == each] for each in ("new", "both"))
        with reporting(request):
            new = editing.split_entry(project, request.user, shown.concept, posted_version(request), moved, shared)
            messages.success(request, _("This is the new entry."))
            return to_entry(project, new.identifier)
    return render(request, "termbase/split.html", {"project": project, "shown": shown})


@require_POST
def restore(request: Request, project_id: int, identifier: str) -> HttpResponse:
    project = get_project(request.user, project_id, Role.REVIEWER)
    concept = get_entry(project, identifier).concept
    revision = get_object_or_404(concept.revisions, pk__in=posted_numbers(request, "revision")[:1])
    with reporting(request):
        former = Entry.from_json(revision.before)
        editing.save_entry(project, request.user, concept, posted_version(request), former, Revision.Action.RESTORE)
    return to_entry(project, identifier)


@require_POST
def delete(request: Request, project_id: int, identifier: str) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    with reporting(request):
        editing.delete_entry(project, get_entry(project, identifier).concept, posted_version(request))
        messages.success(request, _("The entry is deleted."))
        return redirect("termbase:index", project.pk)
    return to_entry(project, identifier)


def share(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    joinable = sharing.joinable_projects(project, request.user)
    if request.method == "POST":
        with reporting(request):
            if "leave" in request.POST:
                sharing.leave_termbase(project)
            else:
                other = get_object_or_404(joinable, pk__in=posted_numbers(request, "other")[:1])
                sharing.join_termbase(project, request.user, other)
        return redirect("termbase:share", project.pk)
    context = {"project": project, "joinable": joinable, "is_shared": sharing.is_shared(project)}
    context["partners"] = sharing.known_partners(project, request.user)
    return render(request, "termbase/share.html", context)
