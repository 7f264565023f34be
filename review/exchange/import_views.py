"""A term list's upload, preview and result."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.messages import InputError, Message
from review.access import Request, get_project
from review.exchange import importing
from review.exchange.downloads import table_download
from review.exchange.forms import layout_of
from review.exchange.language_tags import language_choices
from review.exchange.layout import ROLES, ROLES_WITH_LANGUAGE, SEPARATORS, STATUS_ROLES, Layout, TermList
from review.models.projects import Role
from review.models.termbase import TermImport
from review.termbase.curation_views import reporting
from review.termbase.listing import languages_of

MISSING_SHOWN = 100
REMARKS_SHOWN = 10


def _get_import(request: Request, project_id: int, import_id: int) -> TermImport:
    return get_object_or_404(get_project(request.user, project_id, Role.CURATOR).term_imports, pk=import_id)


def imports(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.CURATOR)
    if file := request.FILES.get("file"):
        with reporting(request):
            staged = importing.stage_import(project, request.user, file, request.POST.get("kind") != "non-terms")
            return redirect("exchange:import", project.pk, staged.pk)
    earlier = project.term_imports.exclude(layout=None).defer("listed").select_related("user").order_by("-pk")
    return render(request, "exchange/imports.html", {"project": project, "imports": earlier})


def one_import(request: Request, project_id: int, import_id: int) -> HttpResponse:
    term_import = _get_import(request, project_id, import_id)
    if term_import.layout is not None:
        return _result(request, term_import)
    layout = layout_of(request.POST)
    if request.POST:
        term_import.as_terms = request.POST.get("kind") != "non-terms"
    if "start" in request.POST:
        with reporting(request):
            importing.start_import(term_import, layout)
            return redirect("exchange:import", project_id, import_id)
    return _preview(request, term_import, layout)


def _preview(request: Request, term_import: TermImport, layout: Layout) -> HttpResponse:
    project = term_import.project
    context = {"project": project, "import": term_import, "layout": layout, "separators": SEPARATORS}
    try:
        found = importing.read_import(term_import, layout)
        context |= _describe(term_import, found)
        importing.check_import(term_import, found)
    except InputError as error:
        context["error"] = error.message.render(_)
    return render(request, "exchange/preview.html", context)


def _describe(term_import: TermImport, found: TermList) -> dict[str, object]:
    named = [column.language for column in found.layout.columns]
    is_table = bool(found.layout.sheet or found.layout.separator)
    return {
        "found": found,
        "layout": found.layout,
        "is_table": is_table,
        "columns": list(zip(found.headings, found.layout.columns, strict=True)),
        "roles": ROLES if is_table else {role: ROLES[role] for role in ("term", "ignored")},
        "roles_with_language": ROLES_WITH_LANGUAGE + STATUS_ROLES,
        "status_roles": STATUS_ROLES,
        "languages": language_choices([*languages_of(term_import.project), *named], get_language()),
        "own_terms": len(found.texts_in(term_import.project.language)),
        "remarks": [message.render(_) for message in (*found.remarks, *found.skipped[:REMARKS_SHOWN])],
    }


def _result(request: Request, term_import: TermImport) -> HttpResponse:
    context: dict[str, object] = {"project": term_import.project, "import": term_import}
    if term_import.result:
        context["counts"] = term_import.result["counts"]
        context["remarks"] = [Message.from_json(stored).render(_) for stored in term_import.result["remarks"]]
        context["is_extracting"] = term_import.project.jobs.active().filter(kind="extract").exists()
        if (absent := importing.missing_from_corpus(term_import)) is not None:
            matched = len(term_import.listed) - len(absent)
            context["corpus"] = {"matched": matched, "missing": len(absent), "examples": absent[:MISSING_SHOWN]}
    return render(request, "exchange/result.html", context)


def missing(request: Request, project_id: int, import_id: int) -> HttpResponse:
    term_import = _get_import(request, project_id, import_id)
    if (absent := importing.missing_from_corpus(term_import)) is None:
        raise Http404
    return table_download(_("not in the corpus"), ["term"], [[text] for text in absent])


@require_POST
def discard(request: Request, project_id: int, import_id: int) -> HttpResponse:
    term_import = _get_import(request, project_id, import_id)
    with reporting(request):
        importing.discard_import(term_import)
        if term_import.layout is not None:
            messages.success(request, _("The import is undone."))
    return redirect("exchange:imports", project_id)
