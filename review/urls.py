from importlib.util import find_spec

from django.urls import include, path

AREAS = [
    "accounts",
    "api",
    "archive",
    "candidates",
    "comparisons",
    "dashboards",
    "desk",
    "exchange",
    "jobs",
    "patterns",
    "projects",
    "references",
    "team",
    "termbase",
]

urlpatterns = [
    path("", include(f"review.{area}.urls"))
    for area in AREAS
    if find_spec(f"review.{area}") and find_spec(f"review.{area}.urls")
]
