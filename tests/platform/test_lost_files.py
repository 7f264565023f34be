"""Runs and tagged text can be made again, so losing their files costs only time."""

import shutil
from uuid import uuid4

import pytest

from review.decisions.recording import Subject, decide
from review.jobs.running import run
from review.live import load_live
from review.models.documents import Document
from review.models.jobs import Job
from review.pipeline import extraction
from review.pipeline.requests import request_extraction
from tests.support_projects import TEXTS, reloaded, upload


def empty_files(folder):
    for path in folder.rglob("*.*"):
        path.write_bytes(b"")


def listed(client, project, **query):
    page = client.get(f"/projects/{project.pk}/candidates/", query)
    assert page.status_code == 200
    return [candidate["term"] for candidate in page.context.get("candidates", [])]


@pytest.mark.parametrize("lose", [shutil.rmtree, empty_files])
def test_a_lost_run_is_extracted_again_and_keeps_its_decisions(owner, owner_client, project, run_jobs, lose):
    decide(project, owner, [Subject("yaw drive")], "accept", batch=uuid4())
    request_extraction(project)
    run(Job.objects.claim_next("tests", uuid4()))  # A run that this process has not yet loaded.
    for folder in ("runs", "batches"):
        lose(project.folder / folder)
    assert listed(owner_client, project) == []
    run_jobs()
    assert listed(owner_client, project, status="accepted") == ["yaw drive"]


def test_a_lost_upload_is_named_and_the_others_are_read(empty_project, run_jobs):
    [lost, *_], _ = upload(empty_project, TEXTS)
    lost.source_path.unlink()
    run_jobs()
    lost.refresh_from_db()
    assert "Upload it again" in lost.reason_text
    assert empty_project.documents.filter(state=Document.State.READ).count() == len(TEXTS) - 1


def test_a_worker_with_another_data_folder_says_so_and_gives_up_no_document(
    owner, empty_project, run_jobs, settings, tmp_path
):
    _, job = upload(empty_project, TEXTS)
    shared, settings.MEDIA_ROOT = settings.MEDIA_ROOT, tmp_path
    run_jobs()
    job.refresh_from_db()
    assert "data folder" in job.error_text
    settings.MEDIA_ROOT = shared
    job.retry()
    run_jobs()
    assert reloaded(empty_project, owner).ranking.run.documents == len(TEXTS)


def test_a_cancelled_extraction_leaves_its_successors_files_alone(owner, project, monkeypatch):
    request_extraction(project)
    cancelled = Job.objects.claim_next("slow", uuid4())
    cancelled.cancel()
    fit = extraction.fit

    def fit_while_the_cancelled_job_ends(*arguments):
        ranking = fit(*arguments)
        run(cancelled)
        return ranking

    monkeypatch.setattr(extraction, "fit", fit_while_the_cancelled_job_ends)
    request_extraction(project)
    run(Job.objects.claim_next("quick", uuid4()))
    assert load_live(reloaded(project, owner)).record.run != project.ranking.run
