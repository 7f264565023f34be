from celery import shared_task

from review.jobs.messages import TASK_NAME
from review.jobs.running import run
from review.models.jobs import Job


@shared_task(name=TASK_NAME)
def run_job(job_id: int) -> None:
    if job := Job.objects.claim(job_id, "worker"):
        run(job)
