"""Fit the starter model on corpora with gold lists."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier

from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.table import compute_features, in_deviations
from extraction.learning.starter import Starter, words_a_document
from extraction.run import Run

NETWORKS, UNITS, EPOCHS, BATCH, DECAY = 6, 32, 8, 256, 1.0
# On a new field the networks are less sure than on the fields that they learnt from.
CONFIDENCE = 0.8
SHARE_OF_NON_TERMS = 0.3
LEAST_SPREAD = 0.25
NON_TERMS_A_TERM = 14


class Examples(NamedTuple):
    """One corpus's candidates, and whether each is a term. It must have both terms and others."""

    feature_names: list[str]
    features: np.ndarray
    is_term: np.ndarray
    document_words: float

    @classmethod
    def of(cls, run: Run, is_term: np.ndarray) -> "Examples":
        return cls(*compute_features(run, Anatomy.of(run)), is_term, words_a_document(run))


def fit_starter(corpora: Sequence[Examples]) -> Starter:
    """The mean of a few networks, which is one wider network."""
    everything = in_deviations(np.vstack([corpus.features for corpus in corpora]))
    centre, spread = everything.mean(axis=0), np.maximum(everything.std(axis=0), LEAST_SPREAD)
    networks = [_fit_network(corpora, centre, spread, seed) for seed in range(NETWORKS)]
    hidden_weights = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    return Starter(
        corpora[0].feature_names,
        hidden_weights,
        np.hstack([network.intercepts_[0] for network in networks]) - centre @ hidden_weights,
        np.hstack([network.coefs_[1][:, 0] for network in networks]) * (CONFIDENCE / NETWORKS),
        *_fit_share(corpora),
    )


def _fit_share(corpora: Sequence[Examples]) -> tuple[float, float]:
    """A line through the logarithms. The penalty keeps it level where the corpora's documents are of like length."""
    lengths, shares = np.log([(corpus.document_words, corpus.is_term.mean()) for corpus in corpora]).T
    line = Ridge(alpha=0.5).fit(lengths[:, None], shares)
    return float(np.exp(line.intercept_)), float(line.coef_[0])


def _fit_network(corpora: Sequence[Examples], centre: np.ndarray, spread: np.ndarray, seed: int) -> MLPClassifier:
    """Every corpus weighs the same and is given the same share of terms, however freely its annotators marked them."""
    random = np.random.default_rng(seed)
    features, answers, weights = [], [], []
    for corpus in corpora:
        kept = corpus.is_term | (random.random(len(corpus.is_term)) < SHARE_OF_NON_TERMS)
        is_term = corpus.is_term[kept]
        features.append((in_deviations(corpus.features[kept]) - centre) / spread)
        answers.append(is_term)
        odds = NON_TERMS_A_TERM * SHARE_OF_NON_TERMS
        weights.append(np.where(is_term, 1 / is_term.sum(), odds / max((~is_term).sum(), 1)))
    weight = np.concatenate(weights)
    batch = min(BATCH, len(weight))
    network = MLPClassifier((UNITS,), alpha=DECAY, batch_size=batch, max_iter=EPOCHS, random_state=seed)
    network.set_params(learning_rate_init=0.003)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(np.vstack(features), np.concatenate(answers), (weight / weight.mean()).astype(np.float32))
