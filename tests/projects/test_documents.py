import gc
import io
import shutil
import weakref
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from extraction.reading.formats import FORMATS
from review.live import load_live
from review.models.documents import Document
from review.models.jobs import Job
from review.pipeline import tagging
from review.projects.lifecycle import create_project
from tests.support_projects import TEXTS, reloaded, upload

SPANISH = (
    "El aerogenerador es una máquina que convierte la energía del viento en electricidad. Las palas del rotor giran "
    "con el viento y mueven un eje que está dentro de la góndola. Cuando el viento es muy fuerte, el sistema de "
    "control cambia el ángulo de las palas para que no se rompan, pero también hay un freno en el eje. Los parques "
    "eólicos son grupos de máquinas que se instalan sobre las montañas o en el mar, donde hay más viento."
)
SECRET = "The zirconium flywheel stores energy. A zirconium flywheel spins in a vacuum."


def count_of(project, user, term):
    run = load_live(reloaded(project, user)).run
    (row,) = run.rows_of_forms([term])
    return run.table["count"][int(row)] if row >= 0 else 0


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def test_uploading_many_files_gives_a_ranked_list(owner_client, owner, empty_project, run_jobs):
    files = [SimpleUploadedFile(name, text.encode()) for name, text in TEXTS.items()]
    owner_client.post(reverse("projects:documents_upload", args=[empty_project.pk]), {"files": files})
    run_jobs()
    assert count_of(empty_project, owner, "yaw drive") == 3
    assert "yaw drive" in owner_client.get(reverse("candidates:index", args=[empty_project.pk]), {"text": "yaw"}).text


def test_each_bad_file_gets_its_reason_and_the_others_load(owner_client, owner, empty_project, run_jobs):
    bad = {"empty.txt": b"", "photo.txt": bytes(range(256)) * 20, "copy.txt": TEXTS["site.txt"], "es.txt": SPANISH}
    upload(empty_project, TEXTS | bad)
    run_jobs()
    reasons = {document.name: document.reason_text for document in empty_project.documents.exclude(state="read")}
    assert reasons.keys() == bad.keys()
    assert "empty" in reasons["empty.txt"] and "site.txt" in reasons["copy.txt"] and "language" in reasons["es.txt"]
    assert reloaded(empty_project, owner).ranking.run.documents == len(TEXTS)
    assert "4 files were not read" in owner_client.get(empty_project.get_absolute_url()).text


def test_with_no_readable_file_the_overview_says_so(owner_client, empty_project, run_jobs):
    upload(empty_project, {"empty.txt": b""})
    run_jobs()
    assert "None of the files could be read" in owner_client.get(empty_project.get_absolute_url()).text


def test_an_upload_without_files_is_refused(owner_client, empty_project):
    response = owner_client.post(reverse("projects:documents_upload", args=[empty_project.pk]), follow=True)
    assert "Choose at least one document" in response.text
    assert not empty_project.jobs.exists()


def test_a_zip_becomes_its_members(owner, empty_project, run_jobs):
    upload(empty_project, {"all.ZIP": zipped(TEXTS | {"__MACOSX/._site.txt": "\0\5"})})
    run_jobs()
    assert {document.name for document in empty_project.documents.all()} == {f"all.ZIP/{name}" for name in TEXTS}
    assert count_of(empty_project, owner, "yaw drive") == 3


def test_tagging_fans_out_and_gives_the_same_candidates(owner, project, run_jobs, monkeypatch):
    monkeypatch.setattr(tagging, "MOST_DOCUMENTS", 1)
    other = create_project(owner, "In parts", "en")
    upload(other, TEXTS)
    run_jobs()
    assert other.documents.values("batch").distinct().count() == len(TEXTS)
    assert load_live(reloaded(other, owner)).run.table.equals(load_live(project).run.table)


def test_adding_a_document_tags_only_that_one(owner, project, run_jobs):
    before = set(project.documents.values_list("pk", "batch"))
    upload(project, {"more.txt": "The yaw drive failed."})
    run_jobs()
    assert before < set(project.documents.values_list("pk", "batch"))
    assert count_of(project, owner, "yaw drive") == 4


def test_adding_a_document_gives_the_list_that_one_upload_of_all_gives(owner, project, run_jobs):
    added = {"zz.txt": "Yaw drives failed. THE YAW DRIVE\n\nThe gear-\nbox of a wind-turbine has rotor blades."}
    at_once = create_project(owner, "At once", "en")
    upload(at_once, TEXTS | added)
    upload(project, added)
    run_jobs()
    stepwise, whole = (load_live(reloaded(each, owner)) for each in (project, at_once))
    assert stepwise.run.table.equals(whole.run.table)
    assert stepwise.scores.tolist() == whole.scores.tolist()
    assert [stepwise.run.corpus.text(number) for number in range(len(TEXTS) + 1)] == [
        whole.run.corpus.text(number) for number in range(len(TEXTS) + 1)
    ]


