"""Run a claimed job's handler and record how it ended."""

import logging
import shutil
import time

from django.db import InterfaceError, OperationalError
from django.utils.module_loading import import_string

from extraction.messages import InputError, Message
from review.jobs.disk import DISK_FULL, is_disk_full
from review.jobs.kinds import KINDS
from review.models.documents import Document
from review.models.jobs import Job, JobWithdrawn
from review.models.projects import Project, project_folder

logger = logging.getLogger(__name__)


def check_data_folder(job: Job) -> None:
    """A worker that was given the wrong folder must not take the project's files for lost."""
    has_files = Document.objects.filter(project=job.project_id).exclude(source="")
    if job.project_id and not project_folder(job.project_id).is_dir() and has_files.exists():
        raise InputError(
            Message("A worker can’t see the project’s files. Each needs the web server’s data folder (--data-dir).")
        )


def run(job: Job) -> None:
    """An error that is not the user's is raised again, for the log."""
    began = time.monotonic()
    try:
        check_data_folder(job)
        import_string(KINDS[job.kind].handler)(job)
    except JobWithdrawn:
        logger.info("Job %s was withdrawn", job)
    except InputError as error:
        logger.info("Job %s refused its input", job)
        job.fail(error.message)
    except Exception as error:
        if is_disk_full(error):
            job.fail(DISK_FULL)
        elif not isinstance(error, OperationalError | InterfaceError):  # Those jobs are queued again by the sweeper.
            job.fail(Message("Termsite met an error (%(name)s). The log has the details.", name=type(error).__name__))
        raise
    else:
        job.finish()
        logger.info("Job %s ran for %.2f s", job, time.monotonic() - began)
    finally:
        Job.objects.resume_parents()
        if job.project_id and not Project.objects.filter(pk=job.project_id).exists():
            # It was deleted meanwhile, and the job may have written some of its text back.
            shutil.rmtree(project_folder(job.project_id), ignore_errors=True)
