"""The termbase: its entries, imports and exports."""

from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from ninja import Field, File, Form, Query, Router, Schema, Status, UploadedFile

from extraction.messages import InputError, Message
from review.access import Request, get_project
from review.api.conventions import Count, Id, Page, Window, checked, file_answer, form_data, one_of
from review.api.documents import JobOut
from review.exchange import importing
from review.exchange.downloads import download
from review.exchange.entry import STATUSES, Entry
from review.exchange.exporting import SCOPES, Export, export_termbase
from review.exchange.formats.table import FORMATS
from review.exchange.forms import ExportForm
from review.exchange.language_tags import parse_language
from review.exchange.layout import ROLES, SEPARATORS, Column, Layout
from review.models.projects import Project, Role
from review.models.termbase import Concept, TermImport
from review.termbase.listing import NEEDS, find_concepts
from review.termbase.store import load_entries

router = Router(tags=["Termbase"])

EntryStatus: Any = one_of(STATUSES)
Need: Any = one_of(NEEDS)
FormatKey: Any = one_of(FORMATS)
Scope: Any = one_of(SCOPES)
Separator: Any = one_of(["", *SEPARATORS])
COLUMN = rf"(?:{'|'.join(ROLES)})(?::[\w-]+)?"


class EntryQuery(Window):
    search: str = ""
    status: EntryStatus | None = None
    need: Need | None = Field(None, description="Only entries that lack this, or need this done.")


class ExportQuery(Schema):
    format: FormatKey = "tbx2"
    status: Scope = "current"
    source: str | None = Field(None, description="For a bilingual format; the project's language by default.")
    target: str | None = None
    document: Id | None = Field(None, description="Only entries that occur in this document.")
    since: Id | None = Field(None, description="Only entries that are new since this import.")


class ExportSummary(Schema):
    entries: int
    left_out: list[str]


class ImportOptions(Schema):
    """What is left unset is worked out from the file."""

    as_terms: bool = Field(True, description="False for a list of non-terms.")
    sheet: str = ""
    separator: Separator = ""
    header_row: Count | None = Field(None, description="Counted from 1; 0 where there is none.")
    columns: str = Field("", pattern=rf"^(?:{COLUMN}(?:,{COLUMN})*)?$", description="Such as `term:en,term:es,note`.")

    def layout(self) -> Layout:
        named = (column.partition(":") for column in self.columns.split(",") if column)
        columns = tuple(Column(role, parse_language(language)) for role, _, language in named)
        return Layout(self.sheet, self.separator, self.header_row, columns)


class ImportOut(Schema):
    id: int
    name: str
    as_terms: bool
    job: JobOut | None
    finished_at: datetime | None
    counts: dict[str, int] = Field({}, alias="result.counts", description="What was added, matched and skipped.")
    remarks: list[str]

    @staticmethod
    def resolve_remarks(term_import: TermImport) -> list[str]:
        return [Message.from_json(stored).render(gettext) for stored in (term_import.result or {}).get("remarks", [])]


@router.get("/{int:project_id}/termbase", response=Page[Entry])
def list_entries(request: Request, project_id: int, query: Query[EntryQuery]) -> dict[str, Any]:
    """From A to Z."""
    concepts = find_concepts(get_project(request.user, project_id), query.search, query.status or "", query.need or "")
    page = query.page_of(concepts.values_list("pk", flat=True))
    ids = list(page["items"])
    entries = load_entries(Concept.objects.filter(pk__in=ids))
    return page | {"items": [entries[pk] for pk in ids if pk in entries]}


def _export(project: Project, query: ExportQuery) -> Export:
    form = ExportForm(form_data(query.model_dump(exclude_none=True) | {"format_key": query.format}), project)
    checked(form)
    return export_termbase(project, **form.arguments())


@router.get("/{int:project_id}/export", openapi_extra=file_answer("The termbase in the chosen format."))
def export_entries(request: Request, project_id: int, query: Query[ExportQuery]) -> HttpResponse:
    project = get_project(request.user, project_id)
    export = _export(project, query)
    return download(project.name, export.format.extension, export.format.content_type, export.data)


@router.get("/{int:project_id}/export/summary", response=ExportSummary)
def summarise_export(request: Request, project_id: int, query: Query[ExportQuery]) -> dict[str, Any]:
    """What the same export holds, and what it has to leave out."""
    export = _export(get_project(request.user, project_id), query)
    return {"entries": export.entries, "left_out": [message.render(gettext) for message in export.left_out]}


@router.post("/{int:project_id}/imports", response={202: ImportOut})
def import_terms(
    request: Request, project_id: int, file: File[UploadedFile], options: Form[ImportOptions]
) -> Status[TermImport]:
    """Needs a curator. Imports a term list or a termbase; the counts come when its job is done."""
    project = get_project(request.user, project_id, Role.CURATOR)
    staged = importing.stage_import(project, request.user, file, options.as_terms)
    try:
        importing.start_import(staged, options.layout())
    except InputError:
        importing.discard_import(staged)
        raise
    return Status(202, staged)


@router.get("/{int:project_id}/imports", response=Page[ImportOut])
def list_imports(request: Request, project_id: int, window: Query[Window]) -> dict[str, Any]:
    """Needs a curator. Newest first."""
    imports = get_project(request.user, project_id, Role.CURATOR).term_imports.exclude(layout=None)
    return window.page_of(imports.select_related("job").defer("listed").order_by("-pk"))


@router.get("/{int:project_id}/imports/{int:import_id}", response=ImportOut)
def show_import(request: Request, project_id: int, import_id: int) -> TermImport:
    """Needs a curator."""
    return get_object_or_404(get_project(request.user, project_id, Role.CURATOR).term_imports, pk=import_id)


@router.delete("/{int:project_id}/imports/{int:import_id}", response={204: None})
def undo_import(request: Request, project_id: int, import_id: int) -> None:
    """Needs a curator. Entries that were edited or accepted since stay."""
    importing.discard_import(show_import(request, project_id, import_id))
