from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from review.decisions.editing import rename
from review.decisions.subjects import Subject
from review.models.projects import Project
from tests.api.conftest import Caller
from tests.reading.samples import tmx
from tests.support_projects import upload


@pytest.fixture
def at(project):
    return f"projects/{project.pk}"


def statuses(api, at, text):
    return [each["status"] for each in api.get(f"{at}/candidates", text=text)["items"] if each["term"] == text]


def test_a_project_is_made_changed_and_deleted(api):
    assert api.send("post", "projects", name="Wind", language="xx").status_code == 422
    at = f"projects/{api.send('post', 'projects', name='Wind', language='en').json()['id']}"
    assert api.send("get", f"{at}/candidates").status_code == 409
    assert api.send("patch", at, min_count=2, overlap_share=25).status_code == 200
    assert api.send("patch", at, name="").status_code == 422
    shown = api.get(at)
    assert [shown[key] for key in ("name", "min_count", "overlap_share", "role")] == ["Wind", 2, 25, "owner"]
    assert api.send("delete", at).status_code == 204
    assert not Project.objects.exists()


def test_an_upload_is_a_job_that_can_be_cancelled_and_retried(api, empty_project, run_jobs):
    at = f"projects/{empty_project.pk}"
    files = [SimpleUploadedFile("a.txt", b"The yaw drive turns the nacelle."), SimpleUploadedFile("b.txt", b"")]
    job = f"{at}/jobs/{api.upload(f'{at}/documents', files=files).json()['id']}"
    assert api.send("post", f"{job}/cancel").json()["state"] == "cancelled"
    assert api.get(f"{at}/jobs", active=True)["count"] == 0
    assert api.send("post", f"{job}/retry").json()["is_active"]
    run_jobs()
    assert (api.get(job)["state"], api.get(at)["word_count"]) == ("done", 6)
    [skipped] = api.get(f"{at}/documents", state="skipped")["items"]
    assert skipped["reason"] == "The file is empty."
    assert api.send("delete", f"{at}/documents/{skipped['id']}").status_code == 204
    assert api.get(f"{at}/documents")["count"] == 1


def test_pages_of_candidates_follow_each_other(api, at):
    whole = api.get(f"{at}/candidates", sort="-count", length=2, limit=20)
    assert whole["items"][0]["term"] == "wind turbine"
    assert api.get(f"{at}/candidates", sort="-count", length=2, offset=5, limit=15) == whole | {
        "items": whole["items"][5:]
    }
    assert api.get(f"{at}/candidates", offset=2**31 - 1)["items"] == []


def test_the_concordance_takes_any_form_and_shows_translations(api, at, project, run_jobs):
    upload(project, {"memory.tmx": tmx([{"en": "Oil the yaw drive of the turbine.", "es": "Engrase el motor."}])})
    run_jobs()
    found = api.get(f"{at}/concordance", term="Yaw drives", offset=3)
    assert found["count"] == 4
    assert [(line["document"], line["keyword"], line["translation"]) for line in found["items"]] == [
        ("memory.tmx", "yaw drive", {"language": "es", "text": "Engrase el motor."})
    ]


def test_a_decision_is_stored_once_and_can_be_undone(api, at):
    step = {"terms": ["yaw drives", "blade tip"], "verdict": "accept", "note": "sure"}
    first, again = (api.send("put", f"{at}/decisions/1", **step).json() for _ in range(2))
    assert first == again == {"items": [{"term": term, "status": "accepted"} for term in ("yaw drive", "blade tip")]}
    assert [(each["author"], each["note"]) for each in api.get(f"{at}/decisions")["items"]] == [("owner", "sure")] * 2
    assert api.send("put", f"{at}/decisions/1", **step | {"verdict": "reject"}).status_code == 409
    assert api.send("put", f"{at}/decisions/1", **step | {"terms": ["gearbox"]}).status_code == 409
    assert api.send("delete", f"{at}/decisions/1").json() == {"count": 2}
    api.send("put", f"{at}/decisions/1", **step)
    assert statuses(api, at, "yaw drive") == ["open"]


