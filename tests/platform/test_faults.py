"""Real processes are killed, stopped and starved. Nothing acknowledged may be lost, and nothing half-built shown."""

import errno
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from django.db import connections
from redis import Redis

from tests.platform.fragile_site import TEXTS, VERDICTS, FragileSite, has_ended, zipped
from tests.platform.tripwires.apps import LETHAL_NAME
from tests.support.servers import wait_until
from tests.support.site import both_deployments

team_only = pytest.mark.parametrize("site", ["team"], indirect=True)
embedded_only = pytest.mark.parametrize("site", ["embedded"], indirect=True)


@pytest.fixture(scope="module")
def fragile_sites(request, tmp_path_factory, site_variables):
    sites = {}

    def fragile_site(deployment):
        if deployment not in sites:
            site = sites[deployment] = FragileSite(tmp_path_factory.mktemp("fragile"), **site_variables(deployment))
            request.addfinalizer(site.remove)
            site.start()
            site.undisturbed_list = site.listed(site.create_project("Undisturbed", TEXTS))
            assert "wind turbine" in site.undisturbed_list
        return sites[deployment].start()

    return fragile_site


@pytest.fixture
def site(request, fragile_sites):
    running = fragile_sites(request.param)
    logged_before = len(running.log)
    yield running
    print(running.log[logged_before:])


def begin_extraction(site, stage, files=TEXTS):
    project = site.create_project("Disturbed")
    site.arm(stage)
    site.upload(project, files)
    return project


def assert_finishes_as_usual(site, project):
    site.wait_for_jobs()
    assert site.listed(project) == site.undisturbed_list
    assert site.count_runs(project) == 1
    assert "Retry" not in site.job_status(project)


@both_deployments
def test_an_extraction_survives_a_kill_in_each_stage(site):
    stages = ["Unpacking", "Tagging", "Counting candidates", "Publishing the candidates"]
    site.arm(*stages)
    project = begin_extraction(site, stages[0], zipped(TEXTS))
    for stage in stages:
        with site.paused_at(stage) as process:
            assert site.listed(project) == []
            process.kill()
    assert_finishes_as_usual(site, project)


@both_deployments
def test_review_goes_on_with_the_last_ranking_when_a_retrain_is_killed(site):
    project = site.reviewed_project()
    before = site.live_ranking(project)
    site.arm("Publishing the ranking")
    site.admin.post(f"/projects/{project}/retrain/")
    with site.paused_at("Publishing the ranking") as process:
        process.kill()
        assert site.live_ranking(project) == before
        assert site.decide(project, "blade tip", "accept").status_code == 302
    site.wait_for_jobs()
    assert site.live_ranking(project) > before
    assert site.verdicts(project) == VERDICTS | {"blade tip": "accept"}


@both_deployments
def test_an_import_that_is_killed_halfway_doubles_nothing(site):
    project = site.create_project("Importing", TEXTS)
    terms = ["blade tip", "pitch angle", "yaw drive"]
    site.arm("Labelling")
    preview = site.admin.post(f"/projects/{project}/imports/", files={"file": ("terms.txt", "\n".join(terms))})
    site.admin.post(preview.url, data={"start": ""}).raise_for_status()
    with site.paused_at("Labelling") as process:
        process.kill()
    site.wait_for_jobs()
    assert site.verdicts(project) == dict.fromkeys(terms, "accept")
    termbase = f"SELECT termbase_id FROM review_project WHERE id = {project}"
    assert site.sql(f"SELECT count(*) FROM review_concept WHERE termbase_id = ({termbase})") == [(len(terms),)]


@both_deployments
def test_two_retrains_at_once_take_turns(site):
    project = site.reviewed_project()
    earlier, before = len(site.jobs(project, "train")), site.live_ranking(project)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(site.admin.post, [f"/projects/{project}/retrain/"] * 4)
        assert {answer.status_code for answer in answers} == {200}
    site.wait_for_jobs()
    spans = site.sql(
        f"SELECT started, ended FROM review_job WHERE project_id = {project} AND kind = 'train' ORDER BY 1"
    )
    assert len(spans) > earlier
    assert all(first[1] <= second[0] for first, second in zip(spans, spans[1:], strict=False))
    assert {state for _, state, _ in site.jobs(project, "train")} == {"done"}
    assert site.live_ranking(project) > before


