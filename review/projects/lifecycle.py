"""Making, changing and deleting projects."""

import shutil
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import get_language

from extraction.languages import available_languages, load_language
from extraction.messages import InputError, Message
from review.decisions.state import review_state
from review.live import load_live
from review.models.jobs import Job
from review.models.projects import Membership, Project, Role
from review.models.termbase import Termbase
from review.pipeline.requests import request_extraction, request_training
from review.pipeline.uploads import read_again


@transaction.atomic
def create_project(user: User, name: str, language: str = "") -> Project:
    """Without a language, the first documents settle it."""
    interface_language = get_language() if get_language() in available_languages() else "en"
    project = Project.objects.create(
        name=name,
        language=load_language(language or interface_language).code,
        detects_language=not language,
        termbase=Termbase.objects.create(name=name),
    )
    Membership.objects.create(project=project, user=user, role=Role.OWNER)
    project.role = Role.OWNER
    return project


@transaction.atomic
def save_settings(project: Project, changed: Collection[str]) -> None:
    """Store the fields that changed, and start again whatever rests on them."""
    fields = list(changed)
    if "language" in changed:
        # Patterns, a reference corpus and the tags of the documents all belong to the former language.
        project.detects_language, project.patterns, project.reference = False, "", None
        fields += ["detects_language", "patterns", "reference"]
    project.save(update_fields=fields)
    if "language" in changed:
        read_again(project, project.documents.all())
    elif "min_count" in changed:
        request_extraction(project)


def retrain(project: Project) -> Job | None:
    """A retraining that somebody asked for, refused in plain words where it could not be judged."""
    live = load_live(project)
    if live is None:
        raise InputError(Message("There is nothing to rank yet. Upload documents first."))
    labels = review_state(project, live).labels
    if not (labels.terms and labels.non_terms):
        raise InputError(
            Message(
                "Retraining needs both accepted and rejected candidates; so far there are %(terms)s accepted and "
                "%(non_terms)s rejected. Review goes on with the current ranking.",
                terms=labels.terms,
                non_terms=labels.non_terms,
            )
        )
    return request_training(project, force=True)


def delete_project(project: Project) -> None:
    """Its termbase goes too, unless another project uses it."""
    folder = project.folder
    with transaction.atomic():
        # Waits for a job that is publishing its result, and fences off the rest.
        project.jobs.update(state=Job.State.CANCELLED)
        project.delete()
        Termbase.objects.filter(pk=project.termbase_id, projects=None).delete()
    shutil.rmtree(folder, ignore_errors=True)
