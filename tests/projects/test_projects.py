from django.urls import reverse

from review.decisions.state import review_state
from review.live import load_live
from review.models.projects import Project
from review.models.termbase import Termbase
from review.projects.lifecycle import create_project
from tests.support_projects import reloaded


def test_the_empty_home_page_offers_a_demo_with_a_dashboard_to_read(owner_client, owner, run_jobs):
    assert "Try the demo" in owner_client.get("/").text
    owner_client.post(reverse("projects:demo"))
    run_jobs()
    project = reloaded(Project.objects.get(), owner)
    labels = review_state(project, load_live(project)).labels
    assert project.ranking.run.words > 20_000
    assert min(labels.terms, labels.non_terms) > 50
    assert project.ranking.auc > 0.8
    assert "model-labelled" in project.decisions.first().note


def test_whoever_creates_a_project_owns_it(owner_client, owner):
    owner_client.post(reverse("projects:create"), {"name": "<b>Dressage</b>", "language": "nl"})
    project = reloaded(Project.objects.get(), owner)
    assert (project.language, project.can_manage) == ("nl", True)
    assert "&lt;b&gt;Dressage" in owner_client.get("/").text


def test_the_home_page_lists_only_ones_own_projects(client, outsider, empty_project):
    client.force_login(outsider, "django.contrib.auth.backends.ModelBackend")
    assert empty_project.name not in client.get("/").text


def test_a_higher_minimum_count_extracts_again(owner_client, owner, project, run_jobs):
    settings = {"name": "Wind", "language": "en", "min_count": 3, "overlap_share": 25}
    owner_client.post(reverse("projects:settings", args=[project.pk]), settings)
    run_jobs()
    project = reloaded(project, owner)
    assert (project.name, project.overlap_share) == ("Wind", 0.25)
    assert load_live(project).run.table["count"].min() == 3


def test_deleting_says_what_goes_then_removes_the_files_and_the_termbase(owner_client, project):
    url = reverse("projects:delete", args=[project.pk])
    assert "Termbase entries" in owner_client.get(url).text
    assert project.folder.exists()
    owner_client.post(url)
    assert not (Project.objects.exists() or Termbase.objects.exists() or project.folder.exists())


def test_a_shared_termbase_outlives_one_of_its_projects(owner_client, owner, empty_project):
    other = create_project(owner, "Energía eólica", "es")
    Project.objects.filter(pk=other.pk).update(termbase=empty_project.termbase)
    url = reverse("projects:delete", args=[empty_project.pk])
    assert "The termbase stays" in owner_client.get(url).text
    owner_client.post(url)
    assert Termbase.objects.filter(pk=empty_project.termbase_id).exists()
