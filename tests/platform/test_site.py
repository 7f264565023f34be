import pytest

from tests.support.site import both_deployments
from tests.support_projects import TEXTS


@both_deployments
def test_an_upload_becomes_a_list(site):
    project = site.create_project("Wind", TEXTS)
    print(site.sql("select kind, state, attempts, created, started, ended from review_job"))
    assert "wind turbine" in site.admin.get(f"/projects/{project}/candidates/").text


@pytest.mark.browser
def test_page(page):
    page.goto("/users/")
    assert page.locator("h1").inner_text() == "Users"


def test_db(project, owner_client):
    assert owner_client.get(f"/projects/{project.pk}/members/").status_code == 200
