"""Everything that the ranker needs and that no decision changes, computed once for a run."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.table import compute_features
from extraction.learning.features.traits import compute_traits
from extraction.learning.starter import SHIPPED, Starter, words_a_document
from extraction.learning.storage import StoredArrays
from extraction.run import Run


@dataclass(frozen=True, eq=False)
class Prepared(StoredArrays):
    features: np.ndarray
    logits: np.ndarray  # The starter model's log-odds.
    far_words: np.ndarray
    traits: sparse.csr_array
    pieces: sparse.csr_array


def prepare(run: Run, starter: Path | None = None) -> Prepared:
    """`starter` replaces the shipped starter model."""
    model = Starter.load(starter or SHIPPED)
    if not len(run):
        nothing = sparse.csr_array((0, 0), dtype=np.float32)
        features = np.zeros((0, len(model.feature_names)), np.int8)
        return Prepared(features, np.zeros(0, np.float32), np.zeros(0, int), nothing, nothing)
    anatomy = Anatomy.of(run)
    with ThreadPoolExecutor(1) as beside:
        traits = beside.submit(compute_traits, run, anatomy)
        names, features = compute_features(run, anatomy)
        logits = model.logits(names, features, words_a_document(run))
    return Prepared(features, logits, anatomy.far_words, *traits.result())
