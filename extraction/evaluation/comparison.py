"""Porta's comparison of classifiers, with the default ranker as one more contender.

It is made of independent trials, which can run anywhere: resubstitution, and each repeat of the cross-validation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from extraction.evaluation.confusion import Confusion
from extraction.evaluation.curves import auc
from extraction.evaluation.validation import stratified_folds
from extraction.learning.classifiers.attributes import ATTRIBUTE_LABELS, labelled_examples
from extraction.learning.classifiers.examples import Statement
from extraction.learning.classifiers.ranking import THRESHOLD, held_out_with
from extraction.learning.classifiers.table import CLASSIFIERS, DEFAULT_RANKER
from extraction.learning.embeddings import Embeddings
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared
from extraction.learning.ranker import held_out_scores, rank

if TYPE_CHECKING:
    from extraction.run import Run

Trial = dict[str, np.ndarray]
TOLERANCE = 1e-6


def resubstitution(run: "Run", prepared: Prepared, labels: Labels, embeddings: Embeddings | None) -> Trial:
    """Each contender's scores for the very labels that it learnt from."""
    examples = labelled_examples(run.table, labels)
    scores = {key: each.fit(examples).probabilities(examples.values)[:, 1] for key, each in CLASSIFIERS.items()}
    return {**scores, DEFAULT_RANKER: rank(prepared, labels, embeddings).scores[labels.rows]}


def cross_validation(
    run: "Run", prepared: Prepared, labels: Labels, embeddings: Embeddings | None, seed: int
) -> Iterator[tuple[str, np.ndarray]]:
    """Each contender's held-out scores, all on the same folds."""
    folds = stratified_folds(labels.is_term, seed)
    for key in CLASSIFIERS:
        yield key, held_out_with(key, run, labels, folds)
    yield DEFAULT_RANKER, held_out_scores(prepared, labels, embeddings, folds)


def summarise(is_term: np.ndarray, resubstituted: Trial, repeats: Sequence[Trial]) -> list[dict[str, Any]]:
    """A JSON row a contender. `spread` is the standard deviation of accuracy between repeats."""
    results = []
    for key in (*CLASSIFIERS, DEFAULT_RANKER):
        held_out = np.array([trial[key] for trial in repeats])
        called = held_out >= THRESHOLD
        results.append(
            {
                "key": key,
                "resubstitution": asdict(Confusion.of(is_term, resubstituted[key] >= THRESHOLD)),
                "cross_validation": asdict(Confusion.of(is_term, called)),
                "spread": float((called == is_term).mean(axis=1).std(ddof=1)),
                "auc": float(np.mean([auc(is_term, scores) for scores in held_out])),
            }
        )
    return results


def contradicted(is_term: np.ndarray, resubstituted: Trial, repeats: Sequence[Trial]) -> list[tuple[int, float]]:
    """The labels that most calls go against, worst first, each with that share of the calls.

    A call goes against a label that scores nearer to the other class's mean than to its own class's. At a fixed
    threshold, models that lean to the commoner class would hardly ever doubt a label of that class.
    Resubstitution counts as much as all the repeats: a model that disagrees with a label it was taught is telling.
    """
    scores = np.array([list(trial.values()) for trial in (resubstituted, *repeats)])
    midway = (scores[..., is_term].mean(axis=-1) + scores[..., ~is_term].mean(axis=-1)) / 2
    against = np.where(is_term, -1, 1) * (scores - midway[..., None])
    wrong = (against > TOLERANCE).mean(axis=1)
    share = (wrong[0] + wrong[1:].mean(axis=0)) / 2
    worst_first = np.lexsort((-against.mean(axis=(0, 1)), -share))
    return [(int(label), float(share[label])) for label in worst_first if share[label] > 0.5]


def readable_models(run: "Run", labels: Labels) -> dict[str, list[dict[str, Any]]]:
    """The tree and the rules, fitted on all the labels."""
    examples = labelled_examples(run.table, labels)
    statements = {key: classifier.fit(examples).statements() for key, classifier in CLASSIFIERS.items()}
    return {key: list(map(_as_json, found)) for key, found in statements.items() if found}


def _as_json(statement: Statement) -> dict[str, Any]:
    conditions = [each._replace(attribute=ATTRIBUTE_LABELS[each.attribute])._asdict() for each in statement.conditions]
    return statement._asdict() | {"conditions": conditions}
