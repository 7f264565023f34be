"""The web application on each deployment, from the upload of the corpus to a team at work on it."""

import json
from collections.abc import Iterator

from benchmarks.speed.inputs import SMALL_CORPUS_WORDS, Inputs, zipped
from benchmarks.speed.loads import load_rows
from benchmarks.speed.reviewing import label, page_rows, reranking_seconds
from benchmarks.speed.rows import Row, seconds_of
from benchmarks.speed.sites import Project, running_site, wait_until_idle
from benchmarks.speed.team import team_rows

ADDED_DOCUMENT = b"The yaw drive turns the nacelle into the wind. A yaw brake holds the nacelle when the drive rests."


def sqlite_rows(inputs: Inputs) -> Iterator[Row]:
    return _deployment_rows(inputs, on_postgresql=False)


def postgresql_rows(inputs: Inputs) -> Iterator[Row]:
    return _deployment_rows(inputs, on_postgresql=True)


def _deployment_rows(inputs: Inputs, on_postgresql: bool) -> Iterator[Row]:
    headless_seconds = inputs.headless.seconds
    with running_site(inputs.new_folder(), on_postgresql) as site:
        small = {f"{number}.txt": path.read_bytes() for number, path in enumerate(inputs.sample(SMALL_CORPUS_WORDS))}
        yield Row("50,000 words, upload to list", _upload_seconds(Project(site, "Small"), small), "s", at_most=3)

        project = Project(site, "Large")
        whole = _upload_seconds(project, zipped(inputs.files))
        yield Row("The corpus as a ZIP, upload to list", whole, "s")
        yield Row("Its time over the headless run's", whole / headless_seconds, "times", at_most=1.5)

        last_job = project.value("max(id)", "job")
        added = _upload_seconds(project, {"added.txt": ADDED_DOCUMENT})
        yield Row("Adding one document, over the full time", added / whole, "times", at_most=1 / 3)
        yield Row("Tagged again", _documents_tagged(project, last_job), "documents", at_most=1)

        undecided = label(project)
        wait_until_idle(site)
        yield from page_rows(project, undecided)
        wait_until_idle(site)
        yield Row("Decision to re-ranked queue, 5,000 labels", reranking_seconds(project, undecided), "s", at_most=2)
        yield from load_rows(inputs, project, undecided)
        if on_postgresql:
            yield from team_rows(project, undecided, inputs.team_seconds)


def _upload_seconds(project: Project, files: dict[str, bytes]) -> float:
    wait_until_idle(project.site)
    return seconds_of(project.upload_and_list, files)


def _documents_tagged(project: Project, after_job: int) -> int:
    jobs = project.site.sql(f"SELECT CAST(arguments AS TEXT) FROM review_job WHERE kind = 'tag' AND id > {after_job}")
    return sum(len(json.loads(arguments)["documents"]) for (arguments,) in jobs)