def test_two_users_may_use_one_key_and_only_a_curator_rules(api, at, teammate):
    other = Caller(teammate)
    api.send("put", f"{at}/decisions/1", terms=["blade tip"], verdict="accept")
    other.send("put", f"{at}/decisions/1", terms=["blade tip"], verdict="reject")
    assert statuses(api, at, "blade tip") == ["disputed"]
    assert other.send("put", f"{at}/decisions/2", terms=["blade tip"], verdict="reject", ruling=True).status_code == 403
    api.send("put", f"{at}/decisions/2", terms=["blade tip"], verdict="accept", ruling=True)
    assert statuses(api, at, "blade tip") == ["accepted"]


def test_a_term_that_is_no_candidate_is_taken_only_when_asked(api, at, run_jobs):
    step = {"terms": ["gearbox", "facing the wind"], "verdict": "accept"}
    assert "“facing the wind” is not a candidate" in api.send("put", f"{at}/decisions/1", **step).json()["detail"]
    assert api.get(f"{at}/decisions")["count"] == 0
    api.send("put", f"{at}/decisions/1", **step, add=True)
    run_jobs()
    assert statuses(api, at, "facing the wind") == ["accepted"]


def test_a_renamed_candidate_is_decided_by_the_name_that_the_list_shows(api, at, project, owner):
    rename(project, owner, Subject("yaw brake"), "azimuth brake", batch=uuid4())
    api.send("put", f"{at}/decisions/1", terms=["azimuth brake"], verdict="accept")
    assert statuses(api, at, "azimuth brake") == ["accepted"]


def test_reviewers_get_their_own_queues_and_second_opinions_are_blind(api, at, teammate):
    api.send("patch", at, overlap_share=100)
    decided = api.send("post", f"{at}/queue", count=1).json()["items"][0]["term"]
    api.send("put", f"{at}/decisions/1", terms=[decided], verdict="accept")
    held = {offer["term"] for offer in api.send("post", f"{at}/queue", count=5).json()["items"]}
    offers = Caller(teammate).send("post", f"{at}/queue").json()["items"]
    assert held.isdisjoint(offer["term"] for offer in offers)
    assert [(each["term"], each["status"], each["score"]) for each in offers if each["blind"]] == [
        (decided, "open", None)
    ]


def test_retraining_with_labels_of_one_class_is_refused_in_words(api, at):
    api.send("put", f"{at}/decisions/1", terms=["gearbox"], verdict="accept")
    response = api.send("post", f"{at}/retrain")
    assert (response.status_code, "1 accepted and 0 rejected" in response.json()["detail"]) == (400, True)


def test_a_list_goes_in_with_its_columns_named_comes_out_and_is_undone(api, at, run_jobs):
    assert api.upload(f"{at}/imports", file=SimpleUploadedFile("empty.csv", b"")).status_code == 400
    file = SimpleUploadedFile("list.csv", b"pala;rotor blade\nbuje;hub\n")
    started = api.upload(f"{at}/imports", file=file, columns="term:es,term:en", header_row=0).json()
    run_jobs()
    assert [each["counts"]["read"] for each in api.get(f"{at}/imports")["items"]] == [2]
    [entry] = api.get(f"{at}/termbase", offset=1)["items"]
    assert [(term["language"], term["text"]) for term in entry["terms"]] == [("en", "rotor blade"), ("es", "pala")]
    assert "hub\tbuje" in api.send("get", f"{at}/export", format="deepl", target="es").text
    assert api.get(f"{at}/export/summary", format="deepl")["entries"] == 2
    assert api.send("delete", f"{at}/imports/{started['id']}").status_code == 204
    assert api.get(f"{at}/termbase")["count"] == 0


@pytest.mark.parametrize("text", ["a\0b", "\ud800"])
def test_text_that_no_database_holds_is_refused(api, at, text):
    assert api.send("post", "projects", name=text).status_code == 400
    assert api.send("put", f"{at}/decisions/1", terms=[text], verdict="accept", add=True).status_code == 400


def test_huge_numbers_are_refused(api, at):
    huge = 10**30
    for path in f"projects/{huge}", f"{at}/jobs/{huge}", f"{at}/imports/{huge}":
        assert api.send("get", path).status_code == 404
    for name in "offset", "limit", "length", "min_count", "document":
        assert api.send("get", f"{at}/candidates", **{name: huge}).status_code == 422
    assert api.send("put", f"{at}/decisions/1", terms=["hub"], verdict="accept", ranking=huge).status_code == 422
