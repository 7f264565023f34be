"""A project's tag patterns."""

from django.db import transaction

from extraction.candidates.patterns import compile_patterns, default_patterns
from extraction.candidates.preview import Preview, preview
from extraction.languages import load_language
from review.live import load_live
from review.models.projects import Project
from review.pipeline.requests import request_extraction


def patterns_of(project: Project) -> str:
    return project.patterns or default_patterns(load_language(project.language))


def preview_patterns(project: Project, draft: str) -> Preview | None:
    """None while the project has no corpus in its language. Raises InputError where the draft has a mistake."""
    compile_patterns(draft, load_language(project.language))
    live = load_live(project)
    if live is None or live.run.corpus.language.code != project.language:
        return None
    return preview(live.run, draft, patterns_of(project))


def save_patterns(project: Project, draft: str) -> bool:
    """Whether they changed. The language's own are stored as nothing, so that the project follows their updates."""
    preview_patterns(project, draft)
    lines = draft.strip().splitlines()
    is_default = lines == default_patterns(load_language(project.language)).strip().splitlines()
    patterns = "" if is_default else "\n".join(lines)
    if patterns == project.patterns:
        return False
    with transaction.atomic():
        project.patterns = patterns
        project.save(update_fields=["patterns"])
        request_extraction(project)
    return True
