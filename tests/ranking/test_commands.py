import csv
import json

import pytest
from click.testing import CliRunner

from extraction.learning.starter import SHIPPED
from extraction.measures.table import MEASURES
from termsite.cli import main

TEXT = "The rotor blade turns the main shaft. Each rotor blade is long. Rotor blades bend in a strong gust of wind."


def termsite(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rows_written(command, corpus, output, *options):
    result = termsite(command, corpus, "--language", "en", "--embeddings", "off", "--output", output, *options)
    assert result.exit_code == 0, result.output
    assert result.stdout == ""
    with output.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def gold_forms(wind):
    return {line.split("\t")[0] for line in (wind / "terms.tsv").read_text(encoding="utf-8").splitlines()}


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus" / "inner").mkdir(parents=True)
    (tmp_path / "corpus" / "inner" / "rotor.txt").write_text(TEXT)
    return tmp_path / "corpus"


def test_extract_writes_every_column_best_first(corpus, tmp_path):
    rows = rows_written("extract", corpus, tmp_path / "ranked.csv")
    assert {"term", "forms", "predicted", "score", "count", "documents", "pattern"} <= set(rows[0])
    assert {measure.key for measure in MEASURES} <= set(rows[0])
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    by_term = {row["term"]: row for row in rows}
    assert set(by_term["rotor blade"]["forms"].lower().split("|")) == {"rotor blade", "rotor blades"}
    assert (by_term["rotor blade"]["predicted"], by_term["rotor blade"]["count"]) == ("1", "3")
    assert by_term["shaft"]["mi2"] == ""


def test_extract_names_skipped_files_and_writes_nothing_without_a_document(tmp_path):
    (tmp_path / "empty.txt").touch()
    result = termsite("extract", tmp_path, "--language", "en", "--output", tmp_path / "ranked.csv")
    assert result.exit_code == 1
    assert "Skipped empty.txt" in result.stderr
    assert "no readable document" in result.stderr
    assert not (tmp_path / "ranked.csv").exists()


def test_known_terms_are_marked_and_predicted(corpus, tmp_path):
    (tmp_path / "known.txt").write_text("Main Shafts\nyaw drive\n")
    rows = rows_written("extract", corpus, tmp_path / "ranked.csv", "--known", tmp_path / "known.txt")
    assert [(row["term"], row["predicted"]) for row in rows if row["known"] == "1"] == [("main shaft", "1")]


def test_a_simulation_is_repeatable_and_writes_its_decisions_first(wind, tmp_path):
    def simulated(seed):
        options = "--gold", wind / "terms.tsv", "--decisions", 60, "--seed", seed
        return rows_written("simulate", wind / "texts", tmp_path / "order.csv", *options)

    rows, gold = simulated(1), gold_forms(wind)
    assert all((row["predicted"] == "1") == bool(gold & set(row["forms"].lower().split("|"))) for row in rows[:60])
    later = [float(row["score"]) for row in rows[60:]]
    assert later == sorted(later, reverse=True)
    assert rows == simulated(1) != simulated(2)


def test_a_starter_fitted_on_another_field_ranks_this_one(wind, tmp_path):
    other, starter = wind.with_name("equi-en"), tmp_path / "starter.json"
    fitted = termsite("fit-starter", "--corpus", other / "texts", "en", other / "terms.tsv", "--output", starter)
    assert fitted.exit_code == 0, fitted.output
    rows, gold = (
        rows_written("extract", wind / "texts", tmp_path / "ranked.csv", "--starter", starter),
        gold_forms(wind),
    )
    called = {form for row in rows if row["predicted"] == "1" for form in row["forms"].lower().split("|")}
    assert 2 * len(called & gold) / (len(called) + len(gold)) >= 0.35
    assert json.loads(starter.read_bytes()).keys() == json.loads(SHIPPED.read_bytes()).keys()


@pytest.mark.parametrize(
    ("content", "message"),
    [("[1, 2]", "is not a model"), (SHIPPED.read_text(encoding="utf-8").replace('"ridf"', '"x"'), "another version")],
    ids=["other JSON", "other features"],
)
def test_a_file_that_is_no_starter_model_is_refused(corpus, tmp_path, content, message):
    (tmp_path / "starter.json").write_text(content, encoding="utf-8")
    options = "--starter", tmp_path / "starter.json", "--output", tmp_path / "ranked.csv"
    result = termsite("extract", corpus, "--language", "en", *options)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_starter_needs_a_list_that_names_some_candidates(corpus, tmp_path):
    (tmp_path / "terms.txt").write_text("bribery\n")
    result = termsite("fit-starter", "--corpus", corpus, "en", tmp_path / "terms.txt", "--output", tmp_path / "s.json")
    assert result.exit_code == 1
    assert "must list some" in result.stderr
