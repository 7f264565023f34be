import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.dashboards.labelling import NON_TERMS, TERMS
from tests.desk.browsing import Desk
from tests.support.servers import wait_until
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 120_000}


def import_list(page, project_id, kind, terms):
    page.goto(f"/projects/{project_id}/imports/")
    page.check(f"[name=kind][value={kind}]")
    page.set_input_files(
        "#file", {"name": f"{kind}.txt", "mimeType": "text/plain", "buffer": "\n".join(terms).encode()}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import the list").click()
    expect(page.get_by_text("Matched in the corpus")).to_be_visible(**PATIENT)


def open_dashboard(page, name):
    page.get_by_role("navigation", name="Dashboards").get_by_role("link", name=name).click()


def assert_accessible(page):
    expect(page.locator(".chart:not(:has(svg))")).to_have_count(0, **PATIENT)
    violations = Axe().run(page).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_from_a_glossary_through_the_comparison_and_new_costs_to_a_promoted_model(site, page):
    project_id = site.create_project("Method", TEXTS)
    import_list(page, project_id, "terms", TERMS)
    import_list(page, project_id, "non-terms", NON_TERMS)
    site.wait_for_jobs()

    page.get_by_role("link", name="Dashboards").click()
    expect(page.locator("#roc .legend")).to_contain_text("Model", **PATIENT)
    page.get_by_label("Look closely at").select_option("ridf")
    expect(page.locator("#lift .legend")).to_contain_text("RIDF", **PATIENT)
    assert_accessible(page)

    open_dashboard(page, "Classifiers")
    page.get_by_role("button", name="Compare the classifiers").click()
    expect(page.locator("#classifiers tbody tr")).to_have_count(7, **PATIENT)
    expect(page.locator("#tree")).to_contain_text("non-term")
    expect(page.locator("#rules")).to_contain_text("Anything else")
    assert_accessible(page)

    open_dashboard(page, "Models")
    expect(page.locator("#roc-space .legend")).to_contain_text("slope 1.20", **PATIENT)
    page.get_by_label("Cost of a missed term").fill("4")
    expect(page.locator("#operating-point .legend")).to_contain_text("slope 0.30", **PATIENT)
    page.get_by_role("button", name="Apply the best threshold").click()
    expect(page.get_by_text("The project's threshold is now")).to_be_visible(**PATIENT)
    [(threshold,)] = site.sql(f"SELECT threshold FROM review_project WHERE id = {project_id}")
    expect(page.locator("#confusion").get_by_text(f"{threshold:.3f}", exact=True)).to_have_count(2)
    assert_accessible(page)

    open_dashboard(page, "Classifiers")
    page.get_by_label("Classifier to promote").select_option("part")
    page.get_by_role("button", name="Promote", exact=True).click()
    expect(page.get_by_role("heading", name="In use: PART")).to_be_visible(**PATIENT)
    site.wait_for_jobs()
    open_dashboard(page, "Models")
    expect(page.get_by_text("Model: PART")).to_be_visible(**PATIENT)

    page.locator("summary", has_text="Random sample").click()
    page.get_by_label("Candidates to label").fill("2")
    page.get_by_role("button", name="Draw and label").click()
    Desk(page).decide("r")
    wait_until(lambda: site.sql(f"SELECT id FROM review_decision WHERE project_id = {project_id} AND drawn > 0"))

    page.get_by_role("link", name="Dashboards").click()
    open_dashboard(page, "Corpus")
    point = page.locator("#frequencies .trace").last.locator(".point").first
    point.hover(force=True)
    term = page.locator("#frequencies .hovertext").text_content()
    point.click(force=True)
    expect(page).to_have_url(re.compile(r"/(desk|review)/"), **PATIENT)
    expect(page.get_by_role("heading", name=term, exact=True)).to_be_visible(**PATIENT)
