"""From a project's documents to a live run. The job is entered again each time its tagging jobs have ended."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.db import transaction

from extraction.building import Settings, build_run
from extraction.learning.preparation import prepare
from extraction.messages import InputError, Message, translatable
from extraction.run import CORPUS_FOLDER
from extraction.screening import duplicate_of
from extraction.text.corpus import Corpus, read_documents
from extraction.text.merging import merge_saved
from review.decisions.state import corrections
from review.jobs.submission import submit
from review.live import release_run
from review.models.documents import Document
from review.models.jobs import Job
from review.models.projects import Project
from review.models.runs import Run
from review.pipeline.requests import request_training
from review.pipeline.stored import LOST_FILE_ERRORS, new_name, remove_others
from review.pipeline.tagging import BATCHES, give_up_on_lethal_files, plan_batches, suggest_language
from review.pipeline.training import fit, request_evaluation
from review.pipeline.uploads import unpack_archives
from review.references.access import reference_of

RUNS = "runs"


def extract(job: Job) -> None:
    project = job.get_project()
    for child in job.children.filter(state=Job.State.FAILED):
        if not child.was_given_up:
            raise InputError(Message.from_json(child.error))
    give_up_on_lethal_files(job, project)
    unpack_archives(job, project)
    unread = project.documents.filter(state=Document.State.WAITING)
    if not unread.exists():
        _forget_lost_batches(project)
    if waiting := list(unread):
        job.report(translatable("Reading and tagging"), 0.05)
        if project.detects_language:
            project.settle_language(suggest_language(waiting))
        job.fan_out("tag", [{"documents": batch} for batch in plan_batches(job, waiting)])
        return
    try:
        job.report(translatable("Joining the documents"), 0.5)
        if batches := _batches_in_use(project):
            _build(job, project, batches)
        else:
            Project.objects.filter(pk=project.pk).update(ranking=None)
    finally:
        _prune(job)


def _forget_lost_batches(project: Project) -> None:
    """Tagged text can be made again, so a backup or an upgrade may leave it out."""
    read = project.documents.filter(state=Document.State.READ)
    for batch in read.order_by().values_list("batch", flat=True).distinct():
        try:
            Corpus.load(project.folder / batch)
        except LOST_FILE_ERRORS:
            read.filter(batch=batch).update(state=Document.State.WAITING)


def _batches_in_use(project: Project) -> list[Path]:
    """The tagged text of each distinct document. A batch that holds any other text is written again without it."""
    names: dict[str, str] = {}
    wanted: dict[str, set[str]] = defaultdict(set)
    read = project.documents.filter(state=Document.State.READ)
    for pk, name, digest, batch in read.values_list("pk", "name", "digest", "batch"):
        if digest in names:
            reason = duplicate_of(names[digest]).to_json()
            read.filter(pk=pk).update(state=Document.State.SKIPPED, reason=reason, batch="", words=0)
        else:
            names[digest] = name
            wanted[batch].add(digest)
    batches = []
    for batch, digests in wanted.items():
        folder = project.folder / batch
        if len(digests) < len(documents := read_documents(folder)):
            kept = Corpus.load(folder).select(documents["digest"].is_in(digests).arg_true().to_numpy())
            kept.save(folder := project.folder / (trimmed := new_name(BATCHES)))
            read.filter(batch=batch).update(batch=trimmed)
        batches.append(folder)
    return batches


def _build(job: Job, project: Project, batches: list[Path]) -> None:
    release_run(project)
    record = Run(project=project, path=new_name(RUNS))
    corpus = merge_saved(batches, record.folder / CORPUS_FOLDER)
    job.report(translatable("Counting candidates"), 0.55)
    run = build_run(corpus, run_settings(project), lambda stage, share: job.report(stage, 0.55 + 0.3 * share))
    job.report(translatable("Ranking"), 0.85)
    record.documents, record.words, record.candidates = len(corpus.documents), corpus.word_count, len(run)
    with ThreadPoolExecutor(1) as beside:
        saving_run = beside.submit(run.save, record.folder)
        prepared = prepare(run)
        saving_run.result()
        saving_prepared = beside.submit(prepared.save, record.folder)
        project = job.get_project()
        ranking = fit(project, record, run, prepared, None)
        saving_prepared.result()
    with transaction.atomic():
        job.report(translatable("Publishing the candidates"), 1)
        record.save()
        ranking.save()
        project.ranking = ranking
        project.save(update_fields=["ranking"])
        request_evaluation(project, ranking)
        request_training(project)
        submit("embed", project)


def run_settings(project: Project) -> Settings:
    keep, groups = corrections(project)
    return Settings(
        patterns=project.patterns or None,
        min_count=project.min_count,
        reference=reference_of(project),
        keep=keep,
        groups=groups,
    )


def _prune(job: Job) -> None:
    """Remove what neither a document nor the live ranking uses, the text of deleted documents with it."""
    project = job.get_project()
    if project.jobs.active().filter(kind=job.kind, started__isnull=False).exclude(token=job.token).exists():
        return  # This one was withdrawn, and the files that its successor has yet to publish would look unused.
    batches = project.documents.order_by().values_list("batch", flat=True).distinct()
    remove_others(project.folder / BATCHES, {project.folder / batch for batch in batches})
    remove_others(project.folder / RUNS, [project.ranking.run.folder] if project.ranking else [])
