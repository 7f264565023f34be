"""A project's live ranking with its run's arrays, kept in memory between requests."""

import logging
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.db import transaction

from extraction.learning.embeddings import Embeddings
from extraction.learning.preparation import Prepared
from extraction.run import Run
from review.models.projects import Project
from review.models.runs import Ranking
from review.pipeline.requests import request_extraction
from review.pipeline.stored import LOST_FILE_ERRORS, load_scores

EMBEDDINGS_FOLDER = "embeddings"
CACHED_RUNS = 6

logger = logging.getLogger(__name__)
# Threads that want one run at once must get one object: other caches are keyed by it.
_loading = threading.Lock()


@dataclass(frozen=True)
class Live:
    record: Ranking
    run: Run
    prepared: Prepared
    scores: np.ndarray
    threshold: float

    @property
    def embeddings(self) -> Embeddings | None:
        """The run's, as soon as they are ready; `record.embedded` tells whether the scores used them."""
        try:
            return _load_embeddings(self.record.run.folder / EMBEDDINGS_FOLDER)
        except FileNotFoundError:
            return None


def load_live(project: Project) -> Live | None:
    """None until the project has candidates."""
    while record := project.ranking:
        try:
            with _loading:
                run, prepared = _load_run(project, record.run.folder)
                scores = _load_scores(record, record.path)
        except LOST_FILE_ERRORS as error:
            if not project.folder.is_dir():
                raise
            _replace_lost(project, record, error)
            project.refresh_from_db(fields=["ranking"])
        else:
            threshold = record.threshold if project.threshold is None else project.threshold
            return Live(record, run, prepared, scores, threshold)
    return None


def release_run(project: Project) -> None:
    """Give up this process's copy of the project's run, until it is next asked for."""
    with _loading:
        _held(project.folder).clear()


@transaction.atomic
def _replace_lost(project: Project, record: Ranking, error: Exception) -> None:
    """Usually a newer ranking has gone live and this one was pruned. If it is still the live one, extract again."""
    if Project.objects.filter(pk=project.pk, ranking=record).update(ranking=None):
        logger.warning("Project %d is extracted again, as its run can't be read: %r", project.pk, error)
        request_extraction(project)


def _load_run(project: Project, folder: Path) -> tuple[Run, Prepared]:
    """Each project keeps its last run only. An earlier one would hold its memory, and its removed files' space."""
    held = _held(project.folder)
    if folder not in held:
        held.clear()
        held[folder] = Run.load(folder), Prepared.load(folder)
    return held[folder]


@lru_cache(maxsize=CACHED_RUNS)
def _held(project_folder: Path) -> dict[Path, tuple[Run, Prepared]]:
    return {}


@lru_cache(maxsize=CACHED_RUNS)
def _load_scores(record: Ranking, path: str) -> np.ndarray:
    """`path` is in the key because a restored database uses ids again."""
    scores = load_scores(record)
    scores.flags.writeable = False
    return scores


_load_embeddings = lru_cache(maxsize=CACHED_RUNS)(Embeddings.load)
