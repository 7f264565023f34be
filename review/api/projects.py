"""Projects, their settings and their archives."""

from datetime import datetime
from typing import Any

from django.http.response import HttpResponseBase
from django.utils.translation import gettext
from ninja import Field, File, Query, Router, Schema, Status, UploadedFile

from review.access import Request, get_project, visible_projects
from review.api.conventions import Count, Page, Window, checked, file_answer, form_data
from review.archive.restoring import restore_project
from review.archive.views import archive_response
from review.models.projects import Project, Role
from review.projects import lifecycle
from review.projects.forms import NewProjectForm, SettingsForm

router = Router(tags=["Projects"])


class NewProject(Schema):
    name: str = Field(examples=["Wind energy"])
    language: str = Field("", description="A code. Without one, the first documents settle it.", examples=["en"])


class SettingsChange(Schema):
    """What is left out stays as it is."""

    name: str = ""
    language: str = ""
    min_count: Count | None = Field(None, description="The fewest occurrences of a candidate; null for automatic.")
    overlap_share: Count = Field(0, description="The share of candidates that two reviewers judge, in percent.")


class ProjectOut(Schema):
    id: int
    name: str
    language: str
    role: str = Field(description="Yours: viewer, reviewer, curator or owner.")
    min_count: int | None
    overlap_share: int
    created_at: datetime
    ranking_id: int | None = Field(description="Of the live ranking; null until there are candidates.")
    document_count: int = Field(0, alias="ranking.run.documents")
    word_count: int = Field(0, alias="ranking.run.words")
    candidate_count: int = Field(0, alias="ranking.run.candidates")

    @staticmethod
    def resolve_role(project: Project) -> str:
        return Role(project.role).name.lower()

    @staticmethod
    def resolve_overlap_share(project: Project) -> int:
        return round(100 * project.overlap_share)


class Restoration(Schema):
    project: ProjectOut
    remarks: list[str]


@router.get("", response=Page[ProjectOut])
def list_projects(request: Request, window: Query[Window]) -> dict[str, Any]:
    return window.page_of(visible_projects(request.user))


@router.post("", response={201: ProjectOut})
def create_project(request: Request, project: NewProject) -> Status[Project]:
    return Status(201, lifecycle.create_project(request.user, **checked(NewProjectForm(project.model_dump()))))


@router.post("/restore", response={201: Restoration})
def restore_archive(request: Request, file: File[UploadedFile]) -> Status[dict[str, Any]]:
    """Make a new project, which you own, from an archive. Its documents are then extracted again."""
    project, remarks = restore_project(request.user, file)
    return Status(201, {"project": project, "remarks": [remark.render(gettext) for remark in remarks]})


@router.get("/{int:project_id}", response=ProjectOut)
def show_project(request: Request, project_id: int) -> Project:
    return get_project(request.user, project_id)


@router.patch("/{int:project_id}", response=ProjectOut)
def change_settings(request: Request, project_id: int, change: SettingsChange) -> Project:
    """Needs an owner."""
    project = get_project(request.user, project_id, Role.OWNER)
    form = SettingsForm(
        form_data({**SettingsForm(None, project).initial, **change.model_dump(exclude_unset=True)}), project
    )
    checked(form)
    lifecycle.save_settings(project, form.changed_data)
    return project


@router.delete("/{int:project_id}", response={204: None})
def delete_project(request: Request, project_id: int) -> None:
    """Needs an owner. The termbase goes too, unless another project uses it."""
    lifecycle.delete_project(get_project(request.user, project_id, Role.OWNER))


@router.get("/{int:project_id}/archive", openapi_extra=file_answer("The whole project, as a ZIP."))
def download_archive(request: Request, project_id: int) -> HttpResponseBase:
    """Needs an owner."""
    return archive_response(get_project(request.user, project_id, Role.OWNER))
