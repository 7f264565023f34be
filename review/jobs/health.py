"""Whether the installation can do its work, for monitors and container health checks."""

from collections.abc import Callable

from celery import current_app
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from kombu.exceptions import KombuError

from review.jobs.disk import is_space_low
from review.jobs.kinds import QUEUES
from review.models.jobs import Worker


def is_broker_reachable() -> bool:
    try:
        with current_app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except KombuError:
        return False
    return True


def is_database_reachable() -> bool:
    try:
        Worker.objects.exists()
    except Error:
        return False
    return True


def are_all_queues_served() -> bool:
    try:
        return set(Worker.objects.alive().values_list("queue", flat=True)) == set(QUEUES)
    except Error:
        return False


CHECKS: dict[str, Callable[[], bool]] = {
    "database": is_database_reachable,
    "broker": is_broker_reachable,
    "workers": are_all_queues_served,
    "disk": lambda: not is_space_low(),
}


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    """200 if every check passes, else 503. `?only=database` limits the checks."""
    names = [name for name in request.GET.getlist("only") if name in CHECKS] or CHECKS
    results = {name: check() for name, check in CHECKS.items() if name in names}
    return JsonResponse(results, status=200 if all(results.values()) else 503)
