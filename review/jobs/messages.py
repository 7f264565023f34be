"""Wake the workers. A message names only a queue: what there is to do stands in the database."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from django.db import transaction

TASK_NAME = "run_jobs"

logger = logging.getLogger(__name__)
# Requests hand their messages to this thread, so they neither wait for the broker nor fail with it.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sender")


def wake_workers(queue: str, count: int = 1) -> None:
    """Wake up to `count` threads of the queue's workers, once the current transaction has committed."""
    transaction.on_commit(lambda: _sender.submit(send_messages, queue, count))


def send_messages(queue: str, count: int) -> None:
    try:
        for _ in range(count):
            current_app.send_task(TASK_NAME, [queue], queue=queue)
    except Exception as error:
        logger.warning("Jobs wait until the message broker is back: %s", error)
