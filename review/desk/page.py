"""The desk's page, and what its scripts are told at the start."""

from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from extraction.candidates.forms import fold
from extraction.languages import available_languages
from review.access import Request, get_project
from review.decisions.recording import LONGEST_NOTE
from review.decisions.standing import STATUS_AFTER
from review.decisions.state import ReviewState, review_state
from review.desk.candidates import key_for
from review.desk.following import progress, seen
from review.desk.keys import GROUPS
from review.desk.lists import GivenList, forms_done, given_list
from review.exchange.language_tags import language_choices
from review.live import Live, load_live
from review.models.decisions import LONGEST_TERM, Origin, Status
from review.models.projects import Project
from review.team.dealing import HAND_SIZE
from review.termbase.listing import languages_of, usual_other_language

ENDPOINTS = ("save", "queue", "pulse", "cards", "lines", "document", "search", "measures", "history", "entry")


@require_GET
@never_cache
def index(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    live = load_live(project)
    if live is None:
        return render(request, "candidates/empty.html", {"project": project})
    state = review_state(project, live)
    given = given_list(request, project)
    groups = [group for group in GROUPS if project.can_review or not group.writes]
    config: dict[str, Any] = _config(request, project, live, state) | {
        "list": given and _offers(request, project, live, given),
        "keys": {key: [each.command, each.value] for group in groups for each in group.shortcuts for key in each.keys},
    }
    languages = languages_of(project)
    context = {
        "project": project,
        "config": config,
        "given": given,
        "progress": progress(project, live, state),
        "work": config["seen"]["work"],
        "shortcut_groups": groups,
        "languages": language_choices([*languages, *available_languages()], get_language()),
        "usual_language": usual_other_language(*languages),
        "longest_note": LONGEST_NOTE,
        "longest_term": LONGEST_TERM,
    }
    return render(request, "desk/index.html", context)


def _config(request: Request, project: Project, live: Live, state: ReviewState) -> dict[str, Any]:
    text = request.GET.get("term", "").replace("\0", "").strip()
    return {
        "urls": {name: reverse(f"desk:{name}", args=[project.pk]) for name in ENDPOINTS}
        | {"suggestions": reverse("termbase:suggestions", args=[project.pk])},
        "csrfToken": get_token(request),
        "user": request.user.pk,
        # Another data folder served at the same address has the same ids, and must not get these decisions.
        "storage": f"termsite:{project.pk}:{project.created_at.timestamp():.3f}:{request.user.pk}",
        "canReview": project.can_review,
        "canCurate": project.can_curate,
        "handSize": HAND_SIZE,
        "seen": seen(project, live, state),
        "opening": text and key_for(project, live.run, state, text),
        "statuses": dict(Status.choices),
        "origins": dict(Origin.choices),
        "statusAfter": STATUS_AFTER,
    }


def _offers(request: Request, project: Project, live: Live, given: GivenList) -> list[dict[str, Any]]:
    done = forms_done(request, project, given)
    texts = dict.fromkeys(text for text in given["texts"] if fold(text) and fold(text) not in done)
    return [{"key": text, "ranking": live.record.pk, "drawn": given["drawn"]} for text in texts]
