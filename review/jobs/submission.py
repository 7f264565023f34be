from typing import Any

from django.db import transaction

from review.jobs.kinds import KINDS
from review.jobs.messages import wake_workers
from review.models.jobs import Job
from review.models.projects import Project


def submit(kind: str, project: Project | None, **arguments: Any) -> Job:
    """Queue a job, or return an identical one that has not started yet."""
    with transaction.atomic():
        # The lock keeps a worker from starting the reused job before the caller's own changes are committed.
        unstarted = Job.objects.select_for_update().filter(
            kind=kind, project=project, parent=None, state=Job.State.WAITING, started=None
        )
        for job in unstarted.order_by("pk"):
            if job.arguments == arguments:
                return job
        wake_workers(KINDS[kind].queue)
        return Job.objects.create(kind=kind, project=project, arguments=arguments)
