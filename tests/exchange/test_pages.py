import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from tests.exchange.samples import workbook
from tests.support_projects import TEXTS


def preview(client, project, name, content):
    file = SimpleUploadedFile(name, content)
    return client.post(reverse("exchange:imports", args=[project.pk]), {"file": file}, follow=True)


def test_a_preview_changes_nothing_and_shows_markup_as_text(empty_project, owner_client):
    page = preview(owner_client, empty_project, "<i>.csv", b"en,es,<u>\n<b>,negrita,x\n").text
    assert "Entries: 1. Terms in English: 1." in page
    assert all(f"&lt;{tag}&gt;" in page and f"<{tag}>" not in page for tag in "ibu")
    assert not empty_project.terms.exists() and not empty_project.jobs.exists()


def test_another_sheet_gets_its_own_columns(empty_project, owner_client):
    book = workbook(Parts=[["EN", "ES"], ["hub", "buje"], ["mast", "mástil"]], Loads=[["gust"]])
    first = preview(owner_client, empty_project, "terms.xlsx", book)
    assert "Only the sheet “Parts” is read, not: Loads." in first.text
    shown = {"shown_sheet": "Parts", "role": ["term", "term"], "language": ["en", "es"]}
    second = owner_client.post(first.request["PATH_INFO"], shown | {"sheet": "Loads"})
    assert second.context["found"].texts_in("en") == ["gust"]


def test_an_unreadable_list_is_not_imported_even_on_request(empty_project, owner_client):
    address = preview(owner_client, empty_project, "terms.tbx", b"<martif>").request["PATH_INFO"]
    assert "not well formed" in owner_client.post(address, {"start": ""}).text
    assert not empty_project.jobs.exists()


def test_an_empty_termbase_is_no_download(empty_project, owner_client):
    assert (
        "termbase is empty" in owner_client.get(reverse("exchange:export", args=[empty_project.pk]), follow=True).text
    )


@pytest.mark.browser
def test_a_list_is_corrected_in_its_preview_imported_and_exported(site, page):
    def serious_faults():
        return [each for each in Axe().run(page).response["violations"] if each["impact"] in ("serious", "critical")]

    project_id = site.create_project("Glossary", TEXTS)
    page.goto(f"/projects/{project_id}/imports/")
    typed = "yaw drive = forgató\nspar cap = főtartó\n".encode()
    page.get_by_label("File").set_input_files({"name": "typed.txt", "mimeType": "text/plain", "buffer": typed})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("button", name="Import the list")).to_be_disabled()
    assert not serious_faults()
    page.get_by_label("Language of column 2").select_option("hu")
    page.get_by_role("button", name="Import the list").click()
    expect(page.locator(".term-columns")).to_have_text("spar cap", timeout=60_000)

    page.get_by_role("link", name="Export", exact=True).click()
    page.get_by_label("DeepL").check()
    expect(page.get_by_text("their first-choice equivalent")).to_be_visible(timeout=60_000)
    assert not serious_faults()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_bytes() == typed.replace(b" = ", b"\t")
