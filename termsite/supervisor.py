"""Keep a worker process running for each queue."""

import logging
import secrets
import socket
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import Error, connection

from review.jobs.kinds import QUICK
from review.jobs.processes import kill_child, start_child
from review.models.jobs import Job, Worker

QUICK_THREADS = 2
CHECK_INTERVAL_SECONDS = 0.25
GRACE_SECONDS = 5

logger = logging.getLogger(__name__)


def keep_worker_running(queue: str, threads: int, stopping: threading.Event) -> None:
    while not stopping.is_set():
        name = f"{queue}-{secrets.token_hex(3)}@{socket.gethostname()}"
        process = start_child("termsite.worker_process", name, queue, str(threads))
        while process.poll() is None and not stopping.wait(CHECK_INTERVAL_SECONDS):
            pass
        if stopping.is_set():
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
        else:
            logger.warning("Worker %s ended with status %d; starting another", name, process.returncode)
        kill_child(process)
        # If the database is away, the sweepers notice the worker's silence instead.
        with suppress(Error):
            Job.objects.filter(worker=name).release()
            Worker.objects.filter(name=name).delete()
        connection.close()


@contextmanager
def workers(queues: Sequence[str], slow_threads: int) -> Iterator[None]:
    stopping = threading.Event()
    keepers = [
        threading.Thread(
            target=keep_worker_running, args=(queue, QUICK_THREADS if queue == QUICK else slow_threads, stopping)
        )
        for queue in queues
    ]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()
