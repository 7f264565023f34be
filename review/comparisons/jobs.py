"""A comparison on the workers: one job fixes the labels, shares out the trials and sums them up."""

import numpy as np
from django.db import transaction
from django.utils import timezone

from extraction.evaluation import comparison as engine
from extraction.evaluation.validation import REPEATS
from extraction.learning.classifiers.ranking import manageable
from extraction.learning.classifiers.table import CLASSIFIERS
from extraction.learning.labels import Labels
from extraction.messages import InputError, Message, translatable
from review.comparisons.service import current_labels, require_enough
from review.live import Live, load_live
from review.models.comparisons import Comparison, Trial
from review.models.jobs import Job

MOST_SUSPECTS = 100
RESUBSTITUTION = 0


def compare(job: Job) -> None:
    if job.parent_id:
        _run_trial(job, **job.arguments)
    elif children := list(job.children.all()):
        _sum_up(job, children)
    else:
        _share_out(job)


def _share_out(job: Job) -> None:
    project = job.get_project()
    labels = current_labels(project)
    require_enough(labels)
    labels = labels.select(manageable(labels.is_term))
    with transaction.atomic():
        job.report(translatable("Cross-validating"), 0)
        comparison = Comparison.objects.create(
            project=project,
            run_id=project.ranking.run_id if project.ranking else None,
            rows=labels.rows.tolist(),
            is_term=labels.is_term.tolist(),
        )
        job.fan_out("compare", [{"comparison_id": comparison.pk, "number": number} for number in range(REPEATS + 1)])


def _run_trial(job: Job, comparison_id: int, number: int) -> None:
    comparison, live, labels = _load(job, comparison_id)
    if number == RESUBSTITUTION:
        scores = engine.resubstitution(live.run, live.prepared, labels, live.embeddings)
    else:
        scores = {}
        for key, held_out in engine.cross_validation(live.run, live.prepared, labels, live.embeddings, seed=number):
            scores[key] = held_out
            job.report(translatable("Cross-validating"), len(scores) / (len(CLASSIFIERS) + 1))
    listed = {key: values.tolist() for key, values in scores.items()}
    Trial.objects.get_or_create(comparison=comparison, number=number, defaults={"scores": listed})


def _sum_up(job: Job, children: list[Job]) -> None:
    comparison, live, labels = _load(job, children[0].arguments["comparison_id"])
    if comparison.finished_at:
        return
    trials = [
        {key: np.array(values) for key, values in trial.scores.items()}
        for trial in comparison.trials.order_by("number")
    ]
    if len(trials) < len(children):
        stopped = Message("Part of the comparison was stopped before it ended.")
        raise InputError(next((Message.from_json(child.error) for child in children if child.error), stopped))
    resubstituted, *repeats = trials
    terms = live.run.table["term"].gather(labels.rows)
    comparison.results = engine.summarise(labels.is_term, resubstituted, repeats)
    comparison.statements = engine.readable_models(live.run, labels)
    comparison.suspects = [
        {"term": terms[label], "is_term": comparison.is_term[label], "share": share}
        for label, share in engine.contradicted(labels.is_term, resubstituted, repeats)[:MOST_SUSPECTS]
    ]
    comparison.finished_at = timezone.now()
    with transaction.atomic():
        job.report(translatable("Publishing the comparison"), 1)
        comparison.save()
        comparison.trials.all().delete()
        Comparison.objects.filter(project=comparison.project_id, pk__lt=comparison.pk).delete()


def _load(job: Job, comparison_id: int) -> tuple[Comparison, Live, Labels]:
    comparison = Comparison.objects.get(pk=comparison_id)
    live = load_live(job.get_project())
    if live is None or live.record.run_id != comparison.run_id:
        raise InputError(Message("The candidates were extracted again during the comparison. Start it again."))
    return comparison, live, Labels.of(comparison.rows, comparison.is_term)
