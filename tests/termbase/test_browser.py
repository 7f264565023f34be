import pytest
from playwright.sync_api import expect

from tests.support_pages import accessibility_faults
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser

GLOSSARY = "rotor blades;lapát\nhub;agy\n<b>boss;tengelyagy\n".encode("cp1252")


def test_a_glossary_is_previewed_imported_edited_merged_and_exported(site, page):
    project = site.create_project("Termbase", TEXTS)
    page.goto(f"/projects/{project}/termbase/")
    page.get_by_role("link", name="Import a glossary").click()
    page.get_by_label("File").set_input_files({"name": "client.csv", "mimeType": "text/csv", "buffer": GLOSSARY})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose the language of column 2")
    assert not accessibility_faults(page)
    page.get_by_label("Language of column 2").select_option("hu")
    page.get_by_role("button", name="Import the list").click()
    expect(page.locator(".term-columns")).to_have_text("<b>boss", timeout=60_000)

    page.get_by_role("link", name="Open the termbase").click()
    page.get_by_role("searchbox").fill("AGY")
    expect(page.locator("#entries tbody tr")).to_have_count(2)
    assert not accessibility_faults(page)
    page.get_by_role("link", name="hub", exact=True).click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Definition", exact=True).fill("The rotor's centre.")
    page.get_by_role("button", name="Remove").nth(1).click()
    page.get_by_role("button", name="Add an equivalent").click()
    page.keyboard.type("kerékagy")
    assert not accessibility_faults(page)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".entry-history ins").first).to_contain_text("kerékagy")

    page.get_by_text("More").click()
    page.get_by_role("link", name="Merge with another entry").click()
    page.get_by_role("searchbox").fill("boss")
    page.get_by_role("button", name="Merge this one in").click()
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".page-header .badge")).to_have_text("Approved")
    assert not accessibility_faults(page)

    page.get_by_role("link", name="Export").click()
    page.get_by_label("DeepL").check()
    page.get_by_label("Entries").select_option("approved")
    expect(page.locator("#export [role=status]")).to_contain_text("outside the chosen limits: 1.")
    assert not accessibility_faults(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text(encoding="utf-8") == "hub\tkerékagy\n<b>boss\tkerékagy\n"
