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

urlpatterns = [path("", include(f"review.{area}.urls")) for area in AREAS]
