"""What a project's pages show of its jobs."""

from django.db.models import Avg, Case, Count, F, Max, Q, When

from review.jobs.kinds import KINDS
from review.models.jobs import ACTIVE_STATES, STOPPED_STATES, Job
from review.models.projects import Project


def jobs_to_show(project: Project) -> list[Job]:
    """Work under way, and each kind's latest job if that one stopped short.

    Each has `parts` (its children), `parts_ended` and `shared_progress`, in which they are half of the remaining work.
    """
    own = Job.objects.filter(project=project, parent=None)
    latest = own.values("kind").annotate(latest=Max("pk")).values("latest")
    routine = Q(kind__in=[key for key, kind in KINDS.items() if kind.routine])
    under_way = Q(state__in=ACTIVE_STATES) & ~routine
    stopped = Q(pk__in=latest, state__in=STOPPED_STATES, is_dismissed=False)
    part_is_active = Q(children__state__in=ACTIVE_STATES)
    parts_progress = Avg(Case(When(part_is_active, then=F("children__progress")), default=1.0))
    return list(
        own.filter(under_way | stopped)
        .annotate(
            parts=Count("children"),
            parts_ended=Count("children", filter=~part_is_active),
            shared_progress=F("progress") + (1 - F("progress")) * parts_progress / 2,
        )
        .order_by("pk")
    )
