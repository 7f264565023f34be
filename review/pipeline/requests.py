"""Ask the workers for what a change has made necessary. Cheap enough to call on every decision."""

from extraction.learning.policy import refit_due
from review.jobs.submission import submit
from review.models.decisions import Decision
from review.models.jobs import Job
from review.models.projects import Project


def request_extraction(project: Project) -> Job:
    return submit("extract", project)


def request_training(project: Project, force: bool = False) -> Job | None:
    """Unless forced, only when it is due. The job asks again, as the one before it may have done the work."""
    if force:
        return submit("train", project)
    return submit("train", project, if_due=True) if is_training_due(project) else None


def is_training_due(project: Project) -> bool:
    """Whether the policy finds enough decisions that the live ranking has not seen."""
    ranking = project.ranking
    if ranking is None:
        return False
    unseen = Decision.objects.filter(project=project, pk__gt=ranking.last_decision).count()
    return refit_due(ranking.labels, ranking.labels + unseen)
