"""Where Celery meets the jobs."""

from typing import Any

from celery import shared_task
from celery.signals import worker_init
from celery.worker import WorkController
from django.db import connection

from review.jobs.messages import TASK_NAME
from review.jobs.shift import Shift
from review.jobs.warming import warm_up

shift: Shift | None = None


@worker_init.connect
def begin_shift(sender: WorkController, **_: Any) -> None:
    global shift
    shift = Shift(sender.hostname, list(sender.app.amqp.queues.consume_from), sender.concurrency)
    for queue in shift.queues:
        warm_up(queue)
    connection.close()
    shift.start_sweeping()


def end_shift() -> None:
    if shift:
        shift.end()


@shared_task(name=TASK_NAME)
def run_jobs(queue: str) -> None:
    assert shift, "tasks run only in a worker"
    shift.run_jobs(queue)
