"""The rules of jobs, in one process. test_faults.py tries them on real workers."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from extraction.messages import InputError, Message
from review.decisions.recording import Subject, decide
from review.jobs.kinds import KINDS, QUEUES, SLOW, Kind
from review.jobs.running import run
from review.jobs.shift import Shift
from review.jobs.submission import submit
from review.models.jobs import MAX_ATTEMPTS, Job, JobWithdrawn, Worker
from review.models.projects import Membership, Role
from review.projects.lifecycle import create_project


def scripted(job):
    if job.arguments.get("fails") == "input":
        raise InputError(Message("%(name)s is empty.", name="<b>.txt"))
    if job.arguments.get("fails") == "bug":
        raise KeyError("a private detail")
    if "parts" in job.arguments and not job.stage:
        job.report("Sharing", 0)
        job.fan_out("scripted", job.arguments["parts"])


@pytest.fixture(autouse=True)
def scripted_kind(monkeypatch):
    monkeypatch.setitem(KINDS, "scripted", Kind(f"{__name__}.scripted", "Scripted", SLOW))


def claim(worker="one"):
    return Job.objects.claim_next(worker, uuid4())


def states():
    return list(Job.objects.order_by("pk").values_list("state", flat=True))


def status_of(client, project, **query):
    return client.get(f"/projects/{project.pk}/jobs/", query)


def test_an_identical_job_is_reused_only_until_it_starts(empty_project):
    first = submit("scripted", empty_project, size=1)
    assert submit("scripted", empty_project, size=1) == first
    assert submit("scripted", empty_project, size=2) != first
    claim()
    assert submit("scripted", empty_project, size=1) != first


def test_a_job_keeps_its_turn_while_its_children_run(empty_project):
    first = submit("scripted", empty_project)
    running = claim()
    second = submit("scripted", empty_project)
    assert claim() is None
    running.fan_out("scripted", [{}, {}])
    children = [claim(), claim()]
    assert [child.parent for child in children] == [first, first]
    for child in children:
        assert claim() is None
        child.finish()
        Job.objects.resume_parents()
    resumed = claim()
    assert (resumed, claim()) == (first, None)
    resumed.finish()
    assert claim() == second


@pytest.mark.parametrize(("parts", "ended"), [([], []), ([{}, {"fails": "input"}], ["done", "failed"])])
def test_a_parent_is_resumed_however_its_children_end(empty_project, run_jobs, parts, ended):
    submit("scripted", empty_project, parts=parts)
    run_jobs()
    assert states() == ["done", *ended]


def test_a_small_project_does_not_queue_behind_a_large_ones_parts(empty_project, owner):
    submit("scripted", empty_project)
    claim().fan_out("scripted", [{}] * 5)
    claim()
    small = submit("scripted", create_project(owner, "Small", "en"))
    assert claim() == small


def test_work_that_can_wait_goes_last(empty_project):
    patient, urgent = submit("embed", empty_project), submit("extract", empty_project)
    assert [claim(), claim()] == [urgent, patient]


def test_a_silent_workers_job_goes_to_another_and_the_first_can_no_longer_write(empty_project):
    submit("scripted", empty_project)
    silent, other = claim("silent"), Shift("other", [SLOW], 1)
    other.sweep()
    assert states() == ["running"]
    Job.objects.update(heartbeat=timezone.now() - timedelta(minutes=1))
    other.sweep()
    assert claim("other") == silent
    with pytest.raises(JobWithdrawn):
        silent.report("Publishing", 1)
    silent.finish()
    assert states() == ["running"]


def test_a_job_that_is_cut_short_too_often_is_given_up(empty_project):
    job = submit("scripted", empty_project)
    for _ in range(MAX_ATTEMPTS):
        claim().release()
    job.refresh_from_db()
    assert job.was_given_up
    assert "cut short 3 times" in job.error_text
    job.retry()
    assert claim().attempts == 1


def test_cancelling_a_job_cancels_its_children(empty_project):
    job = submit("scripted", empty_project)
    claim().fan_out("scripted", [{}, {}])
    child = claim()
    job.cancel()
    assert states() == ["cancelled"] * 3
    with pytest.raises(JobWithdrawn):
        child.report("Tagging", 0)


def test_a_failure_is_shown_with_its_reason_until_it_is_dismissed(empty_project, owner_client, run_jobs):
    job = submit("scripted", empty_project, fails="input")
    run_jobs()
    shown = status_of(owner_client, empty_project).text
    assert "&lt;b&gt;.txt is empty." in shown
    assert "Retry" in shown
    assert "Retry" not in owner_client.post(f"/projects/{empty_project.pk}/jobs/{job.pk}/dismiss/").text


def test_a_bug_fails_the_job_without_showing_its_details(empty_project, owner_client, run_jobs):
    submit("scripted", empty_project, fails="bug")
    with pytest.raises(KeyError):
        run_jobs()
    shown = status_of(owner_client, empty_project).text
    assert "KeyError" in shown
    assert "private detail" not in shown


def test_a_later_success_hides_a_failure(empty_project, owner_client, run_jobs):
    submit("scripted", empty_project, fails="input")
    submit("scripted", empty_project)
    run_jobs()
    assert "Retry" not in status_of(owner_client, empty_project).text


def test_a_page_sees_the_parts_progress_and_hears_when_the_job_ends(empty_project, owner_client):
    job = submit("scripted", empty_project)
    claim().fan_out("scripted", [{}] * 4)
    claim().finish()
    claim().report("Tagging", 0.6)
    during = status_of(owner_client, empty_project, watching=job.pk)
    assert "1 of 4 parts" in during.text
    assert 'value="0.200"' in during.text
    assert "HX-Trigger" not in during
    job.cancel()
    assert "job-ended" in status_of(owner_client, empty_project, watching=job.pk)["HX-Trigger"]


def test_a_reviewer_cannot_cancel(empty_project, owner_client):
    job = submit("scripted", empty_project)
    Membership.objects.update(role=Role.REVIEWER)
    assert owner_client.post(f"/projects/{empty_project.pk}/jobs/{job.pk}/cancel/").status_code == 403


def test_the_site_is_healthy_only_while_each_queue_has_a_worker(db, client):
    assert (client.get("/health").status_code, client.get("/health?only=database").status_code) == (503, 200)
    Shift("one", list(QUEUES), 1).sweep()
    assert client.get("/health").json() == {"database": True, "broker": True, "workers": True, "disk": True}
    Worker.objects.filter(queue=SLOW).update(heartbeat=timezone.now() - timedelta(minutes=1))
    assert client.get("/health").json()["workers"] is False


def test_a_decision_made_during_a_retrain_does_not_bring_on_another(owner, project, run_jobs):
    def accept(*terms):
        decide(project, owner, [Subject(term) for term in terms], "accept", batch=uuid4())

    accept("yaw drive", "pitch angle", "rotor blade", "wind farm", "gearbox", "blade tip")
    running = claim()
    accept("nacelle")
    run(running)
    run_jobs()
    assert project.jobs.filter(kind="train").count() == 2
    assert [ranking.terms for ranking in project.ranking.run.rankings.all()] == [7, 0]
