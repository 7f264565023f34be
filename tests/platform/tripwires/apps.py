import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from django.apps import AppConfig

LETHAL_NAME = "lethal.txt"


def pause_if_asked(stage):
    """The first job to reach an armed stage writes its process id, and waits until the test removes that file."""
    armed = Path(os.environ["TRIPWIRES"]) / stage
    with suppress(FileNotFoundError):
        armed.unlink()
        reached = armed.with_suffix(".reached")
        reached.write_text(str(os.getpid()), encoding="ascii")
        while reached.exists():
            time.sleep(0.02)


class Tripwires(AppConfig):
    name = "tests.platform.tripwires"

    def ready(self):
        from review.models.jobs import Job

        report = Job.report

        def report_then_trip(job, stage, progress, **values):
            report(job, stage, progress, **values)
            if job.kind == "tag" and job.project.documents.filter(pk__in=job.arguments["documents"], name=LETHAL_NAME):
                os.kill(os.getpid(), signal.SIGKILL)
            pause_if_asked(stage)

        Job.report = report_then_trip
