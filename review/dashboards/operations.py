"""The machinery behind a project: its jobs, the queues and the workers."""

import math

import polars as pl
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from review.charts.panel import Cell, Panel, Table, number
from review.jobs.kinds import KINDS, QUICK, SLOW
from review.models.jobs import SILENCE_LIMIT, Job, Worker
from review.models.projects import Project


def job_states(project: Project) -> Panel:
    counted = project.jobs.filter(parent=None).values_list("kind", "state").annotate(Count("pk")).order_by("kind")
    counts = {(kind, state): count for kind, state, count in counted}
    kinds = dict.fromkeys(kind for kind, _state in counts)
    data = pl.DataFrame(
        {"kind": kind, **{state: counts.get((kind, state), 0) for state in Job.State.values}} for kind in kinds
    )
    rows = [[Cell(_(KINDS[kind].label)), *map(Cell, map(number, row))] for kind, *row in data.rows()]
    return Panel(
        "jobs",
        _("Jobs"),
        _("This project's recent background work. A failed job shows its reason, and Retry, on the Overview page."),
        lacking="" if rows else _("No recent jobs."),
        data=data,
        tables=(Table([_("Job"), *map(str, Job.State.labels)], rows),),
        wide=True,
    )


def queues_and_workers(project: Project) -> list[Panel]:
    names = {QUICK: _("Quick"), SLOW: _("Slow")}
    waiting = dict(Job.objects.filter(state=Job.State.WAITING).values_list("kind").annotate(Count("pk")))
    workers = list(Worker.objects.order_by("queue", "name"))
    silences = [max(0, (timezone.now() - worker.heartbeat).total_seconds()) for worker in workers]
    health = pl.DataFrame(
        {
            # A worker's name tells its host.
            "worker": worker.name if project.can_manage else str(position),
            "queue": worker.queue,
            "threads": worker.threads,
            "seconds_silent": math.floor(silence),
            "alive": silence <= SILENCE_LIMIT.total_seconds(),
        }
        for position, (worker, silence) in enumerate(zip(workers, silences, strict=True), start=1)
    )
    queues = pl.DataFrame(
        {
            "queue": queue,
            "waiting": sum(count for kind, count in waiting.items() if KINDS[kind].queue == queue),
            "workers": sum(worker["alive"] and worker["queue"] == queue for worker in health.to_dicts()),
        }
        for queue in names
    )
    queue_rows = [[Cell(names[queue]), *map(Cell, map(number, counts))] for queue, *counts in queues.rows()]
    worker_rows = [
        [Cell(name), Cell(names[queue]), Cell(_("Alive") if alive else _("Silent")), *map(Cell, map(number, figures))]
        for name, queue, *figures, alive in health.rows()
    ]
    worker_header = [_("Worker"), _("Queue"), _("State"), _("Threads"), _("Seconds silent")]
    return [
        Panel(
            "queues",
            _("Queues"),
            _("Jobs waiting, for all projects. A queue that keeps growing needs more workers."),
            data=queues,
            tables=(Table([_("Queue"), _("Waiting"), _("Workers")], queue_rows),),
        ),
        Panel(
            "workers",
            _("Workers"),
            _("Each worker reports every few seconds. The jobs of one that falls silent go to the others."),
            lacking="" if workers else _("No worker is running, so jobs will wait. Ask your administrator."),
            data=health,
            tables=(Table(worker_header, worker_rows, names=3),),
        ),
    ]
