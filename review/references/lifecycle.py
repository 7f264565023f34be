"""Making, sharing, choosing and deleting reference corpora."""

import shutil
from collections.abc import Iterable
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from extraction.messages import InputError, Message
from extraction.reading.files import SYSTEM_LITTER, tidy_name
from review.access import visible_projects
from review.jobs.submission import submit
from review.models.projects import Project
from review.models.references import ReferenceCorpus
from review.pipeline.requests import request_extraction


def create_reference(user: User, name: str, language: str, files: Iterable[tuple[str, IO[bytes]]]) -> ReferenceCorpus:
    """Store the named files, all or none, and start the job that reads them."""
    named = [(tidy_name(path), file) for path, file in files if not SYSTEM_LITTER.search(tidy_name(path))]
    if not named:
        raise InputError(Message("Choose documents, a folder, a ZIP or a frequency list to upload."))
    named.sort(key=lambda pair: pair[0].split("/"))
    record = ReferenceCorpus(name=name, language=language, owner=user, file_names=[path for path, _ in named])
    try:
        record.sources_folder.mkdir(parents=True)
        for number, (_, file) in enumerate(named):
            with (record.sources_folder / str(number)).open("wb") as target:
                shutil.copyfileobj(file, target)
        with transaction.atomic():
            record.job = submit("reference", None, key=record.key.hex)
            record.save()
    except BaseException:
        shutil.rmtree(record.folder, ignore_errors=True)
        raise
    return record


@transaction.atomic
def choose_reference(project: Project, record: ReferenceCorpus | None) -> None:
    """None chooses the built-in frequencies."""
    if project.reference_id != (record.pk if record else None):
        project.reference = record
        project.save(update_fields=["reference"])
        request_extraction(project)


@transaction.atomic
def share_reference(record: ReferenceCorpus, shared: bool) -> None:
    """Made private again, it is withdrawn from the projects that its owner doesn't own."""
    record.shared = shared
    record.save(update_fields=["shared"])
    if not shared:
        seen = visible_projects(record.owner) if record.owner else Project.objects.none()
        for project in record.projects.exclude(pk__in=[each.pk for each in seen if each.can_manage]):
            choose_reference(project, None)


def delete_reference(record: ReferenceCorpus) -> None:
    """The projects that used it go back to the built-in frequencies."""
    with transaction.atomic():
        for project in record.projects.all():
            choose_reference(project, None)
        if record.job:
            record.job.delete()
        record.delete()
    shutil.rmtree(record.folder, ignore_errors=True)
