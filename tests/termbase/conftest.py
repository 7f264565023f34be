import pytest

from tests.support_projects import reloaded


@pytest.fixture
def bare(empty_project, owner):
    """A project without documents, as its owner gets it."""
    return reloaded(empty_project, owner)
