"""The list of entries, and the pages that read and edit one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError
from review.access import Request, get_project
from review.desk.lists import keys_of, open_list
from review.exchange.entry import APPROVED, DRAFT, Entry
from review.exchange.language_tags import language_name, parse_language
from review.models.projects import Project, Role
from review.models.termbase import Revision
from review.termbase import editing, sharing
from review.termbase.display import ShownEntry, show_entries
from review.termbase.forms import EntryEditor, FilterForm
from review.termbase.history import differences, history
from review.termbase.listing import find_concepts, homonyms, languages_of, next_identifier, terms_starting

PAGE_SIZE = 50


def get_entry(project: Project, identifier: str) -> ShownEntry:
    if shown := show_entries(project, editing.concepts_of(project).filter(identifier=identifier)):
        return shown[0]
    raise Http404


def to_entry(project: Project, identifier: str, filters: QueryDict | None = None, page: str = "entry") -> HttpResponse:
    """The list's filters travel along, for the way back and for the next entry."""
    return redirect(reverse(f"termbase:{page}", args=[project.pk, identifier], query=filters))


def posted_numbers(request: Request, name: str) -> list[int]:
    return [int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) < 18]


def posted_version(request: Request, name: str = "version") -> int:
    """No entry has version 0, so a request without one is refused as stale."""
    return next(iter(posted_numbers(request, name)), 0)


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    form = FilterForm(request.GET)
    languages = [(tag, language_name(tag, get_language())) for tag in languages_of(project)[1:]]
    page = Paginator(find_concepts(project, **form.filters()), PAGE_SIZE).get_page(request.GET.get("page"))
    counts = editing.concepts_of(project).aggregate(all=Count("pk"), approved=Count("pk", filter=Q(status=APPROVED)))
    context = {"project": project, "form": form, "page": page, "entries": show_entries(project, page)}
    context |= {"counts": counts, "languages": languages, "is_shared": sharing.is_shared(project)}
    return render(request, "termbase/index.html", context)


@require_POST
def set_status(request: Request, project_id: int) -> HttpResponse:
    """For the ticked entries, each sent as `id:version`, or for all that the address's filters find."""
    project = get_project(request.user, project_id, Role.CURATOR)
    if "everything" in request.POST:
        found = find_concepts(project, **FilterForm(request.GET).filters()).filter(status=DRAFT)
        versions = dict(found.order_by().values_list("pk", "version"))
    else:
        pairs = [value.partition(":") for value in request.POST.getlist("entry") if len(value) < 19]
        versions = {int(pk): int(version) for pk, _colon, version in pairs if pk.isdecimal() and version.isdecimal()}
    if not versions:
        messages.warning(request, _("No entry was chosen."))
    elif stale := editing.set_status(project, request.user, versions, DRAFT if "draft" in request.POST else APPROVED):
        warning = ngettext(
            "%(count)s entry was changed by somebody meanwhile, and keeps its status.",
            "%(count)s entries were changed by somebody meanwhile, and keep their status.",
            stale,
        )
        messages.warning(request, warning % {"count": stale})
    if "stay" in request.POST and (concept := editing.concepts_of(project).filter(pk__in=versions).first()):
        return to_entry(project, concept.identifier, request.GET)
    return redirect(reverse("termbase:index", args=[project.pk], query=request.GET))


@require_POST
def complete(request: Request, project_id: int) -> HttpResponse:
    """Opens the desk on this project's terms among the entries that the address's filters find."""
    project = get_project(request.user, project_id, Role.REVIEWER)
    found = find_concepts(project, **FilterForm(request.GET).filters()).order_by()
    terms = project.terms.filter(acceptances__concept__in=found).distinct().order_by(Lower("text"))
    return open_list(request, project, _("From the termbase"), keys_of(terms))


def entry(request: Request, project_id: int, identifier: str) -> HttpResponse:
    project = get_project(request.user, project_id)
    try:
        shown = get_entry(project, identifier)
    except Http404:
        merges = Revision.objects.filter(action=Revision.Action.MERGE, other=identifier)
        heirs = editing.concepts_of(project).filter(revisions__in=merges).order_by("pk")[:1]
        return to_entry(project, get_object_or_404(heirs).identifier)
    context = {"project": project, "shown": shown, "history": history(shown.concept, shown.entry)}
    context["homonyms"] = show_entries(project, homonyms(project, shown.concept)[:10])
    return render(request, "termbase/entry.html", context)


def create(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.REVIEWER)
    editor = EntryEditor(request.POST or None, Entry([]), 0, languages_of(project))
    if request.POST and editor.is_valid():
        try:
            return to_entry(project, editing.create_entry(project, request.user, editor.entry()).identifier)
        except InputError as error:
            editor.concept.add_error(None, error.message.render(_))
    return render(request, "termbase/edit.html", {"project": project, "editor": editor})


def edit(request: Request, project_id: int, identifier: str) -> HttpResponse:
    """After a conflict the form keeps what was typed, shows how it differs, and can be sent again."""
    project = get_project(request.user, project_id, Role.REVIEWER)
    if request.POST and not editing.concepts_of(project).filter(identifier=identifier).exists():
        messages.warning(request, _("Somebody has deleted or merged this entry meanwhile. Saving makes a new one."))
        editor = EntryEditor(request.POST, Entry([]), 0, languages_of(project))
        return render(request, "termbase/edit.html", {"project": project, "editor": editor}, status=409)
    shown = get_entry(project, identifier)
    editor = EntryEditor(request.POST or None, shown.entry, shown.concept.version, languages_of(project))
    context = {"project": project, "shown": shown, "editor": editor}
    if request.POST and editor.is_valid():
        # Before saving, which may take the entry out of the list.
        listed = find_concepts(project, **FilterForm(request.GET).filters())
        following = next_identifier(listed, identifier) if "next" in request.POST else None
        try:
            editing.save_entry(project, request.user, shown.concept, editor.version, editor.entry())
            return to_entry(project, following or identifier, request.GET, "edit" if following else "entry")
        except editing.EditConflict:
            return render(request, "termbase/edit.html", context | _conflict(request, project, identifier), status=409)
        except InputError as error:
            editor.concept.add_error(None, error.message.render(_))
    return render(request, "termbase/edit.html", context)


def suggestions(request: Request, project_id: int) -> JsonResponse:
    project = get_project(request.user, project_id)
    language = parse_language(request.GET.get("language", ""))
    return JsonResponse({"terms": terms_starting(project, language, request.GET.get("text", ""))})


def _conflict(request: Request, project: Project, identifier: str) -> dict[str, object]:
    shown = get_entry(project, identifier)
    data = request.POST.copy()
    data["version"] = str(shown.concept.version)
    editor = EntryEditor(data, shown.entry, shown.concept.version, languages_of(project))
    editor.is_valid()
    typed = editor.entry()
    typed.status, typed.by_model = shown.entry.status, shown.entry.by_model
    rival = shown.concept.revisions.order_by("pk").last()
    return {"editor": editor, "rival": rival, "differences": differences(shown.entry, typed)}
