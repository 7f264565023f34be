"""What holds for every request and response."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

View = Callable[[HttpRequest], HttpResponse]

# Nothing is loaded from, or sent to, another site. Plotly and htmx write inline styles; no script is inline.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

# NUL, which PostgreSQL refuses, and halves of surrogate pairs, which have no UTF-8.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def protective_headers(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def refuse_unstorable_text(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if any(map(UNSTORABLE.search, texts_of(request))):
            raise BadRequest("The request holds a character that can't be stored.")
        return get_response(request)

    return middleware


def texts_of(request: HttpRequest) -> Iterator[str]:
    yield request.path
    yield from request.COOKIES.values()
    for name, values in chain(request.GET.lists(), request.POST.lists()):
        yield from (name, *values)
    pending: list[object] = []
    if request.content_type != "multipart/form-data":
        try:
            pending.append(json.loads(request.body))
        except RecursionError as error:
            raise BadRequest("The request's JSON is nested too deeply.") from error
        except ValueError:
            return  # It need not be JSON.
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case list(items):
                pending += items
            case dict(mapping):
                pending += chain(mapping, mapping.values())


class LoginRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Callable, *arguments: Any) -> HttpResponseBase | None:
        """An open view doesn't have the user looked up, so the health check answers while the database is away."""
        if not getattr(view_func, "login_required", True):
            return None
        return super().process_view(request, view_func, *arguments)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable) -> HttpResponse:  # type: ignore[override]
        """A fragment's request moves the whole page to the login, instead of putting the form in the fragment."""
        if htmx := HtmxDetails(request):
            return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
        return super().handle_no_permission(request, view_func)
