import pytest

from extraction.building import build_run
from extraction.evaluation.simulation import Gold
from extraction.learning.preparation import prepare
from review.exchange.lists import read_terms
from termsite.commands.corpus import load_corpus


@pytest.fixture(scope="session")
def wind(shared_data):
    return shared_data / "gold" / "wind-en"


@pytest.fixture(scope="session")
def run(wind):
    return build_run(load_corpus(wind / "texts", "en"))


@pytest.fixture(scope="session")
def prepared(run):
    return prepare(run)


@pytest.fixture(scope="session")
def gold(run, wind):
    return Gold.of(run, read_terms(wind / "terms.tsv", "en"))
