"""Run one claimed job in a process of its own: `python -m review.jobs.isolated TOKEN`."""

import sys

import django

from review.jobs.processes import follow_parent

if __name__ == "__main__":
    follow_parent()
    django.setup()

    from review.jobs.running import run
    from review.models.jobs import Job

    for job in Job.objects.filter(state=Job.State.RUNNING, token=sys.argv[1]):
        run(job)
