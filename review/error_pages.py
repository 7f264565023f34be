"""Pages that say why a request failed, and what to do."""

import sys
from typing import Any

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from review.jobs.disk import DISK_FULL, is_disk_full


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": advice}, status=status)
    # The user's menu needs the database and a sound request, so only the commonest refusals show it.
    with_menu = status in (403, 404)
    page = render_to_string("error.html", {"heading": heading, "advice": advice}, request if with_menu else None)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = _("Termsite is not set up for this address. Its admin has to set TERMSITE_URL to it.")
    elif isinstance(exception, TooManyFilesSent):
        advice = _("That is too many files for one upload. Send them as a ZIP, or in several parts.")
    elif isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        advice = _("That is too much for one request. Send it in several parts.")
    else:
        advice = _("It holds a value or a character that Termsite can’t take. Go back, check it and try again.")
    return error_page(request, 400, _("The request can’t be used"), advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("You may not do that"), str(exception) or _("Ask an admin for access."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "The address may be mistyped, the thing may have been deleted, or your account may have no access to it."
    )
    return error_page(request, 404, _("There is no such page"), advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Go back, reload the page and try again. Termsite needs cookies to be allowed.")
    return error_page(request, 403, _("The page had expired"), advice)


def spent_link(request: HttpRequest) -> HttpResponse:
    advice = _("It has been used, or has expired. Log in if you have an account, or ask for a new link.")
    return error_page(request, 404, _("This link no longer works"), advice)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    advice = _("Wait 15 minutes and try again, or ask an admin for a reset link.")
    return error_page(request, 429, _("Too many failed logins"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if error and is_disk_full(error):
        return error_page(request, 507, _("That could not be saved"), DISK_FULL.render(_))
    if isinstance(error, OperationalError | InterfaceError):
        return error_page(request, 503, _("The database is not answering"), _("Try again in a moment."))
    advice = _("The fault is Termsite’s, and its log has the details. What you had saved is safe.")
    return error_page(request, 500, _("Something went wrong"), advice)
