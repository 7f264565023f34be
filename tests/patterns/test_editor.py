import pytest
from django.urls import reverse
from playwright.sync_api import expect

from review.live import load_live
from review.patterns.editing import patterns_of
from tests.support_projects import TEXTS, reloaded


def post(client, view, project, patterns):
    return client.post(reverse(f"patterns:{view}", args=[project.pk]), {"patterns": patterns})


def test_saved_patterns_settle_the_candidates(project, owner, owner_client, run_jobs):
    post(owner_client, "index", project, 'NN "speed"\r\n')
    run_jobs()
    assert load_live(reloaded(project, owner)).run.table["term"].to_list() == ["wind speed"]


def test_a_mistake_is_shown_with_the_draft_and_saves_nothing(empty_project, owner, owner_client):
    page = post(owner_client, "index", empty_project, "JJ NN\nJJ <b>").text
    assert "Line 2: “&lt;” can&#x27;t stand here." in page
    assert "JJ &lt;b&gt;</textarea>" in page
    assert reloaded(empty_project, owner).patterns == ""


def test_the_built_in_patterns_are_stored_as_nothing(empty_project, owner, owner_client):
    built_in = patterns_of(empty_project).replace("\n", "\r\n")
    post(owner_client, "index", empty_project, "NN")
    assert reloaded(empty_project, owner).patterns == "NN"
    post(owner_client, "index", empty_project, built_in)
    assert reloaded(empty_project, owner).patterns == ""


def test_only_an_owner_edits_or_previews(project, teammate, client):
    client.force_login(teammate, "django.contrib.auth.backends.ModelBackend")
    assert [post(client, view, project, "NN").status_code for view in ("index", "preview")] == [403, 403]


@pytest.mark.browser
def test_the_preview_follows_the_typing(site, page):
    project_id = site.create_project("Patterns", TEXTS)
    site.wait_for_jobs()
    page.goto(f"/projects/{project_id}/patterns/")
    editor, preview = page.get_by_role("textbox", name="Tag patterns"), page.get_by_role("region", name="Preview")
    editor.fill('# Yaw\n"yaw" NX')
    expect(page.locator("#line-numbers")).to_have_text("1 2")
    expect(preview).to_contain_text("Line 2: “NX”")
    editor.fill('"yaw" NOUN')
    expect(preview.get_by_role("table")).to_contain_text("yaw drive")
    expect(preview.get_by_role("row")).to_have_count(2)
