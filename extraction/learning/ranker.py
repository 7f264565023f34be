"""The default ranker: the starter model's opinion, corrected by the labels."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from extraction.learning.embeddings import Embeddings
from extraction.learning.features.table import in_chunks, in_deviations
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared
from extraction.learning.regression import Block, fit_weights, predict
from extraction.messages import Message, translatable

# The prior variance of each weight. Traits carry their own.
LEVEL, LEVEL_OF_LISTS, FEATURE, LIKENESS = 1.0, 25.0, 0.006, 8.0
STAND_INS_A_TERM, MOST_STAND_INS = 15, 4000
NAMES = {
    (False, False): translatable("Starter model"),
    (False, True): translatable("Starter model and word meanings"),
    (True, False): translatable("Starter model and your decisions"),
    (True, True): translatable("Starter model, word meanings and your decisions"),
}


@dataclass(frozen=True)
class Ranking:
    """A score in 0..1 for each row. Rows that score at least `threshold` are called terms."""

    scores: np.ndarray
    threshold: float
    ranker: Message


def rank(prepared: Prepared, labels: Labels, embeddings: Embeddings | None = None) -> Ranking:
    """Each row's probability of being a term. Any labels will do: none, or those of one class."""
    logits = _first_logits(prepared, embeddings)
    if len(labels):
        logits += _Lesson(prepared, embeddings, logits, labels).correction()
    scores = expit(logits)
    return Ranking(scores, best_threshold(scores), Message(NAMES[bool(len(labels)), embeddings is not None]))


def held_out_scores(prepared: Prepared, labels: Labels, embeddings: Embeddings | None, folds: np.ndarray) -> np.ndarray:
    """Each label's score by a ranker that has not seen its fold. `folds` gives a fold number for each label."""
    logits = _first_logits(prepared, embeddings)
    lesson = _Lesson(prepared, embeddings, logits, labels)
    scores = logits[labels.rows]
    for fold in np.unique(folds):
        held_out = np.flatnonzero(folds == fold)
        scores[held_out] += lesson.correction_without(held_out)
    return expit(scores)


def best_threshold(scores: np.ndarray) -> float:
    """The cut-off with the best expected F1, which is half of that F1 (Lipton, Elkan and Naryanaswamy 2014)."""
    terms, called, threshold = scores.sum(dtype=float), scores, 0.0
    while len(called):
        threshold = float(called.sum(dtype=float) / (len(called) + terms))
        if called.min() >= threshold:
            break
        called = called[called >= threshold]
    return threshold


def _first_logits(prepared: Prepared, embeddings: Embeddings | None) -> np.ndarray:
    logits = prepared.logits.copy()
    if embeddings is not None:
        logits[embeddings.rows] = embeddings.logits
    return logits


class _Lesson:
    """The labelled rows as examples, with columns for the level, the features, the traits and the likeness."""

    def __init__(self, prepared: Prepared, embeddings: Embeddings | None, logits: np.ndarray, labels: Labels) -> None:
        self.prepared, self.embeddings = prepared, embeddings
        stand_ins = _stand_ins(len(logits), labels)
        rows = np.concatenate([labels.rows, stand_ins])
        self.offsets, self.targets = logits[rows], np.append(labels.is_term, np.zeros(len(stand_ins)))
        self.counts = np.append(np.ones(len(labels)), expit(-logits[stand_ins]) ** 2)
        listed = np.append(labels.listed, np.ones(len(stand_ins)))
        self.level_of_lists = Block(listed[:, None].astype(np.float32), LEVEL_OF_LISTS)
        features = in_deviations(prepared.features[rows])
        self.centre = features.mean(axis=0)
        pieces = prepared.traits[rows] @ prepared.pieces
        self.pieces, columns = np.unique(pieces.indices, return_inverse=True)
        self.blocks = [
            Block(np.ones((len(rows), 1), np.float32), LEVEL),
            Block(features - self.centre, FEATURE),
            Block(sparse.csr_array((pieces.data, columns, pieces.indptr), (len(rows), len(self.pieces))), 1),
        ]
        if embeddings is not None:
            members = np.flatnonzero(np.isin(rows, embeddings.rows))
            self.blocks.append(
                Block(embeddings.likeness[embeddings.rows.searchsorted(rows[members])], LIKENESS, members)
            )

    def correction(self) -> np.ndarray:
        """What the labels add to the log-odds of each row of the run."""
        level, features, used_pieces, *likeness = self._fit(self.counts)
        pieces = np.zeros(self.prepared.pieces.shape[1], np.float32)
        pieces[self.pieces] = used_pieces
        logits = in_chunks(lambda chunk: chunk @ features, self.prepared.features) + (level - self.centre @ features)
        logits += self.prepared.traits @ (self.prepared.pieces @ pieces)
        if self.embeddings is not None:
            logits[self.embeddings.rows] += self.embeddings.likeness @ likeness[0]
        return logits

    def correction_without(self, held_out: np.ndarray) -> np.ndarray:
        """What the other labels add to the log-odds of these."""
        counts = self.counts.copy()
        counts[held_out] = 0
        return predict(self.blocks, self._fit(counts), len(counts))[held_out]

    def _fit(self, counts: np.ndarray) -> list[np.ndarray]:
        """The lists' level is fitted only to be left out: it tells how they were made."""
        return fit_weights([*self.blocks, self.level_of_lists], self.offsets, self.targets, counts)[:-1]


def _stand_ins(candidates: int, labels: Labels) -> np.ndarray:
    """A glossary brings terms alone. An even sample of the unlabelled rows stands in for the missing non-terms."""
    listed = labels.select(labels.listed)
    if 2 * listed.non_terms >= listed.terms:
        return np.zeros(0, int)
    unlabelled = np.setdiff1d(np.arange(candidates), labels.rows, assume_unique=True)
    wanted = min(STAND_INS_A_TERM * listed.terms, MOST_STAND_INS, len(unlabelled))
    return unlabelled[np.arange(wanted) * len(unlabelled) // max(wanted, 1)]
