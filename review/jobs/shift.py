"""One worker process's part in the jobs: running them, showing that it is alive, and sweeping up after failures."""

import logging
import threading
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NoReturn
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import F
from django.db.models.functions import Now

from review.jobs.kinds import PATIENT_KINDS
from review.jobs.messages import send_messages
from review.jobs.processes import kill_child, start_child
from review.jobs.running import run
from review.models.jobs import SILENCE_LIMIT, Job, JobQuerySet, Worker

SWEEP_INTERVAL_SECONDS = 2
HISTORY_KEPT = timedelta(days=30)
PRUNE_INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


@dataclass
class Shift:
    name: str
    queues: list[str]
    threads: int
    held: set[UUID] = field(default_factory=set)
    is_over: bool = False
    _next_pruning: float = 0

    def run_jobs(self, queue: str) -> None:
        """Run the queue's jobs until none can start."""
        while not self.is_over:
            token = uuid4()
            self.held.add(token)
            try:
                job = self._open_to_me(queue).claim_next(self.name, token)
                if job is None:
                    return
                self._run(job)
            finally:
                self.held.discard(token)

    def _open_to_me(self, queue: str) -> JobQuerySet:
        """Jobs that can wait may be long, so they get one thread at most and leave the rest to the others."""
        jobs = Job.objects.on_queue(queue)
        mine = Job.objects.filter(state=Job.State.RUNNING, worker=self.name, kind__in=PATIENT_KINDS)
        return jobs.exclude(kind__in=PATIENT_KINDS) if mine.exists() else jobs

    def _run(self, job: Job) -> None:
        if job.attempts > 1:
            # It may be what killed a worker, so it gets no second chance to take other jobs with it.
            child = start_child("review.jobs.isolated", str(job.token))
            child.wait()
            kill_child(child)
            job.release()
            return
        try:
            run(job)
        except Exception:
            logger.exception("Job %s failed", job)
            connection.close()

    def end(self) -> None:
        """Hand back the running jobs. Being stopped is not their fault, so it doesn't count as an attempt."""
        self.is_over = True
        Job.objects.filter(state=Job.State.RUNNING, worker=self.name).update(
            state=Job.State.WAITING, attempts=F("attempts") - 1
        )
        Worker.objects.filter(name=self.name).delete()

    def start_sweeping(self) -> None:
        threading.Thread(target=self._keep_sweeping, name="sweeper", daemon=True).start()

    def _keep_sweeping(self) -> NoReturn:
        while True:
            try:
                self.sweep()
            except Exception as error:
                logger.warning("The sweeper will try again: %s", str(error).strip())
                connection.close()
            time.sleep(SWEEP_INTERVAL_SECONDS)

    def sweep(self) -> None:
        running = Job.objects.filter(state=Job.State.RUNNING)
        for job in running.filter(worker=self.name):
            if job.token in self.held:
                job.update_if_held(heartbeat=Now())
            else:  # Its thread could not record how it ended.
                job.release()
        for queue in self.queues:
            if not Worker.objects.filter(name=self.name, queue=queue).update(heartbeat=Now()):
                Worker.objects.create(name=self.name, queue=queue, threads=self.threads, heartbeat=Now())
            running.on_queue(queue).filter(heartbeat__lt=Now() - SILENCE_LIMIT).release()
            Job.objects.resume_parents()
            idle_threads = self.threads - len(self.held)
            send_messages(queue, min(idle_threads, self._open_to_me(queue).startable().count()))
        if time.monotonic() >= self._next_pruning:
            self._next_pruning = time.monotonic() + PRUNE_INTERVAL_SECONDS
            Worker.objects.filter(heartbeat__lt=Now() - timedelta(hours=1)).delete()
            Job.objects.filter(parent=None, state=Job.State.DONE, ended__lt=Now() - HISTORY_KEPT).delete()
