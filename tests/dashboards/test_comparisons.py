from uuid import uuid4

import pytest
from django.urls import reverse

from extraction.learning.classifiers.ranking import rank_with
from extraction.learning.classifiers.table import CLASSIFIERS
from extraction.messages import InputError
from review.comparisons import jobs, service
from review.jobs.running import run
from review.live import load_live
from review.models.comparisons import Comparison, Trial
from review.models.jobs import Job
from review.models.projects import Project
from tests.dashboards.labelling import NON_TERMS, TERMS, label
from tests.support_projects import reloaded


@pytest.fixture(autouse=True)
def two_repeats(monkeypatch):
    """The browser test runs all ten."""
    monkeypatch.setattr(jobs, "REPEATS", 2)


def test_a_comparison_has_seven_rows_and_finds_a_slip(owner_client, labelled, owner, run_jobs, panels_of):
    label(labelled, owner, ["thing"])
    assert service.start_comparison(labelled) == service.start_comparison(labelled)
    run_jobs()

    rows = panels_of("classifiers")["classifiers"]["data"]
    assert [row["classifier"] for row in rows] == [*CLASSIFIERS, "default"]
    for row in rows:
        assert row["true_positives"] + row["false_negatives"] == len(TERMS) + 1
        assert min(row["accuracy"], row["resubstitution_accuracy"], row["auc"]) > 0.7
    assert len(panels_of("models")["roc-space"]["data"]) == 7
    assert not Trial.objects.exists()

    page = owner_client.get(reverse("comparisons:index", args=[labelled.pk]))
    accuracies = {row["classifier"]: row["accuracy"] for row in rows}
    assert accuracies[page.context["winner"]] == max(accuracies.values())
    assert set(page.context["comparison"].statements) == {"j48", "part"}
    owner_client.post(reverse("comparisons:check_again", args=[labelled.pk]))
    assert "thing" in owner_client.session[f"desk-list-{labelled.pk}"]["texts"]

    label(labelled, owner, non_terms=["thing"])
    still = service.labels_to_check(labelled, service.latest_comparison(labelled))
    assert "thing" not in [suspect["term"] for suspect in still]


def test_a_comparison_whose_run_was_replaced_fails_with_a_reason_and_can_be_retried(labelled, run_jobs):
    job = service.start_comparison(labelled)
    run(Job.objects.claim_next("tests", uuid4()))
    Comparison.objects.update(run=None)
    run_jobs()
    job.refresh_from_db()
    assert "extracted again" in job.error_text
    assert service.latest_comparison(labelled) is None
    job.retry()
    run_jobs()
    assert service.latest_comparison(labelled) == Comparison.objects.get()


def test_a_promoted_classifier_ranks_the_project_until_it_is_rolled_back(owner_client, labelled, owner, run_jobs):
    Project.objects.update(threshold=0.9)
    for key in ("bayes", "j48", "j48"):
        service.promote(labelled, key)
    run_jobs()
    live = load_live(reloaded(labelled, owner))
    expected = rank_with("j48", live.run, service.current_labels(labelled))
    assert (live.scores == expected.scores).all()
    assert live.threshold == expected.threshold
    assert "J48" in live.record.ranker_text
    rounds = owner_client.get(reverse("dashboards:progress", args=[labelled.pk])).context["panels"][0]
    assert [trace["name"] for trace in rounds.figure["data"]] == ["Default ranker", "J48"]

    for classifier in ("bayes", ""):
        service.roll_back(labelled)
        run_jobs()
        assert reloaded(labelled, owner).ranking.classifier == classifier
    assert reloaded(labelled, owner).threshold == 0.9
    with pytest.raises(InputError, match="nothing to roll back"):
        service.roll_back(labelled)


def test_it_takes_an_owner_enough_labels_and_a_real_classifier(client, project, owner, teammate):
    label(project, owner, TERMS, NON_TERMS[:3])
    client.force_login(teammate, "django.contrib.auth.backends.ModelBackend")
    for view in ("comparisons:start", "comparisons:promote", "comparisons:roll_back", "dashboards:apply_costs"):
        assert client.post(reverse(view, args=[project.pk]), {"classifier": "j48"}).status_code == 403
    with pytest.raises(InputError, match="There are 15 and 3"):
        service.start_comparison(project)
    with pytest.raises(InputError, match="There are 15 and 3"):
        service.promote(project, "j48")
    with pytest.raises(InputError, match="no such classifier"):
        service.promote(project, "svm")
    assert reloaded(project, owner).classifier == ""
