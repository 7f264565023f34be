"""Load the heavy libraries when a worker starts, so that the first job doesn't wait for them."""

import logging

from django.utils.module_loading import import_string

from review.jobs.kinds import KINDS

logger = logging.getLogger(__name__)


def warm_up(queues: list[str]) -> None:
    try:
        for kind in KINDS.values():
            if kind.queue in queues:
                import_string(kind.handler)
    except Exception:
        logger.exception("Warming up failed; the jobs will meet the same error")
