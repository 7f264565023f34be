"""Cross-validate rankings after they have gone live, so that the queue never waits for it."""

import math

from extraction.evaluation.confusion import Confusion
from extraction.evaluation.curves import auc
from extraction.evaluation.validation import stratified_folds
from extraction.learning.classifiers.ranking import held_out_with
from extraction.learning.ranker import held_out_scores
from extraction.messages import translatable
from review.live import Live, load_live
from review.models.jobs import Job
from review.models.runs import Ranking
from review.pipeline.stored import load_labels, save_held_out

FOLDS = 5
# When models come faster than they can be evaluated, the newest go first and some go without.
EVALUATED_AT_ONCE = 3


def can_be_evaluated(ranking: Ranking) -> bool:
    return min(ranking.terms, ranking.non_terms) >= FOLDS


def evaluate(job: Job) -> None:
    live = load_live(job.get_project())
    if live is None:
        return
    for ranking in live.record.run.rankings.all()[:EVALUATED_AT_ONCE]:
        if ranking.auc is None and can_be_evaluated(ranking):
            job.report(translatable("Cross-validating"), 0)
            try:
                _cross_validate(live, ranking)
            except FileNotFoundError:
                return  # Pruned meanwhile, and its successor has a job of its own.


def _cross_validate(live: Live, ranking: Ranking) -> None:
    labels = load_labels(ranking)
    folds = stratified_folds(labels.is_term, seed=0, count=FOLDS)
    if ranking.classifier:
        scores = held_out_with(ranking.classifier, live.run, labels, folds)
    else:
        embeddings = live.embeddings if ranking.embedded else None
        scores = held_out_scores(live.prepared, labels, embeddings, folds)
    save_held_out(ranking, scores)
    rates = Confusion.of(labels.is_term, scores >= ranking.threshold).rates()
    figures = {name: None if math.isnan(rates[name]) else rates[name] for name in ("accuracy", "precision", "recall")}
    Ranking.objects.filter(pk=ranking.pk).update(auc=auc(labels.is_term, scores), **figures)
