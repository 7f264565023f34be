import csv
import io
import json
import re

import numpy as np
import polars as pl
import pytest
from django.urls import reverse
from plotly.graph_objects import Figure
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from extraction.learning.labels import Labels
from extraction.measures.table import MEASURES
from extraction.messages import InputError
from review.charts.progress import terms_found
from review.dashboards.actions import draw_sample
from review.dashboards.service import DASHBOARDS
from review.live import load_live
from review.pipeline.requests import request_extraction
from review.pipeline.stored import load_held_out
from review.references.lifecycle import create_reference
from tests.dashboards.labelling import NON_TERMS, TERMS, label
from tests.support_projects import reloaded


def address(name, project):
    return reverse(DASHBOARDS[name].view, args=[project.pk])


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_project_without_candidates_says_what_to_do(owner_client, empty_project):
    for name in DASHBOARDS:
        assert "No candidates yet" in owner_client.get(address(name, empty_project)).text


def test_too_few_labels_draw_nothing_and_say_how_many_more(owner_client, project, owner):
    for name in DASHBOARDS:
        assert owner_client.get(address(name, project)).status_code == 200
    label(project, owner, TERMS[:7], NON_TERMS[:9])
    for name in ("measures", "references", "models", "classifiers", "progress"):
        response = owner_client.get(address(name, project))
        assert response.text.count("Accept 3 more terms. Reject 1 more candidate.") == 1
        assert reverse("exchange:imports", args=[project.pk]) in response.text
        assert {panel.key for panel in response.context["panels"] if panel.figure} <= {"correlation", "found"}


def test_each_chart_is_valid_plotly_is_explained_and_downloads(owner_client, labelled, panels_of):
    drawn = set()
    for name in DASHBOARDS:
        page = owner_client.get(address(name, labelled))
        assert ("plotly.min.js" in page.text) == (name != "classifiers")
        json.dumps([panels_of(name), [panel.figure for panel in page.context["panels"]]], allow_nan=False)
        charts = [panel for panel in page.context["panels"] if panel.figure]
        for panel in charts:
            Figure(panel.figure)
            assert panel.reading in page.text.replace("&#x27;", "'")
            assert "label" in panel.rests_on.lower()
            assert f"/{name}/{panel.key}.csv" in page.text
            drawn.add(panel.key)
        for panel in charts[:1]:
            download = owner_client.get(reverse("dashboards:download", args=[labelled.pk, name, panel.key]))
            assert len(rows_of(download)) == len(panel.data) > 0
    assert drawn == {
        *("roc", "roc-usage", "roc-domainhood", "precision-recall", "lift", "cost", "correlation"),
        *("operating-point", "frequencies", "roc-references", "zipf", "rounds", "found"),
    }


def test_each_auc_is_of_its_measure_and_the_models_is_held_out(labelled, panels_of):
    live, panels = load_live(labelled), panels_of("measures")
    labels, held_out = load_held_out(live.record)
    areas = {row["measure"]: row for row in panels["auc"]["data"] if row["candidates"] == "all"}
    assert set(areas) == {"model"} | {measure.key for measure in MEASURES if not measure.multiword_only}
    for key, row in areas.items():
        scores = held_out if key == "model" else live.run.table[key].gather(labels.rows)
        assert row["auc"] == pytest.approx(roc_auc_score(labels.is_term, scores))
        assert row["low"] <= row["auc"] <= row["high"]
    thresholds = {row["threshold"] for row in panels["roc"]["data"] if row["measure"] == "model"}
    assert thresholds - {None} == set(held_out.tolist()) != set(live.scores[labels.rows].tolist())
    assert panels_of("references")["references"]["data"][0]["auc"] == pytest.approx(areas["rfr"]["auc"], abs=0.005)


