"""Tell the workers about jobs. A message is only a nudge: the sweeper sends again whatever gets lost."""

import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from django.db import transaction

from review.jobs.kinds import KINDS

TASK_NAME = "run_job"

logger = logging.getLogger(__name__)
# Requests hand their messages to this thread, so they neither wait for the broker nor fail with it.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sender")


def announce(jobs: Iterable[tuple[int, str]]) -> None:
    """Send a message for each (id, kind), once the current transaction has committed."""
    if listed := list(jobs):
        transaction.on_commit(lambda: _sender.submit(_send, listed), robust=True)


def _send(jobs: list[tuple[int, str]]) -> None:
    try:
        for job_id, kind in jobs:
            current_app.send_task(TASK_NAME, [job_id], queue=KINDS[kind].queue)
    except Exception as error:
        logger.warning("Job %d waits until the queue is back: %s", job_id, error)


def queue_is_empty(queue: str) -> bool:
    with current_app.connection_for_read() as connection:
        return not connection.default_channel.queue_declare(queue).message_count
