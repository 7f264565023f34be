"""What the middleware, the upload handler and the error pages do for every request."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from hypothesis import given
from hypothesis import strategies as st
from psutil import Process

JSON = "application/json"


def received(contents):
    files = [SimpleUploadedFile(f"{number}.txt", content) for number, content in enumerate(contents)]
    request = RequestFactory().post("/", {"files": files})
    return request, request.FILES.getlist("files")


@given(st.lists(st.binary(max_size=300), min_size=1, max_size=5), st.integers(0, 300))
def test_uploaded_files_read_back_as_they_were_sent_in_any_order(contents, offset):
    request, files = received(contents)
    for file, content in reversed(list(zip(files, contents, strict=True))):
        assert (file.size, file.read()) == (len(content), content)
        file.seek(offset)
        assert file.read(7) == content[offset : offset + 7]
        file.close()
    request.close()


def test_an_uploaded_archive_can_be_opened_in_place():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("a.txt", "wind " * 50_000)
    request, files = received([b"before", archive.getvalue(), b"after"])
    assert zipfile.ZipFile(files[1]).read("a.txt") == b"wind " * 50_000
    request.close()


def test_thousands_of_uploaded_files_hold_one_open_file_until_the_request_ends():
    before = Process().num_fds()
    request, files = received([b"wind " * 300] * 3000)
    assert (len(files), Process().num_fds()) == (3000, before + 1)
    request.close()
    assert Process().num_fds() == before


@pytest.mark.parametrize(
    "send",
    [
        lambda client: client.get("/join/a%00b/"),
        lambda client: client.get("/?search=a%00b"),
        lambda client: client.post("/login/", {"username": "a\0b", "password": "x"}),
        lambda client: client.post("/projects/new/", "name=a%00b", "application/x-www-form-urlencoded"),
        lambda client: client.post("/projects/new/", '{"list": [{"note": "a\\u0000b"}]}', JSON),
        lambda client: client.post("/projects/new/", '{"note": "half a pair \\ud83d"}', "text/plain"),
        lambda client: client.post("/projects/new/", "[" * 100_000, JSON),
        lambda client: client.get("/", headers={"Cookie": r'termsite_session="abcdefgh\000"'}),
    ],
    ids=["path", "query", "multipart", "form", "json", "surrogate", "nesting", "cookie"],
)
def test_text_that_cannot_be_stored_is_refused_with_a_reason(owner_client, send):
    answer = send(owner_client)
    assert answer.status_code == 400
    assert "a character that Termsite can’t take" in answer.text


def test_json_that_only_mentions_an_escape_passes(owner_client):
    assert owner_client.post("/projects/new/", '{"note": "\\\\u0000 \\ud83d\\ude00"}', JSON).status_code == 200


def test_pages_may_load_nothing_from_another_site_and_stay_out_of_shared_caches(owner_client):
    page = owner_client.get("/")
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
    assert "private" in page["Cache-Control"]


def test_a_missing_page_says_so(owner_client):
    answer = owner_client.get("/no/such/page/")
    assert (answer.status_code, "There is no such page" in answer.text) == (404, True)


def test_an_expired_form_says_what_to_do(db):
    answer = Client(enforce_csrf_checks=True).post("/login/", {"username": "ana"})
    assert (answer.status_code, "reload the page" in answer.text) == (403, True)


def test_an_unknown_host_name_names_the_setting(client):
    answer = client.get("/login/", headers={"Host": "terms.example.org"})
    assert (answer.status_code, "TERMSITE_URL" in answer.text) == (400, True)


def test_too_many_files_are_refused_with_advice(owner_client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    answer = owner_client.post("/projects/new/", {"files": [SimpleUploadedFile("a.txt", b"a")] * 3})
    assert (answer.status_code, "as a ZIP" in answer.text) == (400, True)


def test_a_fault_shows_a_plain_page_and_no_details(owner_client, empty_project, monkeypatch):
    def fail(project):
        raise RuntimeError("a private detail")

    monkeypatch.setattr("review.templatetags.jobs.jobs_to_show", fail)
    owner_client.raise_request_exception = False
    answer = owner_client.get(f"/projects/{empty_project.pk}/jobs/")
    assert (answer.status_code, "Something went wrong" in answer.text) == (500, True)
    assert "private detail" not in answer.text
