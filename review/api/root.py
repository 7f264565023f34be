"""The API as a whole: who is calling, how refusals look, and its routes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from extraction.messages import InputError
from review.api import candidates, decisions, documents, learning, projects, termbase
from review.models.tokens import ApiToken

DESCRIPTION = (
    "Make a token on the page [API tokens](/tokens/), and send it as `Authorization: Bearer TOKEN`. "
    "It can do what you can do in each project. A refusal is a JSON object whose `detail` says why."
)


class PersonalToken(HttpBearer):
    """Cookies are never accepted in its place, so no route needs protection from forged requests."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := ApiToken.holder_of(token):
            request.user = user
        return user


def for_known_callers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The reference page fetches the OpenAPI description with a login, and tools do with a token."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.user.is_authenticated or PersonalToken()(request):
            return view(request, **arguments)
        return unknown_caller(request)

    return guarded


def unknown_caller(request: HttpRequest, *_error: object) -> HttpResponse:
    advice = _("Send a valid token in the header “Authorization: Bearer TOKEN”. Make one on the page “API tokens”.")
    response = api.create_response(request, {"detail": advice}, status=401)
    response["WWW-Authenticate"] = "Bearer"
    return response


def refusal(request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": error.message.render(_)}, status=400)


api = NinjaAPI(
    title="Termsite API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=PersonalToken(),
    docs=Swagger({"validatorUrl": None}),
    docs_decorator=for_known_callers,
)
api.add_exception_handler(AuthenticationError, unknown_caller)
api.add_exception_handler(InputError, refusal)
for area in (projects, documents, candidates, decisions, learning, termbase):
    api.add_router("projects", area.router)
