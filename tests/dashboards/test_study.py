import base64
import csv
import io
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from scipy.io.arff import loadarff

from extraction.evaluation.study import balanced_sample
from termsite.cli import main
from termsite.commands import study
from tests.dashboards.labelling import NON_TERMS, TERMS
from tests.support_projects import TEXTS

GENERAL = {
    "news/day.txt": "Many people think that the result of the year was good. The owner of the work gave an example.",
    "science/note.txt": "The wind speed was measured on a hill. A wind turbine stood at the site for one year.",
}


@pytest.fixture
def arguments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        **{f"corpus/{name}": text for name, text in TEXTS.items()},
        **{f"general/{name}": text for name, text in GENERAL.items()},
        "gold.tsv": "".join(f"{term}\tSpecific_Term\n" for term in [*TERMS, "tip speed ratio"]),
        "others.txt": "\n".join([*NON_TERMS, "nacelle"]),
        "few.txt": "\n".join(TERMS[:4]),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return ["study", "corpus", "--language=en", "--gold=gold.tsv", "--output=report.html", "--embeddings=off"]


def carried(report, name):
    page = report.read_text(encoding="utf-8")
    return base64.b64decode(re.search(f'download="{name}" href="data:[^,]*,([^"]*)"', page)[1]).decode("utf-8-sig")


def test_the_sample_is_balanced_and_follows_its_seed():
    first, again, other = (balanced_sample(np.arange(30), np.arange(30, 500), 100, seed) for seed in (1, 1, 2))
    assert (first.terms, first.non_terms, len(set(first.rows))) == (30, 30, 60)
    assert (first.is_term == (first.rows < 30)).all()
    assert first.rows.tolist() == again.rows.tolist() != other.rows.tolist()


def test_portas_options_shape_the_study_and_its_attribute_table(arguments, tmp_path, monkeypatch):
    monkeypatch.setattr(study, "REPEATS", 2)
    options = ["--non-terms=others.txt", "--reference=general", "--longest=2", "--ungrouped", "--seed=3", "--labels=24"]
    result = CliRunner().invoke(main, [*arguments, *options, "--attributes=table.arff"])
    assert result.exit_code == 0, result.output
    assert "Gold terms: 16, of which 15 are among the candidates." in result.stderr
    assert re.search(r"general.*news.*science", result.stdout, re.DOTALL)

    rows = list(csv.DictReader(io.StringIO(carried(tmp_path / "report.html", "attributes.csv"))))
    assert len(rows) == 24
    assert all(row["term"] in (TERMS if row["class"] == "term" else NON_TERMS) for row in rows)
    records, header = loadarff(io.StringIO(carried(tmp_path / "report.html", "attributes.arff").replace("'", '"')))
    assert (tmp_path / "table.arff").read_text(encoding="utf-8") == carried(tmp_path / "report.html", "attributes.arff")
    assert carried(tmp_path / "report.html", "auc.csv").startswith("measure,candidates,auc,low,high,band")
    assert header.names() == ["pattern", "length", "f", "mi2", "ridf", "rfr", "class"]
    assert records["rfr"] == pytest.approx([float(row["rfr"]) for row in rows])
    assert np.isnan(records["mi2"]).tolist() == [row["length"] == "1" for row in rows]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--gold=few.txt", "There are 4 and"),
        ("--output=report.csv", "ends in .html"),
        ("--attributes=report.xls", ".csv or .arff"),
    ],
)
def test_a_study_that_cannot_be_made_says_why_and_writes_nothing(arguments, tmp_path, option, message):
    result = CliRunner().invoke(main, [*arguments, option])
    assert result.exit_code != 0
    assert message in result.stderr
    assert not list(tmp_path.glob("report.*"))


@pytest.mark.browser
def test_the_study_needs_no_installation_and_its_report_no_network(arguments, tmp_path, monkeypatch, browser):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    monkeypatch.setenv("TERMSITE_DATA_DIR", str(tmp_path / "data"))
    command = [sys.executable, "-m", "termsite", *arguments]
    printed = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    assert re.search(r"^RIDF +Domainhood +[01]\.\d{3} ", printed, re.MULTILINE)
    assert re.search(r"^Naive Bayes .*\d\.\d\s%", printed, re.MULTILINE)
    assert not (tmp_path / "data").exists()

    with browser.new_context(offline=True) as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "report.html").as_uri(), timeout=120_000)
        expect(page.locator("#roc-space .legend")).to_contain_text("AdaBoost", timeout=120_000)
        assert asked == [page.url]
