import pytest
from playwright.sync_api import expect

from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_dropped_files_become_a_list_to_search_decide_on_and_undo(page):
    page.goto("/projects/new/")
    page.get_by_label("Name").fill("Dropped")
    page.get_by_role("button", name="Create the project").click()
    expect(page.get_by_text("Drop documents")).to_be_visible()
    page.wait_for_load_state()
    page.evaluate(DROP, TEXTS | {"empty.txt": ""})
    page.get_by_role("link", name="See the ranked list").click()

    page.get_by_role("searchbox").fill("yaw")
    page.wait_for_url("**/?text=yaw*")
    page.get_by_role("link", name="Count", exact=True).click()
    page.wait_for_url("**sort=-count*")
    expect(page.get_by_role("searchbox")).to_have_value("yaw")
    page.get_by_role("checkbox", name="yaw drive", exact=True).check()
    page.get_by_role("button", name="Accept", exact=True).click()
    expect(page.locator("tbody .badge.accepted")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("1 decision is undone.")).to_be_visible()
    expect(page.locator("tbody .badge.accepted")).to_have_count(0)

    page.get_by_role("button", name="Measures").click()
    page.get_by_role("checkbox", name="NC-value").check()
    expect(page.get_by_role("columnheader", name="NC-value")).to_be_visible()


def test_an_empty_desk_fills_once_the_documents_are_read(site, page):
    project_id = site.create_project("Waiting")
    page.goto(f"/projects/{project_id}/desk/")
    expect(page.get_by_role("heading", name="There are no candidates yet")).to_be_visible()
    site.upload(project_id, TEXTS)
    expect(page.get_by_role("listbox", name="Concordance")).to_be_visible(timeout=60_000)
