"""One Celery worker, as the supervisor starts it: `python -m termsite.worker_process NAME QUEUE THREADS`."""

import os
import sys

import django

from review.jobs.processes import follow_parent

# People wait for pages more than for jobs, so a job gives way.
NICENESS = 5

if __name__ == "__main__":
    name, queue, threads = sys.argv[1:]
    os.environ["CELERY_SKIP_CHECKS"] = "true"  # They would load every page's code, which a worker never runs.
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()

    from review.tasks import end_shift
    from termsite.celery import app

    follow_parent(last_words=end_shift)
    app.WorkController(
        hostname=name,
        queues=[queue],
        concurrency=int(threads),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
