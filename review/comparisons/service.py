"""Comparing classifiers on a project's labels, and acting on the result."""

from typing import Any

from django.db import transaction

from extraction.learning.classifiers.table import CLASSIFIERS, DEFAULT_RANKER
from extraction.learning.labels import Labels
from extraction.messages import InputError, Message
from review.charts.evidence import FEWEST_OF_A_CLASS, shortfall
from review.decisions.state import review_state
from review.jobs.submission import submit
from review.live import load_live
from review.models.comparisons import Comparison, Promotion
from review.models.decisions import Status
from review.models.jobs import Job
from review.models.projects import Project
from review.pipeline.requests import request_training


def current_labels(project: Project) -> Labels:
    live = load_live(project)
    return review_state(project, live).labels if live else Labels.of()


def require_enough(labels: Labels) -> None:
    if any(shortfall(labels)):
        raise InputError(
            Message(
                "A classifier needs %(count)d accepted and %(count)d rejected candidates. "
                "There are %(terms)d and %(non_terms)d.",
                count=FEWEST_OF_A_CLASS,
                terms=labels.terms,
                non_terms=labels.non_terms,
            )
        )


def start_comparison(project: Project) -> Job:
    require_enough(current_labels(project))
    return running_comparison(project) or submit("compare", project)


def running_comparison(project: Project) -> Job | None:
    return Job.objects.active().filter(project=project, kind="compare", parent=None).first()


def latest_comparison(project: Project) -> Comparison | None:
    finished = Comparison.objects.filter(project=project, finished_at__isnull=False)
    return finished.defer("rows", "is_term").order_by("pk").last()


def promote(project: Project, key: str) -> None:
    """Let a classifier, or the default ranker, rank the project. A threshold set for the old model goes with it."""
    if key != DEFAULT_RANKER:
        if key not in CLASSIFIERS:
            names = ", ".join([*CLASSIFIERS, DEFAULT_RANKER])
            raise InputError(Message("There is no such classifier. Choose from: %(names)s.", names=names))
        require_enough(current_labels(project))
    classifier = key if key in CLASSIFIERS else ""
    with transaction.atomic():
        stored = Project.objects.select_for_update().get(pk=project.pk)
        if stored.classifier != classifier:
            Promotion.objects.create(
                project=project, previous_classifier=stored.classifier, previous_threshold=stored.threshold
            )
            _switch(project, classifier, None)


def rollback_target(project: Project) -> Promotion | None:
    """A restored project can have a classifier and no history: it goes back to the default ranker."""
    latest = Promotion.objects.filter(project=project).order_by("pk").last()
    return latest or (Promotion(project=project) if project.classifier else None)


def roll_back(project: Project) -> None:
    """Undo the last promotion. The earlier model is fitted again, on today's labels."""
    with transaction.atomic():
        promotion = rollback_target(Project.objects.select_for_update().get(pk=project.pk))
        if promotion is None:
            raise InputError(Message("No classifier has been promoted, so there is nothing to roll back."))
        _switch(project, promotion.previous_classifier, promotion.previous_threshold)
        Promotion.objects.filter(pk=promotion.pk).delete()


def labels_to_check(project: Project, comparison: Comparison | None) -> list[dict[str, Any]]:
    """The labels that the models contradict most, less those that have been changed since."""
    live = load_live(project)
    if live is None or comparison is None:
        return []
    state = review_state(project, live)
    rows = live.run.rows_of_forms([suspect["term"] for suspect in comparison.suspects])
    return [
        suspect
        for suspect, row in zip(comparison.suspects, rows, strict=True)
        if row >= 0 and state.status_of(row) == (Status.ACCEPTED if suspect["is_term"] else Status.REJECTED)
    ]


def _switch(project: Project, classifier: str, threshold: float | None) -> None:
    project.classifier, project.threshold = classifier, threshold
    project.save(update_fields=["classifier", "threshold"])
    request_training(project, force=True)
