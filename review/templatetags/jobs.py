from typing import Any

from django import template

from review.jobs.kinds import KINDS
from review.jobs.status import jobs_to_show
from review.models.jobs import Job, Worker
from review.models.projects import Project

register = template.Library()


@register.simple_tag
def job_status(project: Project) -> dict[str, Any]:
    jobs = jobs_to_show(project)
    active = [job for job in jobs if job.is_active]
    awaited_queues = {KINDS[job.kind].queue for job in active if job.state != Job.State.RUNNING}
    served = Worker.objects.alive().values_list("queue", flat=True)
    return {"jobs": jobs, "active": active, "lacks_worker": bool(awaited_queues.difference(served))}
