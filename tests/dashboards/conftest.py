import pytest

from review.dashboards.service import figures
from review.pipeline.requests import request_training
from tests.dashboards.labelling import NON_TERMS, TERMS, label
from tests.support_projects import reloaded


@pytest.fixture
def labelled(project, owner, run_jobs):
    """`project` with enough labels for every chart, retrained and cross-validated."""
    label(project, owner, TERMS, NON_TERMS)
    request_training(project, force=True)
    run_jobs()
    return reloaded(project, owner)


@pytest.fixture
def panels_of(project, owner):
    """A function from a dashboard's name and choices to its panels as the API gives them, by key."""

    def panels(name, **choices):
        return {panel["key"]: panel for panel in figures(reloaded(project, owner), owner, name, choices)["panels"]}

    return panels
