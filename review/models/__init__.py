"""The models, a module a topic. Import each from its own module."""

from review.models import (  # noqa: F401
    accounts,
    comparisons,
    decisions,
    documents,
    jobs,
    projects,
    references,
    runs,
    termbase,
    tokens,
)
