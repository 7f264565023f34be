from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings as hypothesis_settings

pytest_plugins = ["tests.support.fixtures", "tests.support_projects"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """A file made for a test may hold the time, and every worker must collect the same names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def shared_data():
    """The public corpora, treebanks and sample files, which are not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path_factory):
    """Project ids repeat from test to test, so their folders must not."""
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("storage")


@pytest.fixture
def run_jobs(db):
    """A function that runs the waiting jobs in this process, and those that they start, until none is left."""
    from review.jobs.running import run
    from review.models.jobs import Job

    def run_waiting_jobs():
        while job := Job.objects.claim_next("tests", uuid4()):
            run(job)

    return run_waiting_jobs
