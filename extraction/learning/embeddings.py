"""What the meanings of a run's leading candidates add to the ranking: optional, and slower than everything else."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.special import expit

from extraction.learning.features.table import in_deviations
from extraction.learning.meaning.models import find_model, model_for
from extraction.learning.preparation import Prepared
from extraction.learning.starter import with_share
from extraction.learning.storage import StoredArrays
from extraction.messages import Message
from extraction.run import Run

FEWEST_CANDIDATES = 50
TOPIC_WEIGHT = 0.45
LANDMARKS = 1200
# How fast likeness falls with the squared distance in features, in meaning, and in the far word's meaning.
FALL_OFF = (0.35, 0.3, 0.12)
JITTER = 0.01


@dataclass(frozen=True, eq=False)
class Embeddings(StoredArrays):
    rows: np.ndarray  # Sorted.
    logits: np.ndarray  # These rows' log-odds with no labels, in place of the starter model's.
    likeness: np.ndarray  # The product of two rows' vectors tells how alike the candidates are.

    @classmethod
    def of(cls, prepared: Prepared, rows: np.ndarray, meanings: np.ndarray, far_meanings: np.ndarray) -> "Embeddings":
        """`rows` come best first."""
        meanings, far_meanings = _directions(meanings), _directions(far_meanings)
        features = in_deviations(prepared.features[rows])
        features -= features.mean(axis=0)
        features /= np.sqrt(np.square(features).sum(axis=1).mean()) + 1e-6
        parts = zip((features, meanings, far_meanings), FALL_OFF, strict=True)
        points = np.hstack([part * fall_off**0.5 for part, fall_off in parts])
        order = np.argsort(rows)
        return cls(rows[order], _towards_the_topic(prepared.logits[rows], meanings)[order], _likeness(points)[order])


def embed_candidates(
    run: Run, prepared: Prepared, source: str | None = None, announce: Callable[[Message], object] = print
) -> Embeddings | None:
    """None when embeddings are off or the model is out of reach; `announce` hears of that, and of a download.

    `source` is "hub", "off" or a folder that holds the model. It defaults to TERMSITE_EMBEDDINGS, then to "hub".
    """
    model = model_for(run.corpus.language.code)
    if len(run) < FEWEST_CANDIDATES or (folder := find_model(model, source, announce)) is None:
        return None
    from extraction.learning.meaning.encoding import encode

    rows = np.argsort(-prepared.logits, kind="stable")[: model.candidates]
    far_words = run.corpus.vocabulary.gather(prepared.far_words[rows])
    texts, places = np.unique([*run.table["term"].gather(rows), *far_words], return_inverse=True)
    try:
        vectors = encode(texts.tolist(), folder)
    except Exception as error:  # Three libraries read the files, and their errors have no common base.
        announce(Message("The embedding model can't be used (%(error)s). Ranking without it.", error=str(error)))
        return None
    return Embeddings.of(prepared, rows, *np.split(vectors[places], 2))


def _directions(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors from the centre of them all."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)


def _towards_the_topic(logits: np.ndarray, meanings: np.ndarray) -> np.ndarray:
    """The topic is the direction in which the likely terms differ from the other candidates."""
    chances = expit(logits)
    on_topic = meanings @ ((chances - chances.mean()) @ meanings)
    return with_share(logits + TOPIC_WEIGHT * on_topic / (on_topic.std() + 1e-6), chances.mean())


def _likeness(points: np.ndarray) -> np.ndarray:
    """Nyström's features of a Gaussian kernel, around the first points. Centred, so a row without any is average."""
    squares, landmarks = np.square(points).sum(axis=1), min(len(points), LANDMARKS)
    kernel = np.exp(2 * points @ points[:landmarks].T - squares[:, None] - squares[:landmarks])
    factor = cholesky(kernel[:landmarks] + JITTER * np.eye(landmarks, dtype=np.float32), lower=True)
    features = solve_triangular(factor, kernel.T, lower=True).T
    return features - features.mean(axis=0)