def test_the_findings_name_the_best_measure_and_the_thresholds_go_by_recall(owner_client, labelled, panels_of):
    panels = panels_of("measures", measure="ridf")
    areas = {row["measure"]: row["auc"] for row in panels["auc"]["data"] if row["candidates"] == "all"}
    best = max((measure for measure in MEASURES if measure.dimension == "usage"), key=lambda each: areas[each.key])
    assert panels["roc-usage"]["finding"].startswith(
        f"Best measure: {best.label}, with an AUC of {areas[best.key]:.3f}"
    )
    shown = {panel.key: panel for panel in owner_client.get(address("measures", labelled)).context["panels"]}
    terms = [int(row[1].text) for row in shown["thresholds"].tables[0].rows]
    assert terms == sorted(set(terms))
    assert 0 < terms[0] < terms[-1] == len(TERMS)


def test_unithood_is_compared_on_longer_candidates_only(labelled, owner, panels_of):
    assert "Longer candidates only" in panels_of("measures")["roc-unithood"]["lacking"]
    table = load_live(labelled).run.table
    label(
        labelled, owner, non_terms=table.filter(length=2).filter(~pl.col("term").is_in(TERMS + NON_TERMS))["term"][:10]
    )
    panels = panels_of("measures", measure="mi2")
    unithood = {measure.key for measure in MEASURES if measure.dimension == "unithood"}
    assert {row["measure"] for row in panels["roc-unithood"]["data"]} == unithood | {"f"}
    assert "12 accepted, 12 rejected" in panels["roc-unithood"]["rests_on"]
    assert "yet to be cross-validated on 10 labels" in panels["roc-unithood"]["rests_on"]
    last = panels["thresholds"]["data"][-1]
    assert (last["true_positives"], last["false_positives"], last["precision"]) == (12, 12, 0.5)


def test_rfr_is_compared_across_the_users_references_and_their_subcorpora(
    labelled, owner, outsider, run_jobs, panels_of
):
    folders = {"plain/a.txt": NON_TERMS, "technical/a.txt": TERMS}
    texts = {name: " ".join(f"We saw the {word} there." for word in words * 20) for name, words in folders.items()}
    for user, name in ((owner, "Mine"), (outsider, "Private")):
        create_reference(user, name, "en", [(path, io.BytesIO(text.encode())) for path, text in texts.items()])
    run_jobs()
    areas = {row["reference"]: row["auc"] for row in panels_of("references")["references"]["data"]}
    assert list(areas) == ["Built-in frequencies", "Mine", "Mine: plain", "Mine: technical"]
    assert f"“{max(areas, key=areas.get)}”" in panels_of("references")["roc-references"]["finding"]
    assert areas["Mine: plain"] > 0.9 > 0.1 > areas["Mine: technical"]


def test_the_correlation_is_spearmans(project, panels_of):
    single = load_live(project).run.table.filter(length=1)
    by_measure = {row["measure"]: row for row in panels_of("measures", length="single")["correlation"]["data"]}
    assert by_measure["f"]["rfr"] == pytest.approx(spearmanr(single["f"], single["rfr"]).statistic)
    assert "mi" not in by_measure


def test_estimates_for_the_corpus_come_from_a_random_sample(owner_client, labelled, owner, run_jobs, panels_of):
    assert "drawn at random" in panels_of("models", basis="corpus")["confusion"]["lacking"]
    response = owner_client.post(reverse("dashboards:sample", args=[labelled.pk]), {"size": 30})
    assert response.url.startswith(reverse("desk:index", args=[labelled.pk]))
    sample = owner_client.session[f"desk-list-{labelled.pk}"]
    assert len(set(sample["texts"]) - {*TERMS, *NON_TERMS}) == 30

    label(labelled, owner, sample["texts"][:10], sample["texts"][10:], drawn=sample["drawn"])
    run_jobs()
    panel = panels_of("measures", basis="corpus")["thresholds"]
    everything = panel["data"][-1]
    candidates = len(load_live(labelled).run)
    assert everything["true_positives"] + everything["false_positives"] == pytest.approx(candidates)
    assert "through 30 random draws" in panel["rests_on"]


@pytest.mark.parametrize("size", [0, 1001])
def test_a_sample_of_no_sensible_size_is_refused(empty_project, size):
    with pytest.raises(InputError, match="from 1 to 1000"):
        draw_sample(empty_project, size)


