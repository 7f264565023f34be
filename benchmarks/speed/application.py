"""The web application on one deployment, from the upload of the corpus to a team at work on it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from benchmarks.speed.inputs import SMALL_CORPUS_WORDS, Inputs, zipped
from benchmarks.speed.rows import Row, seconds_of
from benchmarks.speed.sites import Candidates, Project, wait_until_idle
from tests.support.site import Site

ADDED_DOCUMENT = b"The yaw drive turns the nacelle into the wind. A yaw brake holds the nacelle when the drive rests."
ADDITIONS = 3
LABELS = 5000
UNDECIDED = 8000


@dataclass
class Application:
    """Its large project is extracted and labelled when a row first needs that."""

    inputs: Inputs
    site: Site

    @cached_property
    def upload(self) -> tuple[Project, float]:
        project = Project(self.site, "Large")
        return project, _upload_seconds(project, zipped(self.inputs.files))

    @cached_property
    def review(self) -> tuple[Project, Candidates]:
        """The project with its leading candidates decided, and those after them."""
        project, _ = self.upload
        candidates = project.candidates(LABELS + UNDECIDED)
        project.decide_in_bulk(candidates[:LABELS])
        wait_until_idle(self.site)
        return project, iter(candidates[LABELS:])


def upload_rows(application: Application) -> Iterator[Row]:
    inputs = application.inputs
    small = {f"{number}.txt": path.read_bytes() for number, path in enumerate(inputs.sample(SMALL_CORPUS_WORDS))}
    seconds = _upload_seconds(Project(application.site, "Small"), small)
    yield Row("50,000 words, upload to list", seconds, "s", at_most=3)

    project, whole = application.upload
    yield Row("The corpus as a ZIP, upload to list", whole, "s")
    wait_until_idle(application.site)
    yield Row("Its time over the headless run's", whole / inputs.headless.seconds, "times", at_most=1.5)

    times, tagged = [], []
    for number in range(ADDITIONS):
        last_job = project.value("max(id)", "job")
        times.append(_upload_seconds(project, {f"added-{number}.txt": ADDED_DOCUMENT + b" Sheet %d." % number}))
        tagged.append(_documents_tagged(project, last_job))
    yield Row("Adding one document, upload to list", median(times), "s")
    yield Row("Its time over the whole corpus's", median(times) / whole, "times", at_most=1 / 3)
    yield Row("Tagged for it", max(tagged), "documents", at_most=1)


def _upload_seconds(project: Project, files: dict[str, bytes]) -> float:
    wait_until_idle(project.site)
    return seconds_of(project.upload_and_list, files)


def _documents_tagged(project: Project, after_job: int) -> int:
    jobs = project.site.sql(f"SELECT CAST(arguments AS TEXT) FROM review_job WHERE kind = 'tag' AND id > {after_job}")
    return sum(len(json.loads(arguments)["documents"]) for (arguments,) in jobs)
