"""Reviewing while another project is extracted or imports a termbase, and that termbase's export."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks.speed.application import Application
from benchmarks.speed.inputs import zipped
from benchmarks.speed.reviewing import reranking_seconds
from benchmarks.speed.rows import Row, seconds_of
from benchmarks.speed.sites import PATIENCE_SECONDS, Project, wait_until_idle
from tests.support.servers import wait_until

ENTRIES = 50_000
EXPORTS = ("tbx2", "xlsx")
PAUSE_SECONDS = 0.2


def load_rows(application: Application) -> Iterator[Row]:
    project, undecided = application.review
    other = Project(project.site, "Other")
    upload = zipped(application.inputs.files[::2])

    def slowest_save(is_loading: Callable[[], bool]) -> float:
        saves: list[float] = []
        while not saves or is_loading():
            saves.append(seconds_of(project.save, project.site.admin, next(undecided)))
            time.sleep(PAUSE_SECONDS)
        return 1000 * max(saves)

    def import_entries() -> None:
        entries = "".join(f"part {number},pieza {number},The part numbered {number}.\n" for number in range(ENTRIES))
        other.api("POST", "imports", files={"file": ("parts.csv", "en,es,definition\n" + entries)})
        wait_until(lambda: not other.has_jobs("import"), PATIENCE_SECONDS)

    with ThreadPoolExecutor(1) as pool:
        wait_until_idle(project.site)
        extraction = pool.submit(other.upload_and_list, upload)
        wait_until(lambda: extraction.done() or other.has_jobs("tag"))
        seconds = reranking_seconds(project, undecided)
        yield Row("Decision to re-ranked queue while another project is extracted", seconds, "s", at_most=2)
        yield Row("Slowest save during that extraction", slowest_save(extraction.running), "ms", at_most=500)
        extraction.result()

        importing = pool.submit(import_entries)
        slowest = slowest_save(lambda: not importing.done())
        importing.result()
        yield Row(f"Slowest save during an import of {ENTRIES:,} entries", slowest, "ms", at_most=500)

    wait_until_idle(project.site)
    stored = other.api("GET", "termbase", params={"limit": 1}).json()["count"]
    for key in EXPORTS:
        seconds = seconds_of(lambda chosen: other.page("export/termbase/", format_key=chosen), key)
        yield Row(f"Export of {stored:,} entries as {key}", seconds, "s", at_most=10)
