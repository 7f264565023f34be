from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, include, path

from review.api import tokens
from review.api.root import api

# Every route but the reference page checks its caller itself, and answers 401 rather than sending a login form.
routes, application, namespace = api.urls
for route in routes:
    if isinstance(route, URLPattern) and route.name != "openapi-view":
        login_not_required(route.callback)

token_pages = [
    path("", tokens.index, name="index"),
    path("<int:token_id>/revoke/", tokens.revoke, name="revoke"),
]

urlpatterns = [
    path("api/v1/", (routes, application, namespace)),
    path("tokens/", include((token_pages, "tokens"))),
]
