"""Documents, and the jobs that work on them."""

from datetime import datetime
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Field, File, Query, Router, Schema, Status, UploadedFile

from review.access import Request, get_project
from review.api.conventions import Page, Window
from review.jobs.views import get_job
from review.models.documents import Document
from review.models.jobs import Job, JobState
from review.models.projects import Role
from review.pipeline import uploads

router = Router(tags=["Documents and jobs"])


class DocumentOut(Schema):
    id: int
    name: str
    state: Document.State
    reason: str = Field(alias="reason_text", description="Why it was not read.")
    words: int
    title: str
    author: str
    year: int | None


class JobOut(Schema):
    id: int
    kind: str
    state: JobState
    is_active: bool = Field(description="False once it is done, failed or cancelled.")
    stage: str = Field(alias="stage_text")
    progress: float
    error: str = Field(alias="error_text")
    created: datetime
    ended: datetime | None


class DocumentQuery(Window):
    state: Document.State | None = None


class JobQuery(Window):
    active: bool = Field(False, description="Only those that have not ended.")


@router.post("/{int:project_id}/documents", response={202: JobOut})
def upload_documents(request: Request, project_id: int, files: File[list[UploadedFile]]) -> Status[Job]:
    """Needs a curator. Send documents or ZIPs of them. When the job is done, their candidates are listed."""
    project = get_project(request.user, project_id, Role.CURATOR)
    _, job = uploads.add_documents(project, ((file.name or "", file) for file in files))
    return Status(202, job)


@router.get("/{int:project_id}/documents", response=Page[DocumentOut])
def list_documents(request: Request, project_id: int, query: Query[DocumentQuery]) -> dict[str, Any]:
    """Each file, with the words read or why it was not read."""
    documents = get_project(request.user, project_id).documents.all()
    return query.page_of(documents.filter(state=query.state) if query.state else documents)


@router.delete("/{int:project_id}/documents/{int:document_id}", response={204: None})
def remove_document(request: Request, project_id: int, document_id: int) -> None:
    """Needs a curator. Decisions and termbase entries stay."""
    project = get_project(request.user, project_id, Role.CURATOR)
    chosen = project.documents.filter(pk=document_id)
    if not chosen.exists():
        raise Http404
    uploads.remove_documents(project, chosen)


@router.get("/{int:project_id}/jobs", response=Page[JobOut])
def list_jobs(request: Request, project_id: int, query: Query[JobQuery]) -> dict[str, Any]:
    """Newest first."""
    jobs = get_project(request.user, project_id).jobs.filter(parent=None).order_by("-pk")
    return query.page_of(jobs.active() if query.active else jobs)


@router.get("/{int:project_id}/jobs/{int:job_id}", response=JobOut)
def show_job(request: Request, project_id: int, job_id: int) -> Job:
    return get_object_or_404(get_project(request.user, project_id).jobs, pk=job_id)


@router.post("/{int:project_id}/jobs/{int:job_id}/cancel", response=JobOut)
def cancel_job(request: Request, project_id: int, job_id: int) -> Job:
    """Needs a curator. A job that has ended stays as it is."""
    get_job(request, project_id, job_id).cancel()
    return show_job(request, project_id, job_id)


@router.post("/{int:project_id}/jobs/{int:job_id}/retry", response=JobOut)
def retry_job(request: Request, project_id: int, job_id: int) -> Job:
    """Needs a curator. Starts a failed or cancelled job again."""
    get_job(request, project_id, job_id).retry()
    return show_job(request, project_id, job_id)
