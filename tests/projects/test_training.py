from uuid import uuid4

import numpy as np
from django.urls import reverse

from review import live
from review.decisions.recording import Subject, decide
from review.live import load_live
from review.models.decisions import Verdict
from review.models.runs import Ranking
from review.pipeline import training
from review.pipeline.stored import load_held_out
from tests.support_projects import reloaded, upload

TERMS = ["yaw drive", "pitch angle", "rotor blade", "wind farm", "gearbox", "nacelle"]
NON_TERMS = ["next section", "example", "people", "thing", "summary", "chapter"]


def label(project, user, terms=TERMS, non_terms=NON_TERMS):
    for verdict, texts in ((Verdict.ACCEPT, terms), (Verdict.REJECT, non_terms)):
        decide(project, user, [Subject(text) for text in texts], verdict, batch=uuid4())


def test_decisions_retrain_the_ranking_by_themselves(owner, project, run_jobs):
    first = load_live(project)
    label(project, owner)
    run_jobs()
    second = load_live(reloaded(project, owner))
    assert (second.record.terms, second.record.non_terms) == (6, 6)
    assert second.run is first.run and not np.array_equal(second.scores, first.scores)


def test_a_model_is_recorded_with_cross_validated_figures(owner, project, run_jobs):
    label(project, owner)
    run_jobs()
    current = load_live(reloaded(project, owner))
    labels, held_out = load_held_out(current.record)
    assert current.record.auc > 0.7 and 0 < current.record.accuracy <= 1
    assert not np.allclose(held_out, current.scores[labels.rows])


def test_one_decision_does_not_start_a_retraining(owner, project):
    label(project, owner, ["yaw drive"], [])
    assert not project.jobs.filter(kind="train").active().exists()


def test_the_owner_can_retrain_at_once(owner_client, owner, project, run_jobs):
    label(project, owner, ["yaw drive"], ["example"])
    owner_client.post(reverse("projects:retrain", args=[project.pk]))
    run_jobs()
    assert reloaded(project, owner).ranking.labels == 2


def test_a_site_admin_can_retrain_from_the_django_admin(admin_client, owner, project, run_jobs):
    label(project, owner, ["yaw drive"], ["example"])
    action = {"action": "retrain_ranking", "_selected_action": project.pk}
    admin_client.post(reverse("admin:review_project_changelist"), action)
    run_jobs()
    assert reloaded(project, owner).ranking.labels == 2
    assert project.name in admin_client.get(reverse("admin:review_ranking_changelist")).text


def test_retraining_on_one_class_gets_a_plain_message(owner_client, owner, project, run_jobs):
    label(project, owner, TERMS[:3], [])
    response = owner_client.post(reverse("projects:retrain", args=[project.pk]), follow=True)
    run_jobs()
    assert "3 accepted and 0 rejected. Review goes on" in response.text
    assert reloaded(project, owner).ranking == project.ranking


def test_a_request_that_read_a_pruned_ranking_gets_the_new_one(owner, project, run_jobs):
    upload(project, {"more.txt": "The yaw drive failed."})
    run_jobs()
    live.release_run(project)  # As in a process that has not served this project yet.
    assert not project.ranking.run.folder.exists()
    assert load_live(project).record == reloaded(project, owner).ranking


def test_old_rankings_keep_their_records_and_lose_their_files(owner_client, owner, project, run_jobs, monkeypatch):
    monkeypatch.setattr(training, "KEPT_RANKINGS", 2)
    label(project, owner, ["yaw drive"], ["example"])
    for _ in range(3):
        owner_client.post(reverse("projects:retrain", args=[project.pk]))
        run_jobs()
    rankings = Ranking.objects.filter(run__project=project)
    assert [ranking.folder.exists() for ranking in rankings] == [True, True, False, False]
