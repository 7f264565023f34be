"""Read and tag documents in batches, a job each, so that any number of workers can share a corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.db import transaction

from extraction.languages import load_language
from extraction.messages import Message, translatable
from extraction.reading.document import Document as Text
from extraction.reading.files import Skipped, SourceFile
from extraction.reading.reader import read_files
from extraction.screening import other_language
from extraction.text.detection import detect_language
from extraction.text.tagging import tag_documents
from review.models.documents import Document
from review.models.jobs import Job
from review.models.projects import Project
from review.pipeline.stored import new_name

BATCHES = "batches"
WANTED_BATCHES = 16
FEWEST_BYTES = 200_000
MOST_BYTES = 4_000_000
MOST_DOCUMENTS = 500
LARGEST_DOCUMENTS, SAMPLED_DOCUMENTS = 4, 12
OUTCOME = ["state", "reason", "digest", "batch", "words", "title", "author", "year"]


def plan_batches(job: Job, waiting: Sequence[Document]) -> list[list[int]]:
    """The ids of the documents for each job. Those of a batch that killed its worker go one by one."""
    lethal = [child.arguments["documents"] for child in job.children.all() if child.was_given_up]
    suspects = {document_id for batch in lethal for document_id in batch}
    sizes = {document.pk: _size(document) for document in waiting if document.pk not in suspects}
    remaining = sum(sizes.values())
    usual_bytes = min(remaining / WANTED_BATCHES, MOST_BYTES)
    batches: list[list[int]] = []
    room = 0.0
    for document_id, size in sizes.items():
        if room <= 0 or len(batches[-1]) == MOST_DOCUMENTS:
            batches.append([])
            # The last batches are smaller, so that the workers finish together.
            room = max(min(usual_bytes, remaining / 3), usual_bytes / 6, FEWEST_BYTES)
        batches[-1].append(document_id)
        room -= size
        remaining -= size
    return batches + [[document.pk] for document in waiting if document.pk in suspects]


def _size(document: Document) -> int:
    return document.source_path.stat().st_size if document.source_path.is_file() else 0


def give_up_on_lethal_files(job: Job, project: Project) -> None:
    reason = Message("Reading it stopped the worker several times. It may be damaged, or need too much memory.")
    for child in job.children.all():
        if child.was_given_up and len(child.arguments["documents"]) == 1:
            waiting = project.documents.filter(pk=child.arguments["documents"][0], state=Document.State.WAITING)
            waiting.update(state=Document.State.SKIPPED, reason=reason.to_json())


def suggest_language(waiting: Sequence[Document]) -> str | None:
    """The language of most of the text. The largest files speak for themselves, and a sample for all the others."""
    by_size = sorted(waiting, key=_size, reverse=True)
    largest, others = by_size[:LARGEST_DOCUMENTS], by_size[LARGEST_DOCUMENTS:]
    step = max(1, len(others) // SAMPLED_DOCUMENTS)
    lengths: Counter[str] = Counter()
    for document, text in _read([*largest, *others[step // 2 :: step]], None):
        if isinstance(text, Text) and (language := detect_language(text.text)):
            lengths[language] += len(text.text) * (1 if document in largest else step)
    return max(lengths, key=lengths.__getitem__, default=None)


def tag(job: Job) -> None:
    project = job.get_project()
    documents = list(project.documents.filter(pk__in=job.arguments["documents"], state=Document.State.WAITING))
    texts: dict[str, Text] = {}
    batch = new_name(BATCHES)
    for done, (document, text) in enumerate(_read(documents, project.language)):
        job.report(translatable("Reading"), done / len(documents) / 2)
        if isinstance(text, Skipped):
            document.skip(text.reason)
        elif not document.any_language and (reason := other_language(text, project.language)):
            document.skip(reason, Document.State.FOREIGN)
        else:
            document.take(text, batch)
            texts.setdefault(text.digest, text)
    if texts:
        job.report(translatable("Tagging"), 0.5)
        corpus = tag_documents(list(texts.values()), load_language(project.language))
        corpus.save(project.folder / batch)
        words = dict(corpus.documents.select("digest", "word_count").iter_rows())
        for document in documents:
            document.words = words.get(document.digest, 0)
    with transaction.atomic():
        job.report(translatable("Saving"), 1)
        _save_outcomes(project, documents)


def _save_outcomes(project: Project, documents: list[Document]) -> None:
    """An upsert, as `bulk_update` takes seconds to build its query; so first hold those that have not been deleted."""
    if not Project.objects.filter(pk=project.pk, language=project.language).exists():
        return
    held = Document.objects.select_for_update().filter(pk__in=[document.pk for document in documents])
    remaining = set(held.values_list("pk", flat=True))
    Document.objects.bulk_create(
        [document for document in documents if document.pk in remaining],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=OUTCOME,
    )


def _read(documents: Sequence[Document], language: str | None) -> Iterator[tuple[Document, Text | Skipped]]:
    return zip(documents, read_files(map(_source, documents), language), strict=True)


def _source(document: Document) -> SourceFile | Skipped:
    try:
        return SourceFile(document.name, document.source_path.read_bytes())
    except FileNotFoundError:
        return Skipped(document.name, Message("The file is no longer in the storage folder. Upload it again."))
