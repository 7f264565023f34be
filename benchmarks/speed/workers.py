"""Tagging on two workers against one, each held to a core of its own."""

from collections.abc import Iterator

import psutil

from benchmarks.speed.inputs import Inputs, zipped
from benchmarks.speed.rows import Row
from benchmarks.speed.sites import PATIENCE_SECONDS, Project, running_site, wait_until_idle
from tests.support.servers import wait_until


def worker_rows(inputs: Inputs) -> Iterator[Row]:
    upload = zipped(inputs.files)
    seconds = []
    with running_site(inputs.new_folder(), on_postgresql=True) as site:
        usual_worker = site.processes.pop()
        usual_worker.terminate()
        usual_worker.wait()
        for count, core in enumerate(psutil.Process().cpu_affinity()[:2], start=1):
            site.launch("worker", "--queue", "slow", "--threads", "1").cpu_affinity([core])
            project = Project(site, f"On {count}")
            wait_until_idle(site)
            seconds.append(_tagging_seconds(project, upload))
            yield Row(f"Reading and tagging the corpus on {count} of the workers", seconds[-1], "s")
    yield Row("Two workers' speed over one's", seconds[0] / seconds[1], "times", at_least=1.7)


def _tagging_seconds(project: Project, upload: dict[str, bytes]) -> float:
    """From the start of the first tagging job to the end of the last. The rest of the extraction is cancelled."""
    job = project.api("POST", "documents", files=[("files", each) for each in upload.items()]).json()
    wait_until(lambda: project.value("count(*)", "job", "kind = 'tag'"))
    wait_until(lambda: not project.has_jobs("tag"), PATIENCE_SECONDS, every=1)
    project.api("POST", f"jobs/{job['id']}/cancel")
    return project.value("max(ended) - min(started)", "job", "kind = 'tag'").total_seconds()
