"""Background work. The database is the truth about it: every change of state is one conditional UPDATE."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, models, transaction
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce, Now
from django.utils.translation import gettext, gettext_lazy

from extraction.messages import Message, translatable
from review.jobs.kinds import KINDS, PATIENT_KINDS
from review.jobs.messages import wake_workers
from review.models.projects import Project

MAX_ATTEMPTS = 3
SILENCE_LIMIT = timedelta(seconds=20)
REPORT_INTERVAL_SECONDS = 0.2
GIVEN_UP = translatable(
    "The work was cut short %(attempts)d times, so it was given up. "
    "It may need more memory than the machine has, or a file may be damaged."
)


class JobWithdrawn(BaseException):
    """The job was cancelled, deleted or given to another worker. Not an Exception, so that no handler swallows it."""


class JobState(models.TextChoices):
    WAITING = "waiting", gettext_lazy("Waiting")
    RUNNING = "running", gettext_lazy("Running")
    DELEGATED = "delegated", gettext_lazy("Shared among workers")
    DONE = "done", gettext_lazy("Done")
    FAILED = "failed", gettext_lazy("Failed")
    CANCELLED = "cancelled", gettext_lazy("Cancelled")


ACTIVE_STATES = (JobState.WAITING, JobState.RUNNING, JobState.DELEGATED)
STOPPED_STATES = (JobState.FAILED, JobState.CANCELLED)


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> "JobQuerySet":
        return self.filter(state__in=ACTIVE_STATES)

    def on_queue(self, queue: str) -> "JobQuerySet":
        return self.filter(kind__in=[key for key, kind in KINDS.items() if kind.queue == queue])

    def startable(self) -> "JobQuerySet":
        """Waiting jobs whose turn it is. Projects share the workers, and what users wait for comes first."""
        ahead = Job.objects.active().filter(
            kind=OuterRef("kind"), project=OuterRef("project"), parent=None, started__isnull=False
        )
        busy = Job.objects.filter(project=OuterRef("project"), state=JobState.RUNNING)
        has_turn = Q(parent__isnull=False) | Q(started__isnull=False) | ~Exists(ahead)
        waiting = self.filter(has_turn, state=JobState.WAITING)
        return waiting.alias(can_wait=Q(kind__in=PATIENT_KINDS)).order_by("can_wait", Exists(busy), "pk")

    def claim_next(self, worker: str, token: UUID) -> "Job | None":
        """Take a job to run. Of workers that want the same job, one gets it and the others look again."""
        while job_id := self.startable().values_list("pk", flat=True).first():
            with suppress(IntegrityError), transaction.atomic():
                if Job.objects.filter(pk=job_id, state=JobState.WAITING).update(
                    state=JobState.RUNNING,
                    token=token,
                    worker=worker,
                    attempts=F("attempts") + 1,
                    started=Coalesce("started", Now()),
                    heartbeat=Now(),
                ):
                    return Job.objects.get(pk=job_id)
        return None

    def resume_parents(self) -> None:
        """Queue again those jobs whose children have all ended."""
        busy = Job.objects.active().filter(parent=OuterRef("pk"))
        finished = self.filter(~Exists(busy), state=JobState.DELEGATED)
        if finished.exists():
            finished.update(state=JobState.WAITING)

    def release(self) -> None:
        """Queue again the running ones among these jobs, whose worker is gone."""
        for job in self.filter(state=JobState.RUNNING):
            job.release()


class Job(models.Model):
    State = JobState

    kind = models.CharField(max_length=20)
    project = models.ForeignKey(Project, models.CASCADE, null=True, blank=True, related_name="jobs")
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="children")
    arguments = models.JSONField(default=dict, blank=True)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.WAITING, db_index=True)
    stage = models.CharField(max_length=200, blank=True)
    stage_values = models.JSONField(default=dict, blank=True)
    progress = models.FloatField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.JSONField(null=True, blank=True)
    is_dismissed = models.BooleanField(default=False)
    worker = models.CharField(max_length=300, blank=True)
    # Changes with each claim, so that a worker that was taken for dead can no longer write.
    token = models.UUIDField(null=True, blank=True)
    created = models.DateTimeField(db_default=Now())
    started = models.DateTimeField(null=True, blank=True)
    heartbeat = models.DateTimeField(null=True, blank=True)
    ended = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()
    _reported_at = 0.0

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind"],
                condition=Q(state__in=ACTIVE_STATES, parent=None, started__isnull=False),
                name="one_job_of_a_kind_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def label(self) -> str:
        return gettext(KINDS[self.kind].label)

    @property
    def stage_text(self) -> str:
        return Message(self.stage, **self.stage_values).render(gettext)

    @property
    def error_text(self) -> str:
        return Message.from_json(self.error).render(gettext) if self.error else ""

    @property
    def was_given_up(self) -> bool:
        """It failed because it kept killing its worker, not because its handler raised an error."""
        return self.state == JobState.FAILED and self.error["template"] == GIVEN_UP

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE_STATES

    def get_project(self) -> Project:
        """The job's project as it is now."""
        project = Project.objects.select_related("ranking__run").filter(jobs=self.pk).first()
        if project is None:
            raise JobWithdrawn
        return project

    def update_if_held(self, **fields: Any) -> bool:
        return bool(Job.objects.filter(pk=self.pk, state=JobState.RUNNING, token=self.token).update(**fields))

    def report(self, stage: str, progress: float, **values: str | float) -> None:
        """Show progress, and raise JobWithdrawn if the work is no longer wanted. `values` fill the stage's fields.

        A new stage is always checked. Inside a transaction, the job then can't be withdrawn before the commit.
        """
        if stage == self.stage and time.monotonic() - self._reported_at < REPORT_INTERVAL_SECONDS:
            return
        self.stage, self.stage_values, self.progress, self._reported_at = stage, values, progress, time.monotonic()
        if not self.update_if_held(stage=stage, stage_values=values, progress=progress, heartbeat=Now()):
            raise JobWithdrawn

    def fan_out(self, kind: str, arguments: Iterable[dict[str, Any]]) -> None:
        """Start a child for each set of arguments. The handler returns, and is called again when all have ended."""
        with transaction.atomic():
            if not self.update_if_held(state=JobState.DELEGATED, attempts=0):
                raise JobWithdrawn
            children = Job.objects.bulk_create(
                Job(kind=kind, project_id=self.project_id, parent=self, arguments=each) for each in arguments
            )
            wake_workers(KINDS[kind].queue, len(children))

    def finish(self) -> None:
        self.update_if_held(state=JobState.DONE, progress=1, ended=Now())

    def fail(self, reason: Message) -> None:
        self.update_if_held(state=JobState.FAILED, error=reason.to_json(), ended=Now())

    def release(self) -> None:
        """Queue the job again after its run was cut short, unless that keeps happening."""
        if self.attempts < MAX_ATTEMPTS:
            self.update_if_held(state=JobState.WAITING)
        else:
            self.fail(Message(GIVEN_UP, attempts=self.attempts))

    def cancel(self) -> None:
        with transaction.atomic():
            for jobs in (Job.objects.filter(pk=self.pk), Job.objects.filter(parent=self)):
                jobs.active().update(state=JobState.CANCELLED, ended=Now())

    def dismiss(self) -> None:
        Job.objects.filter(pk=self.pk, state__in=STOPPED_STATES).update(is_dismissed=True)

    def retry(self) -> None:
        stopped = Job.objects.filter(pk=self.pk, state__in=STOPPED_STATES)
        with transaction.atomic():
            if stopped.update(
                state=JobState.WAITING,
                stage="",
                progress=0,
                attempts=0,
                error=None,
                started=None,
                ended=None,
                is_dismissed=False,
            ):
                self.children.all().delete()
                wake_workers(KINDS[self.kind].queue)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(heartbeat__gte=Now() - SILENCE_LIMIT)


class Worker(models.Model):
    """A worker process, as it last reported itself."""

    name = models.CharField(max_length=300)
    queue = models.CharField(max_length=10)
    threads = models.PositiveSmallIntegerField()
    heartbeat = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
