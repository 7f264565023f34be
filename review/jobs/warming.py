"""Load the libraries, models and compiled code when a worker starts, so that the first upload doesn't wait for them."""

import logging
from itertools import product

from django.utils.module_loading import import_string

from review.jobs.kinds import KINDS, SLOW
from review.models.jobs import Job
from review.models.projects import Project

SAMPLE = "The wind turbine drives a gear box. A gear box of steel lasts for years, and wind turbines turn slowly. " * 4
# In no language, so that the common words of all are loaded.
GIBBERISH = " ".join(map("".join, product("bdgk", repeat=3)))

logger = logging.getLogger(__name__)


def warm_up(queue: str) -> None:
    try:
        # Before there are threads: two that import one package at once can meet it half loaded.
        for kind in KINDS.values():
            if kind.queue == queue:
                import_string(kind.handler)
        if queue == SLOW and not Job.objects.on_queue(queue).startable().exists():
            rehearse_extraction(Project.objects.values_list("language", flat=True).first() or "en")
    except Exception:
        logger.exception("Warming up failed, so the first jobs will be slower")


def rehearse_extraction(language: str) -> None:
    from extraction.building import build_run
    from extraction.languages import load_language
    from extraction.learning.preparation import prepare
    from extraction.reading.document import Document
    from extraction.reading.files import SourceFile
    from extraction.reading.reader import read_files
    from extraction.text.detection import detect_language
    from extraction.text.merging import merge_corpora
    from extraction.text.tagging import tag_documents

    detect_language(GIBBERISH)
    read = read_files([SourceFile("sample.txt", SAMPLE.encode())], language)
    documents = [document for document in read if isinstance(document, Document)]
    prepare(build_run(merge_corpora([tag_documents(documents, load_language(language))])))
