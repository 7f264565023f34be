"""Real installations on throwaway servers, and a project on one as its users reach it."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4
from zlib import crc32

import psutil
from requests import Response

from tests.support.servers import Postgres, Redis, wait_until
from tests.support.site import Site, Visitor

PATIENCE_SECONDS = 900
IDLE_CORES = 0.15
PAGE = 1000
REVIEWER_ROLE = 2
DECIDED_AT_ONCE = 250

Candidates = Iterator[dict[str, Any]]
Sql = Callable[[str], list[Any]]


@contextmanager
def running_site(folder: Path, on_postgresql: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        variables = {}
        if on_postgresql:
            stack.callback((postgres := Postgres(fsync=True)).remove)
            stack.callback((redis := Redis()).stop)
            variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.new_database()}
        stack.callback((site := Site(folder, **variables)).stop)
        yield site.start()


def wait_until_idle(site: Site) -> None:
    """No job is left, and the workers have finished warming up. A failed job ends the benchmark."""

    def cpu_seconds() -> float:
        total = 0.0
        for process in site.all_processes():
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:2])
        return total

    def is_idle() -> bool:
        before = cpu_seconds()
        time.sleep(1)
        return cpu_seconds() - before < IDLE_CORES and not has_jobs(site)

    wait_until(is_idle, PATIENCE_SECONDS)


def has_jobs(site: Site, condition: str = "TRUE", sql: Sql | None = None) -> bool:
    query = f"SELECT state, error FROM review_job WHERE state NOT IN ('done', 'cancelled') AND {condition}"
    jobs = (sql or site.sql)(query)
    if errors := [error for state, error in jobs if state == "failed"]:
        raise RuntimeError(f"A job failed: {errors[0]}\n{site.log[-2000:]}")
    return bool(jobs)


class Project:
    def __init__(self, site: Site, name: str) -> None:
        self.site = site
        self.id = site.create_project(name)
        self._token = _token_of(site)
        self._user_ids = {site.admin: self._user_id(site.username)}

    def page(self, path: str, **query: Any) -> Response:
        return _checked(self.site.admin.get(f"/projects/{self.id}/{path}", params=query, allow_redirects=False))

    def api(self, method: str, path: str, **options: Any) -> Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        return _checked(self.site.admin.request(method, f"/api/v1/projects/{self.id}/{path}", headers, **options))

    def value(self, expression: str, table: str, condition: str = "TRUE") -> Any:
        """One value from this project's rows of a table."""
        rows = f"review_{table} WHERE project_id = {self.id} AND {condition}"
        return self.site.sql(f"SELECT {expression} FROM {rows}")[0][0]

    def has_jobs(self, kind: str, sql: Sql | None = None) -> bool:
        return has_jobs(self.site, f"project_id = {self.id} AND kind = '{kind}'", sql)

    def upload_and_list(self, files: Mapping[str, bytes]) -> None:
        """Returns when the list of the new run has been served."""
        runs = self.value("count(*)", "run")
        self.site.upload(self.id, files)
        # Starting a PostgreSQL process for each look would take CPU time from the work that is being timed.
        with self.site.database() as sql:
            wait_until(lambda: not self.has_jobs("extract", sql), PATIENCE_SECONDS)
        if self.value("count(*)", "run") == runs:
            raise RuntimeError("The upload made no run.")
        self.page("candidates/")

    def candidates(self, count: int, **query: Any) -> list[dict[str, Any]]:
        windows = ({"offset": offset, "limit": min(PAGE, count - offset)} for offset in range(0, count, PAGE))
        return [
            item for window in windows for item in self.api("GET", "candidates", params=query | window).json()["items"]
        ]

    def decide_in_bulk(self, candidates: list[dict[str, Any]]) -> None:
        for verdict in ("accept", "reject"):
            terms = [each["term"] for each in candidates if verdict_on(each) == verdict]
            for first in range(0, len(terms), DECIDED_AT_ONCE):
                step = {"terms": terms[first : first + DECIDED_AT_ONCE], "verdict": verdict}
                self.api("PUT", f"decisions/{uuid4()}", json=step)

    def add_reviewer(self, name: str) -> Visitor:
        reviewer = self.site.add_member(self.id, name, REVIEWER_ROLE)
        self._user_ids[reviewer] = self._user_id(name)
        return reviewer

    def save(self, reviewer: Visitor, *candidates: Mapping[str, Any]) -> None:
        """Decide as the desk does."""
        actions = [
            {
                "id": uuid4().hex,
                "kind": "decide",
                "text": each["term"],
                "forms": each["forms"],
                "verdict": verdict_on(each),
            }
            for each in candidates
        ]
        outbox: dict[str, Any] = {"user": self._user_ids[reviewer], "actions": actions}
        answer = _checked(reviewer.post(f"/projects/{self.id}/desk/save/", json=outbox)).json()
        if answer["refused"]:
            raise RuntimeError(f"Refused: {answer}")

    def queue(self, reviewer: Visitor) -> dict[str, Any]:
        return _checked(reviewer.post(f"/projects/{self.id}/desk/queue/", json={})).json()

    def _user_id(self, name: str) -> int:
        return self.site.sql(f"SELECT id FROM auth_user WHERE username = '{name}'")[0][0]


@cache
def _token_of(site: Site) -> str:
    return site.shell(f"print(ApiToken.issue(User.objects.get(username={site.username!r}), 'speed'))").strip()


def verdict_on(candidate: Mapping[str, Any]) -> str:
    """Partly by the model's opinion and partly by chance, so that there is something left to learn."""
    return "accept" if crc32(candidate["term"].encode()) % 10 < (6 if candidate["predicted"] else 2) else "reject"


def _checked(response: Response) -> Response:
    if response.status_code >= 300:
        raise RuntimeError(f"{response.url} answered {response.status_code}: {response.text[:500]}")
    return response