def test_costs_move_the_operating_point_and_become_the_threshold(owner_client, labelled, owner, panels_of):
    label(labelled, owner, ["hill"], ["nacelle"])
    cautious, eager = ({"false_positive": cost, "false_negative": 1} for cost in (1.5, 0.001))
    best = [panels_of("models", **costs)["confusion"]["data"][1] for costs in (cautious, eager)]
    assert best[0]["recall"] < best[1]["recall"] == 1

    owner_client.post(reverse("dashboards:apply_costs", args=[labelled.pk]), eager)
    assert load_live(reloaded(labelled, owner)).threshold == best[1]["threshold"]
    current, best_now = panels_of("models")["confusion"]["data"]
    assert current | {"operating_point": "best"} == best_now == best[1]
    assert current["candidates_called_terms"] == (load_live(labelled).scores >= current["threshold"]).sum()

    owner_client.post(reverse("dashboards:forget_costs", args=[labelled.pk]))
    assert reloaded(labelled, owner).threshold is None


def test_bad_choices_get_a_message_and_change_nothing(owner_client, project, owner):
    apply = reverse("dashboards:apply_costs", args=[project.pk])
    for choices, message in (
        ({"false_positive": "-1"}, "Cost of a wrong term"),
        ({"false_negative": "nan"}, "Cost of a missed term"),
        ({"false_positive": "0"}, "above zero"),
        ({"basis": "<b>"}, "Figures for"),
    ):
        assert re.search(f'role="alert">[^<]*{message}', owner_client.get(address("models", project), choices).text)
        assert re.search(f'role="alert">[^<]*{message}', owner_client.post(apply, choices, follow=True).text)
    assert "needs a model that has been cross-validated" in owner_client.post(apply, follow=True).text
    assert reloaded(project, owner).threshold is None


def test_the_corpus_dashboard_counts_the_run_and_marks_the_labels(labelled, panels_of):
    live, panels = load_live(labelled), panels_of("corpus")
    sizes = {row["figure"]: row["count"] for row in panels["sizes"]["data"]}
    assert (sizes["documents"], sizes["terms"], sizes["non_terms"]) == (3, len(TERMS), len(NON_TERMS))
    assert sum(row["candidates"] for row in panels["patterns"]["data"]) == sizes["candidates"] == len(live.run)
    assert {row["term"] for row in panels["frequencies"]["data"] if row["label"] == "term"} == set(TERMS)
    assert {row["pattern"]: row["example"] for row in panels["patterns"]["data"]}["NN NN"] == "wind turbine"
    words = {row["word"]: row for row in panels["zipf"]["data"]}
    assert words["the"]["rank"] == 1
    assert [words[word]["between_cutoffs"] for word in ("the", "nacelle", "storm")] == [False, True, False]
    assert "." not in words


def test_a_language_without_general_frequencies_gets_the_other_charts(labelled, run_jobs, panels_of, monkeypatch):
    for module in ("extraction.building", "review.references.comparison"):
        monkeypatch.setattr(f"{module}.built_in_reference", lambda language: None)
    request_extraction(labelled)
    run_jobs()
    assert "no reference yet" in panels_of("corpus")["frequencies"]["lacking"]
    assert "no reference yet" in panels_of("references")["references"]["lacking"]
    measures = {row["measure"] for row in panels_of("measures")["auc"]["data"]}
    assert "ridf" in measures
    assert "rfr" not in measures


def test_progress_follows_decisions_models_and_jobs(labelled, owner, panels_of):
    label(labelled, owner, ["hub"], origin="import")
    panels = panels_of("progress")
    assert panels["found"]["data"][-1] == {"decisions": len(TERMS) + len(NON_TERMS), "terms": len(TERMS)}
    assert panels["rounds"]["data"][-1]["auc"] == labelled.ranking.auc
    assert {row["kind"]: row["done"] for row in panels["jobs"]["data"]}["train"] >= 1
    assert "No worker is running" in panels["workers"]["lacking"]


def test_the_last_decisions_leave_out_random_draws_as_they_do_at_the_desk():
    is_drawn = np.arange(80) % 4 == 0
    reviewed = Labels(np.arange(80), ~is_drawn, np.where(is_drawn, 0.01, np.nan), np.zeros(80, bool))
    assert terms_found(reviewed).finding == "Terms in the last 50 decisions: 50."
