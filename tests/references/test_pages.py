import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from review.live import load_live
from review.models.projects import Membership, Role
from review.models.references import ReferenceCorpus
from review.projects.lifecycle import create_project
from review.references import lifecycle
from review.references.comparison import rfr_by_reference
from tests.support_projects import reloaded

NEWS = b"The wind farm opened on Monday. Secret plans for a second wind farm are ready."
FICTION = b"She felt the cold wind on her face as she walked home."


def log_in(client, user):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")


def upload(client, **fields):
    return client.post(reverse("references:index"), {"name": "General", "language": "en", **fields}, follow=True)


def general_frequency(project, user, term):
    run = load_live(reloaded(project, user)).run
    return run.table["general"][int(run.match([term])[0])]


@pytest.fixture
def reference(owner_client, run_jobs):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in {"news/a.txt": NEWS, "fiction/b.txt": FICTION, "fiction/empty.txt": b""}.items():
            zipped.writestr(name, data)
    upload(owner_client, files=SimpleUploadedFile("general.zip", archive.getvalue()))
    run_jobs()
    return ReferenceCorpus.objects.get()


def test_an_uploaded_corpus_shows_its_subcorpora_and_skipped_files_but_no_text(reference, owner_client):
    page = owner_client.get(reverse("references:index")).text
    assert reference.subcorpora == [["fiction", 12], ["news", 15]]
    assert "A corpus of 27 words" in page
    assert "general.zip/fiction/empty.txt" in page
    assert "Secret" not in page
    assert not reference.sources_folder.exists()


def test_a_project_is_measured_against_its_reference_until_that_is_deleted(
    reference, project, owner, owner_client, run_jobs
):
    built_in = general_frequency(project, owner, "wind farm")
    owner_client.post(reverse("references:choose", args=[project.pk]), {"reference": reference.pk})
    run_jobs()
    assert general_frequency(project, owner, "wind farm") == pytest.approx(2 / 27 * 1e6)
    owner_client.post(reverse("references:delete", args=[reference.pk]))
    run_jobs()
    assert general_frequency(project, owner, "wind farm") == built_in
    assert not reference.folder.exists()


def test_rfr_is_compared_over_the_references_that_the_user_may_use(reference, project, owner, teammate):
    live = load_live(project)
    rows = live.run.match(["wind farm"])
    names = [[ratios.name for ratios in rfr_by_reference(project, user, live, rows)] for user in (owner, teammate)]
    assert names == [["Built-in frequencies", "General", "General: fiction", "General: news"], ["Built-in frequencies"]]


def test_a_private_reference_can_be_neither_seen_nor_used_by_others(reference, project, teammate, client):
    Membership.objects.filter(user=teammate).update(role=Role.OWNER)
    log_in(client, teammate)
    assert "27 words" not in client.get(reverse("references:index")).text
    client.post(reverse("references:choose", args=[project.pk]), {"reference": reference.pk})
    assert reloaded(project, teammate).reference is None


def test_a_shared_reference_serves_others_who_still_cannot_manage_it(reference, owner, outsider, client):
    own, theirs = create_project(owner, "Own", "en"), create_project(outsider, "Theirs", "en")
    lifecycle.choose_reference(own, reference)
    client.post(reverse("references:share", args=[reference.pk]), {"shared": ""})
    log_in(client, outsider)
    page = client.get(reverse("references:index")).text
    assert "27 words" in page
    assert "empty.txt" not in page
    for action in ("share", "retry", "delete"):
        assert client.post(reverse(f"references:{action}", args=[reference.pk])).status_code == 404
    client.post(reverse("references:choose", args=[theirs.pk]), {"reference": reference.pk})
    assert reloaded(theirs, outsider).reference == reference

    log_in(client, owner)
    client.post(reverse("references:share", args=[reference.pk]))
    assert (reloaded(own, owner).reference, reloaded(theirs, outsider).reference) == (reference, None)


def test_a_reference_in_another_language_cannot_be_chosen(reference, empty_project, owner, owner_client):
    ReferenceCorpus.objects.update(language="fr")
    owner_client.post(reverse("references:choose", args=[empty_project.pk]), {"reference": reference.pk})
    assert reloaded(empty_project, owner).reference is None


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (b"the 900\nwind 100\n", "list that counts 1,000 words"),
        (b"wind 100\nthe 9000\n", "the&nbsp;(9,000) · wind&nbsp;(100)"),
        (b"the\nwind\n", "each line needs a word"),
    ],
)
def test_a_frequency_list_is_read_or_refused_with_its_cause(owner_client, run_jobs, data, shown):
    upload(owner_client, files=SimpleUploadedFile("list.txt", data))
    run_jobs()
    assert shown in owner_client.get(reverse("references:index")).text


def test_an_upload_without_files_is_refused(owner_client):
    assert "Choose documents" in upload(owner_client).text
    assert not ReferenceCorpus.objects.exists()


@pytest.mark.browser
def test_a_chosen_folder_keeps_its_subcorpora(page, tmp_path):
    for name, data in {"news": NEWS, "fiction": FICTION}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "text.txt").write_bytes(data)
    page.goto("/references/")
    page.get_by_label("Name").fill("From a folder")
    page.get_by_label("Or a folder").set_input_files(tmp_path)
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("fiction (12) · news (15)")).to_be_visible(timeout=60_000)
