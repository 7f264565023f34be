"""One Celery worker, as the supervisor starts it: `python -m termsite.worker_process NAME QUEUE THREADS`."""

import sys

import django

from review.jobs.processes import follow_parent

if __name__ == "__main__":
    name, queue, threads = sys.argv[1:]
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
