"""The files of a ranking: its scores, the labels that it learnt from and, later, their held-out scores."""

import shutil
from collections.abc import Container
from pathlib import Path
from uuid import uuid4

import numpy as np
from polars.exceptions import PolarsError

from extraction.learning.labels import Labels
from review.models.runs import Ranking

SCORES = "scores.npy"
LABELS = "labels.npz"
HELD_OUT = "held-out.npy"
# What loading raises for files that a backup left out, or that a power cut left short.
LOST_FILE_ERRORS = (FileNotFoundError, EOFError, ValueError, PolarsError)


def new_name(folder: str) -> str:
    return f"{folder}/{uuid4().hex}"


def save_scores(ranking: Ranking, scores: np.ndarray, labels: Labels) -> None:
    # Without `parents`, a run that was pruned meanwhile is not brought back.
    ranking.folder.parent.mkdir(exist_ok=True)
    ranking.folder.mkdir()
    np.save(ranking.folder / SCORES, scores)
    np.savez(ranking.folder / LABELS, **vars(labels))


def load_scores(ranking: Ranking) -> np.ndarray:
    return np.load(ranking.folder / SCORES)


def load_labels(ranking: Ranking) -> Labels:
    with np.load(ranking.folder / LABELS) as arrays:
        return Labels(**arrays)


def save_held_out(ranking: Ranking, scores: np.ndarray) -> None:
    np.save(ranking.folder / HELD_OUT, scores)


def load_held_out(ranking: Ranking) -> tuple[Labels, np.ndarray] | None:
    """None until the ranking has been cross-validated, and once it has been pruned."""
    if ranking.auc is None:
        return None
    try:
        return load_labels(ranking), np.load(ranking.folder / HELD_OUT)
    except FileNotFoundError:
        return None


def remove_others(parent: Path, kept: Container[Path]) -> None:
    """Windows can't remove a file that a process has mapped; a later call gets it."""
    for folder in parent.glob("*"):
        if folder not in kept:
            shutil.rmtree(folder, ignore_errors=True)
