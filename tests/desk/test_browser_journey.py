import csv

import pytest
from playwright.sync_api import expect

from tests.desk.browsing import Desk, verdicts
from tests.support.servers import wait_until
from tests.support.site import both_deployments

pytestmark = pytest.mark.browser


def open_tab(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name).click()


def see_roc_curves(page):
    open_tab(page, "Dashboards")
    expect(page.locator(".js-plotly-plot .scatterlayer .trace").first).to_be_attached()
    expect(page.get_by_role("main")).to_contain_text("AUC")


def download_terms(page):
    open_tab(page, "Overview")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download accepted terms").click()
    _header, *rows = csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    return [row[0] for row in rows]


@both_deployments
def test_a_terminologist_goes_from_documents_through_review_to_a_list_of_terms(site, page, shared_data):
    corpus = shared_data / "gold" / "wind-en"
    # Only the field's specialist terms are accepted: the dashboard needs some rejections too.
    listed = [line.split("\t") for line in (corpus / "terms.tsv").read_text(encoding="utf-8").splitlines()]
    gold = {term for term, kind in listed if kind == "Specific_Term"}
    project_id = site.create_project("Wind energy")
    page.goto(f"/projects/{project_id}/documents/")
    page.get_by_label("Choose files").set_input_files(sorted((corpus / "texts").iterdir()))
    wait_until(lambda: site.sql(f"SELECT id FROM review_document WHERE project_id = {project_id}"))
    site.wait_for_jobs()

    desk = Desk(page, project_id)
    ranker = page.locator("#ranker")
    first_ranking, first_order = ranker.get_attribute("data-ranking"), [desk.current, *desk.ahead]
    shown = []
    for count in range(1, 61):
        shown.append(desk.decide("a" if desk.current.lower() in gold else "r"))
        if count == 10:
            current = desk.current
            expect(ranker).not_to_have_attribute("data-ranking", first_ranking)
            wait_until(lambda: desk.ahead[:19] != first_order[11:])
            assert desk.current == current
    desk.wait_until_saved()
    assert shown[:30] != first_order
    assert [text for text, _ in verdicts(site, project_id)] == shown
    offered_by = site.sql(f"SELECT ranking_id, drawn FROM review_decision WHERE project_id = {project_id}")
    assert len({ranking for ranking, _ in offered_by}) > 1
    assert any(drawn for _, drawn in offered_by)

    site.wait_for_jobs()
    see_roc_curves(page)
    assert sorted(download_terms(page)) == sorted(text for text in shown if text.lower() in gold)


@both_deployments
def test_the_demo_is_one_click_away_from_a_queue_and_a_dashboard(site, page):
    page.goto("/")
    page.get_by_role("button", name="the demo").click()
    page.get_by_role("link", name="Continue reviewing").click()
    desk = Desk(page)
    accepted = desk.decide("a")
    desk.wait_until_saved()
    see_roc_curves(page)
    assert {accepted, "centroid"} <= set(download_terms(page))