@both_deployments
def test_a_retrain_does_not_wait_while_extractions_fill_the_workers(site):
    project = site.reviewed_project()
    before = site.live_ranking(project)
    begin_extraction(site, "Counting candidates")
    with site.paused_at("Counting candidates"):
        begin_extraction(site, "Tagging")
        with site.paused_at("Tagging"):
            site.admin.post(f"/projects/{project}/retrain/")
            wait_until(lambda: site.live_ranking(project) > before)
    site.wait_for_jobs()


@both_deployments
def test_a_task_delivered_again_does_the_work_once(site):
    project = begin_extraction(site, "Tagging")
    with site.paused_at("Tagging"):
        site.shell("from review.jobs.messages import send_messages; send_messages('slow', 5)")
    assert_finishes_as_usual(site, project)
    assert [(state, attempts) for _, state, attempts in site.jobs(project, "tag")] == [("done", 1)]


@both_deployments
def test_a_cancelled_extraction_shows_nothing_until_it_is_retried(site):
    project = begin_extraction(site, "Counting candidates")
    with site.paused_at("Counting candidates"):
        site.press(project, "cancel")
        withdrawals = site.log.count("was withdrawn")
    wait_until(lambda: site.log.count("was withdrawn") > withdrawals)
    assert site.count_runs(project) == 0
    assert "Cancelled" in site.job_status(project)
    site.press(project, "retry")
    assert_finishes_as_usual(site, project)


@both_deployments
@pytest.mark.parametrize("stage", ["Tagging", "Ranking"])
def test_a_project_deleted_under_a_running_job_leaves_nothing(site, stage):
    project = begin_extraction(site, stage)
    with site.paused_at(stage):
        assert site.admin.post(f"/projects/{project}/delete/").status_code == 200
        withdrawals = site.log.count("was withdrawn")
    wait_until(lambda: site.log.count("was withdrawn") > withdrawals)
    wait_until(lambda: not (site.data_dir / "storage" / "projects" / str(project)).exists())
    assert site.count_runs(project) == 0


@both_deployments
def test_a_file_that_kills_its_worker_is_given_up_and_the_others_are_read(site):
    project = site.create_project("Poisoned", TEXTS | {LETHAL_NAME: "This file brings its worker down."})
    states = dict(site.sql(f"SELECT name, state FROM review_document WHERE project_id = {project}"))
    assert states == dict.fromkeys(TEXTS, "read") | {LETHAL_NAME: "skipped"}
    assert "stopped the worker" in site.admin.get(f"/projects/{project}/documents/").text
    assert_finishes_as_usual(site, project)


@contextmanager
def full_disk(site):
    if not site.has_own_disk:
        pytest.skip("filling a disk needs the right to mount a small one")
    ballast = site.data_dir / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as refusal:
            while True:
                file.write(bytes(2**20))
        assert refusal.value.errno == errno.ENOSPC
        yield
    finally:
        ballast.unlink()


@both_deployments
def test_a_full_disk_is_named_and_the_work_goes_on_when_there_is_room(site):
    reviewed = site.reviewed_project()
    project = begin_extraction(site, "Counting candidates")
    with ExitStack() as stack:
        with site.paused_at("Counting candidates"):
            stack.enter_context(full_disk(site))
        wait_until(lambda: f"Job extract {site.jobs(project, 'extract')[0][0]} failed" in site.log)
        refused = site.admin.post(
            f"/projects/{reviewed}/documents/upload/", files={"files": ("more.txt", "word " * 9999)}
        )
        assert (refused.status_code, "is full" in refused.text) == (507, True)
        assert site.admin.get("/health").json()["disk"] is False
        is_acknowledged = site.decide(reviewed, "blade tip", "accept").status_code == 302
        assert site.listed(project) == []
    site.wait_for_jobs()
    # SQLite shares the disk, so it may have been unable to record the failure; the job then simply ran again.
    if site.database_url or not site.count_runs(project):
        assert "is full" in site.job_status(project)
        site.press(project, "retry")
    assert_finishes_as_usual(site, project)
    assert site.verdicts(reviewed) == VERDICTS | ({"blade tip": "accept"} if is_acknowledged else {})


