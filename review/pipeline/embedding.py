"""Embed the live run's leading candidates. The first list is already up, and is ranked again when this ends."""

from extraction.learning.embeddings import embed_candidates
from extraction.messages import translatable
from review.live import EMBEDDINGS_FOLDER, load_live
from review.models.jobs import Job
from review.pipeline.requests import request_training
from review.pipeline.stored import new_name


def embed(job: Job) -> None:
    project = job.get_project()
    live = load_live(project)
    if live is None:
        return
    if live.embeddings is None:
        job.report(translatable("Refining the ranking with word meanings. You can review meanwhile."), 0.5)
        embeddings = embed_candidates(
            live.run, live.prepared, announce=lambda news: job.report(news.template, 0.2, **news.values)
        )
        if embeddings is None:
            return
        job.report(translatable("Saving"), 1)
        draft = live.record.run.folder / new_name("drafts")
        embeddings.save(draft)
        draft.rename(live.record.run.folder / EMBEDDINGS_FOLDER)
    request_training(project, force=True)
