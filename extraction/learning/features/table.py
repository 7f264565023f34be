"""All features of a run, as a matrix. None names a word, so what is learnt of them carries over to other fields."""

from collections.abc import Callable, Iterator

import numpy as np

from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.candidates import candidate_features
from extraction.learning.features.contexts import context_features
from extraction.learning.features.passages import passage_features
from extraction.learning.features.scales import STEPS_A_DEVIATION, as_bytes
from extraction.learning.features.words import word_features
from extraction.run import Run
from extraction.threads import in_threads

CHUNK_ROWS, TRANSPOSED_ROWS = 2048, 10_000


def compute_features(run: Run, anatomy: Anatomy) -> tuple[list[str], np.ndarray]:
    """The names, and a byte for each row and feature."""

    def in_bytes(describe: Callable[[Run, Anatomy], Iterator[tuple[str, np.ndarray]]]) -> dict[str, np.ndarray]:
        return {name: as_bytes(values) for name, values in describe(run, anatomy)}

    groups = in_threads(in_bytes, (candidate_features, word_features, context_features, passage_features))
    columns = {name: values for group in groups for name, values in group.items()}
    features = np.empty((len(run), len(columns)), np.int8)

    def fill(start: int) -> None:
        rows = slice(start, start + TRANSPOSED_ROWS)
        features[rows] = np.stack([column[rows] for column in columns.values()]).T

    list(in_threads(fill, range(0, len(run), TRANSPOSED_ROWS)))
    return list(columns), features


def in_deviations(features: np.ndarray) -> np.ndarray:
    return np.multiply(features, np.float32(1 / STEPS_A_DEVIATION), dtype=np.float32)


def in_chunks(score: Callable[[np.ndarray], np.ndarray], features: np.ndarray) -> np.ndarray:
    """Score a few rows at a time, so that the bytes never all become floats."""
    chunks = (features[start : start + CHUNK_ROWS] for start in range(0, max(len(features), 1), CHUNK_ROWS))
    return np.concatenate(list(in_threads(lambda chunk: score(in_deviations(chunk)), chunks)))
