"""A project's live ranking with its run's arrays, kept in memory between requests."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from extraction.learning.embeddings import Embeddings
from extraction.learning.preparation import Prepared
from extraction.run import Run
from review.models.projects import Project
from review.models.runs import Ranking
from review.pipeline.stored import load_scores

EMBEDDINGS_FOLDER = "embeddings"
CACHED_RUNS = 6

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
                run, prepared = _load_run(record.run.folder)
                scores = _load_scores(record, record.path)
        except FileNotFoundError:
            # A newer ranking went live, and this one was pruned, since the project was read.
            project.refresh_from_db(fields=["ranking"])
            if project.ranking == record:
                raise
        else:
            threshold = record.threshold if project.threshold is None else project.threshold
            return Live(record, run, prepared, scores, threshold)
    return None


@lru_cache(maxsize=CACHED_RUNS)
def _load_run(folder: Path) -> tuple[Run, Prepared]:
    return Run.load(folder), Prepared.load(folder)


@lru_cache(maxsize=CACHED_RUNS)
def _load_scores(record: Ranking, path: str) -> np.ndarray:
    """`path` is in the key because a restored database uses ids again."""
    scores = load_scores(record)
    scores.flags.writeable = False
    return scores


_load_embeddings = lru_cache(maxsize=CACHED_RUNS)(Embeddings.load)
