"""Many reviewers at once, each deciding once a second and asking for more as the desk does."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

from requests import RequestException

from benchmarks.speed.application import Application
from benchmarks.speed.rows import Row, p95_milliseconds, seconds_of
from benchmarks.speed.sites import wait_until_idle

REVIEWERS = 25
DECISIONS_A_QUEUE = 10


def team_rows(application: Application) -> Iterator[Row]:
    project, undecided = application.review
    reviewers = [project.add_reviewer(f"reviewer{number}") for number in range(REVIEWERS)]
    hands = [list(islice(undecided, application.inputs.team_seconds)) for _ in reviewers]
    wait_until_idle(project.site)
    last_decision = project.value("max(id)", "decision")
    saves: list[float] = []
    queues: list[float] = []
    errors: list[Exception] = []
    start = time.perf_counter()

    def review(number: int, hand: list[dict[str, Any]]) -> None:
        for second, candidate in enumerate(hand):
            time.sleep(max(0, start + second + number / REVIEWERS - time.perf_counter()))
            try:
                saves.append(seconds_of(project.save, reviewers[number], candidate))
                if (second + number) % DECISIONS_A_QUEUE == 0:
                    queues.append(seconds_of(project.queue, reviewers[number]))
            except (RuntimeError, RequestException) as error:
                errors.append(error)

    with ThreadPoolExecutor(REVIEWERS) as pool:
        list(pool.map(review, range(REVIEWERS), hands))
    sent = sum(map(len, hands))
    stored, distinct = (
        project.value(f"count({each})", "decision", f"id > {last_decision}") for each in ("*", "DISTINCT batch")
    )
    yield Row(f"{REVIEWERS} reviewers, {sent:,} decisions: saving, p95", p95_milliseconds(saves), "ms", at_most=200)
    yield Row("Fetching the queue meanwhile, p95", p95_milliseconds(queues), "ms")
    yield Row("Failed", len(errors), "requests", at_most=0)
    yield Row("Lost or doubled", (sent - distinct) + (stored - distinct), "decisions", at_most=0)