def test_a_removed_document_leaves_no_text_on_the_disk(owner_client, owner, empty_project, run_jobs):
    documents, _ = upload(empty_project, TEXTS | {"secret.txt": SECRET})
    run_jobs()
    assert count_of(empty_project, owner, "zirconium flywheel") == 2
    owner_client.post(reverse("projects:documents_remove", args=[empty_project.pk]), {"document": documents[-1].pk})
    run_jobs()
    assert count_of(empty_project, owner, "yaw drive") == 3
    assert not [
        path for path in empty_project.folder.rglob("*") if path.is_file() and b"zirconium" in path.read_bytes()
    ]


def test_a_duplicate_takes_the_place_of_a_removed_document(owner_client, owner, project, run_jobs):
    upload(project, {"copy.txt": TEXTS["nacelle.txt"]})
    run_jobs()
    original = project.documents.get(name="nacelle.txt")
    owner_client.post(reverse("projects:documents_remove", args=[project.pk]), {"document": original.pk})
    run_jobs()
    assert project.documents.get(name="copy.txt").state == Document.State.READ
    assert count_of(project, owner, "yaw drive") == 3


def test_removing_every_document_empties_the_list(owner_client, owner, project, run_jobs):
    ids = list(project.documents.values_list("pk", flat=True))
    owner_client.post(reverse("projects:documents_remove", args=[project.pk]), {"document": ids})
    run_jobs()
    assert load_live(reloaded(project, owner)) is None
    assert not [path for path in project.folder.rglob("*") if path.is_file()]


def test_a_document_in_another_language_can_be_read_anyway(owner_client, project, run_jobs):
    (document,), _ = upload(project, {"es.txt": SPANISH})
    run_jobs()
    owner_client.post(reverse("projects:documents_include", args=[project.pk]), {"document": document.pk})
    run_jobs()
    assert project.documents.get(pk=document.pk).state == Document.State.READ


def test_the_first_documents_settle_the_language(owner, run_jobs):
    project = create_project(owner, "Energía eólica")
    upload(project, {"es.txt": SPANISH})
    run_jobs()
    assert reloaded(project, owner).language == "es"
    assert count_of(project, owner, "palas del rotor") == 1


def test_one_long_foreign_document_does_not_outvote_many_short_ones(owner, run_jobs):
    project = create_project(owner, "Energía eólica")
    english = "The rotor of the turbine is turned by the wind, and it drives a generator. " * (len(SPANISH) // 4)
    upload(project, {"a.txt": english} | {f"es-{number}.txt": f"{SPANISH} {number}" for number in range(60)})
    run_jobs()
    assert reloaded(project, owner).language == "es"


def test_a_run_that_has_been_replaced_leaves_memory(owner, owner_client, project, run_jobs):
    candidates = reverse("candidates:index", args=[project.pk])
    assert owner_client.get(candidates).status_code == 200
    earlier = weakref.ref(load_live(project).run)
    upload(project, {"more.txt": "The yaw drive failed."})
    run_jobs()
    assert owner_client.get(candidates).status_code == 200
    gc.collect()
    assert earlier() is None


def test_lost_tagged_text_is_made_again(owner, project, run_jobs):
    shutil.rmtree(project.folder / tagging.BATCHES)
    upload(project, {"more.txt": "The yaw drive failed."})
    run_jobs()
    assert count_of(project, owner, "yaw drive") == 4
    assert not project.jobs.filter(state=Job.State.FAILED).exists()


@pytest.mark.parametrize("page", ["projects:documents_upload", "projects:documents_remove"])
def test_a_reviewer_cannot_change_the_documents(client, teammate, project, page):
    client.force_login(teammate, "django.contrib.auth.backends.ModelBackend")
    assert client.post(reverse(page, args=[project.pk])).status_code == 403


def test_a_typed_citation_outlives_reading_again(owner_client, project, run_jobs):
    document = project.documents.first()
    citation = {"title": "Rotors", "author": "Wind board", "year": 2020}
    owner_client.post(reverse("projects:document_citation", args=[project.pk, document.pk]), citation)
    settings = {"name": project.name, "language": "nl", "overlap_share": 10}
    owner_client.post(reverse("projects:settings", args=[project.pk]), settings)
    run_jobs()
    assert project.documents.values(*citation, "state").first() == citation | {"state": Document.State.FOREIGN}


def test_the_upload_hint_names_every_format(owner_client, empty_project):
    page = owner_client.get(empty_project.get_absolute_url()).text
    assert [each.label for each in FORMATS if each.label not in page] == []
