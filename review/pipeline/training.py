"""Fit a ranking on the project's decisions, and make it the live one."""

from django.db import transaction

from extraction.learning.classifiers.ranking import can_fit, rank_with
from extraction.learning.embeddings import Embeddings
from extraction.learning.preparation import Prepared
from extraction.learning.ranker import rank
from extraction.messages import translatable
from extraction.run import Run
from review.decisions.state import state_of_run
from review.jobs.submission import submit
from review.live import load_live
from review.models import runs
from review.models.jobs import Job
from review.models.projects import Project
from review.pipeline.evaluation import can_be_evaluated
from review.pipeline.requests import is_training_due
from review.pipeline.stored import new_name, remove_others, save_scores

# Older rankings keep their records, and lose their files.
KEPT_RANKINGS = 20


def train(job: Job) -> None:
    project = job.get_project()
    live = load_live(project)
    if live is None or (job.arguments.get("if_due") and not is_training_due(project)):
        return
    try:
        ranking = fit(project, live.record.run, live.run, live.prepared, live.embeddings)
    except FileNotFoundError:
        if Project.objects.filter(pk=project.pk, ranking=live.record).exists():
            raise
        return
    with transaction.atomic():
        job.report(translatable("Publishing the ranking"), 1)
        ranking.save()
        # An extraction that ended meanwhile has the last word: these scores are for its predecessor's rows.
        if not Project.objects.filter(pk=project.pk, ranking=live.record).update(ranking=ranking):
            transaction.set_rollback(True)
            return
        request_evaluation(project, ranking)
    recent = ranking.run.rankings.all()[:KEPT_RANKINGS]
    remove_others(ranking.folder.parent, {kept.folder for kept in recent})


def fit(
    project: Project, record: runs.Run, run: Run, prepared: Prepared, embeddings: Embeddings | None
) -> runs.Ranking:
    """The ranking's files are written; its record is not yet saved."""
    state = state_of_run(project, run)
    labels = state.labels
    classifier = project.classifier if can_fit(labels) else ""
    fitted = rank_with(classifier, run, labels) if classifier else rank(prepared, labels, embeddings)
    ranking = runs.Ranking(
        run=record,
        path=new_name("rankings"),
        ranker=fitted.ranker.to_json(),
        classifier=classifier,
        embedded=embeddings is not None and not classifier,
        threshold=fitted.threshold,
        terms=labels.terms,
        non_terms=labels.non_terms,
        last_decision=state.last_decision,
    )
    save_scores(ranking, fitted.scores, labels)
    return ranking


def request_evaluation(project: Project, ranking: runs.Ranking) -> None:
    if can_be_evaluated(ranking):
        submit("evaluate", project)