@embedded_only
def test_a_decision_waits_for_the_lock_of_a_bulk_load(site):
    project = site.reviewed_project()
    begin_extraction(site, "Publishing the candidates")
    with ThreadPoolExecutor(1) as pool:
        with site.paused_at("Publishing the candidates"):
            saving = pool.submit(site.decide, project, "blade tip", "accept")
            with pytest.raises(TimeoutError):
                saving.result(timeout=0.5)
        assert saving.result().status_code == 302
    assert site.verdicts(project) == VERDICTS | {"blade tip": "accept"}
    site.wait_for_jobs()


@team_only
def test_decisions_are_saved_and_jobs_wait_while_redis_is_away(site, redis):
    reviewed = site.reviewed_project()
    project = site.create_project("Disturbed")
    redis.stop()
    try:
        assert site.decide(reviewed, "blade tip", "accept").status_code == 302
        site.upload(project, TEXTS)
        health = site.admin.get("/health")
        assert (health.status_code, health.json()["broker"]) == (503, False)
    finally:
        redis.start()
    assert_finishes_as_usual(site, project)
    assert site.verdicts(reviewed) == VERDICTS | {"blade tip": "accept"}


@team_only
def test_queued_jobs_outlive_a_flush_of_redis(site):
    worker = site.processes.pop()
    worker.terminate()
    worker.wait()
    project = site.create_project("Disturbed")
    site.upload(project, TEXTS)
    assert "No worker is ready" in site.job_status(project)
    with Redis.from_url(site.environment["REDIS_URL"]) as client:
        wait_until(lambda: client.llen("slow"))
        client.flushdb()
    site.start_worker()
    assert_finishes_as_usual(site, project)


@team_only
def test_web_and_workers_recover_by_themselves_when_postgresql_is_restarted(site, postgres):
    reviewed = site.reviewed_project()
    project = begin_extraction(site, "Counting candidates")
    processes = site.all_processes()
    try:
        with site.paused_at("Counting candidates"):
            postgres.stop()
        refused = site.decide(reviewed, "blade tip", "accept")
        assert (refused.status_code, "database is not answering" in refused.text) == (503, True)
        assert site.admin.get("/health").json()["database"] is False
    finally:
        postgres.start()
        connections.close_all()  # The other tests' database is on the same server.
    assert_finishes_as_usual(site, project)
    assert site.verdicts(reviewed) == VERDICTS
    assert not any(map(has_ended, processes))
    wait_until(lambda: site.admin.get("/health").status_code == 200)


@both_deployments
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
def test_stopping_during_an_extraction_leaves_no_process_and_the_next_start_finishes_it(site, stop):
    project = begin_extraction(site, "Tagging")
    with site.paused_at("Tagging"):
        processes = site.all_processes()
        assert len(processes) >= 3
        for started in site.processes:
            started.send_signal(stop)
            started.wait()
        wait_until(lambda: all(map(has_ended, processes)))
    site.start()
    assert_finishes_as_usual(site, project)
    assert [attempts for _, _, attempts in site.jobs(project, "tag")] == [1]


@embedded_only
def test_an_extraction_is_finished_after_a_power_cut(site):
    reviewed = site.reviewed_project()
    project = begin_extraction(site, "Publishing the candidates")
    with site.paused_at("Publishing the candidates"):
        site.kill()
    site.start()
    assert_finishes_as_usual(site, project)
    assert site.verdicts(reviewed) == VERDICTS
