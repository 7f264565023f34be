from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from extraction.candidates.patterns import default_patterns
from extraction.candidates.preview import tag_examples
from extraction.languages import load_language
from extraction.messages import InputError
from review.access import Request, get_project
from review.live import load_live
from review.models.projects import Project, Role
from review.patterns.editing import patterns_of, preview_patterns, save_patterns


def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    language = load_language(project.language)
    draft = default_patterns(language) if "default" in request.GET else patterns_of(project)
    if request.method == "POST":
        draft = _draft(request)
        try:
            changed = save_patterns(project, draft)
        except InputError:
            messages.error(request, _("The patterns have a mistake, so they are not saved."))
        else:
            saved = _("The patterns are saved, and the candidates are being extracted again. Every decision stays.")
            messages.success(request, saved if changed else _("The patterns have not changed."))
            return redirect("patterns:index", project.pk)
    live = load_live(project)
    tags = (
        tag_examples(live.run)
        if live
        else zip(language.tags, language.word_classes, [[]] * len(language.tags), strict=True)
    )
    return render(request, "patterns/index.html", _outcome(project, draft) | {"draft": draft, "tags": tags})


@require_POST
def preview(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    return render(request, "patterns/preview.html", _outcome(project, _draft(request)))


def _draft(request: Request) -> str:
    return request.POST.get("patterns", "").replace("\0", "")


def _outcome(project: Project, draft: str) -> dict[str, Any]:
    try:
        return {"project": project, "preview": preview_patterns(project, draft)}
    except InputError as error:
        return {"project": project, "mistake": error.message.render(_)}
