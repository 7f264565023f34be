"""A site to do harm to, and ways to see what became of its work."""

import io
import re
import subprocess
import zipfile
from contextlib import contextmanager
from uuid import uuid4

import psutil

from tests import support_projects
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site

# The order of the documents counts in the ranking, and a ZIP's members are read by name.
TEXTS = dict(sorted(support_projects.TEXTS.items()))
VERDICTS = {"wind turbine": "accept", "yaw drive": "accept", "next section": "reject", "good result": "reject"}


def zipped(texts):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name, text in texts.items():
            members.writestr(name, text)
    return {"texts.zip": archive.getvalue()}


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class FragileSite(Site):
    def __init__(self, folder, **variables):
        self.tripwires = folder / "tripwires"
        self.tripwires.mkdir()
        super().__init__(
            folder,
            DJANGO_SETTINGS_MODULE="tests.platform.tripwires.settings",
            PYTHONPATH=str(ROOT),
            TRIPWIRES=str(self.tripwires),
            **variables,
        )
        self.data_dir.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", self.data_dir]
        self.has_own_disk = psutil.LINUX and subprocess.run(mount, capture_output=True).returncode == 0

    def remove(self):
        self.kill()
        if self.has_own_disk:
            subprocess.run(["umount", "--lazy", self.data_dir], check=True)

    def arm(self, *stages):
        for stage in stages:
            (self.tripwires / stage).touch()

    @contextmanager
    def paused_at(self, stage):
        """Wait for a job to reach an armed stage, and hold it there. Gives the process that runs it."""
        reached = self.tripwires / f"{stage}.reached"
        try:
            yield psutil.Process(wait_until(lambda: int(reached.read_text()), ignoring=(OSError, ValueError)))
        finally:
            reached.unlink(missing_ok=True)

    def listed(self, project):
        """The terms on the first page of the ranked list, in order."""
        page = self.admin.get(f"/projects/{project}/candidates/")
        assert page.status_code == 200
        return re.findall(r'name="form" value="([^"]+)"', page.text)

    def decide(self, project, term, verdict):
        form = {"scope": "ticked", "form": term, "verdict": verdict, "batch": uuid4(), "expected": 1}
        return self.admin.post(f"/projects/{project}/candidates/decide/", data=form, allow_redirects=False)

    def reviewed_project(self):
        project = self.create_project("Reviewed", TEXTS)
        for term, verdict in VERDICTS.items():
            assert self.decide(project, term, verdict).status_code == 302
        self.wait_for_jobs()
        return project

    def verdicts(self, project):
        joined = "review_decision decision JOIN review_term term ON term.id = decision.term_id"
        rows = self.sql(f"SELECT text, verdict FROM {joined} WHERE decision.project_id = {project}")
        assert len(rows) == len(dict(rows)), "a decision was stored twice"
        return dict(rows)

    def jobs(self, project, kind):
        """(id, state, attempts) of each."""
        where = f"project_id = {project} AND kind = '{kind}'"
        return self.sql(f"SELECT id, state, attempts FROM review_job WHERE {where} ORDER BY id")

    def count_runs(self, project):
        return self.sql(f"SELECT count(*) FROM review_run WHERE project_id = {project}")[0][0]

    def live_ranking(self, project):
        return self.sql(f"SELECT ranking_id FROM review_project WHERE id = {project}")[0][0]

    def job_status(self, project):
        return self.admin.get(f"/projects/{project}/jobs/").text

    def press(self, project, button):
        self.admin.post(re.search(rf'hx-post="([^"]+/{button}/)"', self.job_status(project))[1]).raise_for_status()
