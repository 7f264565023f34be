import io
import json
import zipfile
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction.messages import InputError
from review.archive import tables
from review.archive.restoring import restore_project
from review.archive.tables import TABLES
from review.archive.writing import stream_archive
from review.decisions.editing import rename
from review.decisions.recording import Subject, decide, undo
from review.decisions.state import review_state
from review.exchange.importing import stage_import, start_import
from review.live import load_live
from review.models.comparisons import CostMatrix, Promotion
from review.models.projects import Membership, Project, Role
from review.models.references import ReferenceCorpus
from review.models.termbase import Concept, Termbase
from review.projects.lifecycle import create_project
from review.termbase.adopting import add_equivalent, adopt_context
from review.termbase.sharing import join_termbase
from tests.archive.contents import contents
from tests.reading.samples import zipped
from tests.support_projects import reloaded, upload

# Each of these is rebuilt after a restore, or belongs to the installation.
LEFT_OUT = {
    "Project": "termbase ranking reference created_at",
    "Document": "source state digest batch words",
    "Run": "path",
    "Ranking": "path last_decision",
    "Decision": "user",
    "TermImport": "user job",
    "Revision": "batch",
}
MODELS_LEFT_OUT = "ApiToken Comparison Hand Invitation Job Membership ReferenceCorpus Termbase Trial Worker"


def archive_of(project):
    return b"".join(stream_archive(project))


def restore(user, data):
    return restore_project(user, io.BytesIO(data))


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def worked(project, owner, teammate, run_jobs):
    """A project with a row in every table."""
    upload(project, {"empty.txt": "", "broken.zip": "not a ZIP"})
    undone, subject = uuid4(), Subject("yaw drive", ["yaw drive", "yaw drives"])
    [term] = decide(project, owner, [subject], "accept", batch=uuid4(), ranking_id=project.ranking_id, drawn=0.01)
    decide(project, teammate, [Subject("next section")], "reject", batch=uuid4(), reason="general", note="ñ\n\\u0000")
    decide(project, teammate, [Subject("gearbox")], "reject", batch=undone)
    undo(project, teammate, undone)
    rename(project, owner, Subject("hub"), "Hub", batch=uuid4())
    add_equivalent(project, teammate, term, "es", "motor de orientación")
    run = load_live(project).run
    adopt_context(project, owner, term, run.corpus, int(run.occurrences.of(run.match(["yaw drive"])[0])[0][0]))
    glossary = SimpleUploadedFile("glossary.csv", b"en,es,definition\nrotor blade,pala,A wing that turns.\n")
    start_import(stage_import(project, owner, glossary))
    CostMatrix.objects.create(project=project, false_positive=1, false_negative=3, true_positive=0, true_negative=0)
    Promotion.objects.create(project=project, previous_threshold=0.25)
    Project.objects.filter(pk=project.pk).update(threshold=0.4, min_count=1, overlap_share=0.3)
    run_jobs()
    return reloaded(project, owner)


def test_every_model_and_field_is_archived_or_left_out_on_purpose():
    by_model = {table.model: table for table in TABLES}
    for model in apps.get_app_config("review").get_models(include_auto_created=True):
        if model.__name__ not in MODELS_LEFT_OUT.split():
            accounted = {"project", "termbase", *by_model[model].columns, *LEFT_OUT.get(model.__name__, "").split()}
            assert {field.name for field in model._meta.fields} <= accounted, model


def test_a_restored_project_holds_all_that_the_first_did_and_review_goes_on(worked, outsider, teammate, run_jobs):
    data = archive_of(worked)
    restored, remarks = restore(outsider, data)
    assert all(contents(data).values())
    assert (contents(archive_of(restored)), remarks) == (contents(data), [])
    assert list(restored.memberships.values_list("user", "role")) == [(outsider.pk, Role.OWNER)]
    assert set(restored.decisions.values_list("author", "user")) == {("owner", None), ("teammate", None)}

    run_jobs()
    restored = reloaded(restored, outsider)

    def outcome(project):
        live = load_live(project)
        statuses = review_state(project, live).status.tolist()
        documents = list(project.documents.values_list("name", "state", "words", "reason"))
        return sorted(zip(live.run.table["term"], statuses, strict=True)), documents

    assert outcome(restored) == outcome(worked)
    decide(restored, outsider, [Subject("blade tip")], "accept", batch=uuid4())
    assert [Concept.objects.filter(termbase=each.termbase_id).count() for each in (worked, restored)] == [2, 3]


def test_a_shared_termbase_comes_whole_without_the_other_projects_data(worked, owner):
    other = create_project(owner, "Confidential job", "en")
    join_termbase(other, owner, worked)
    other = reloaded(other, owner)
    decide(other, owner, [Subject("tower flange")], "accept", batch=uuid4(), note="Private remark")
    data = archive_of(worked)
    assert not any(word in member for member in members_of(data).values() for word in (b"Confidential", b"Private"))
    restored, _ = restore(owner, data)
    assert restored.termbase_id != worked.termbase_id
    assert restored.termbase.concepts.filter(terms__text="tower flange").exists()


def test_a_reference_corpus_is_found_by_name_only_by_who_may_use_it(empty_project, owner, outsider):
    empty_project.reference = ReferenceCorpus.objects.create(name="News", language="en", owner=owner, stored_in="x")
    data = archive_of(empty_project)
    assert restore(owner, data).project.reference == empty_project.reference
    restored, [remark] = restore(outsider, data)
    assert (restored.reference, "“News”, which is not here" in str(remark)) == (None, True)


def test_a_damaged_foreign_or_newer_archive_is_refused_and_leaves_nothing(worked, owner, settings):
    data = archive_of(worked)
    members = members_of(data)

    def with_row(table, **changes):
        first, *rest = members[f"tables/{table}.jsonl"].splitlines()
        return zipped(
            members | {f"tables/{table}.jsonl": b"\n".join([json.dumps(json.loads(first) | changes).encode(), *rest])}
        )

    def with_manifest(**changes):
        return zipped(members | {"manifest.json": json.dumps(json.loads(members["manifest.json"]) | changes)})

    source = next(name for name in members if name.startswith("documents/"))
    refusals = [
        (data[:-100], "damaged or incomplete"),
        (zipped(members, zipfile.ZIP_STORED).replace(b"The rotor", b"The motor"), "damaged or incomplete"),
        (zipped({"a.txt": "text"}), "not a project's archive"),
        (with_manifest(version=2, rows="of another shape"), "newer version"),
        (with_manifest(rows={"terms": tables.MOST_ROWS + 1}), "more than 10000000 records"),
        (zipped({name: content for name, content in members.items() if name != source}), "manifest.json"),
        (zipped(members | {"tables/acceptances.jsonl": b""}), "acceptances.jsonl"),
        (with_row("settings", language="xx"), "no language with the code"),
        (with_row("settings", classifier="os.system"), "settings.jsonl:1"),
        (with_row("documents", year=10**6), "documents.jsonl:1"),
        (with_row("documents", reason={"template": "%(a)999999999s", "values": {"a": ""}}), "documents.jsonl:1"),
        (with_row("terms", status="maybe"), "terms.jsonl:1"),
        (with_row("terms", text="a\0b"), "terms.jsonl:1"),
        (with_row("forms", folded="next section"), "forms.jsonl"),
        (with_row("decisions", term=10**9), "decisions.jsonl"),
        (with_row("decisions", correction={"kind": "rename"}), "decisions.jsonl:1"),
        (with_row("revisions", before=[]), "revisions.jsonl:1"),
    ]
    for broken, reason in refusals:
        with pytest.raises(InputError, match=reason):
            restore(owner, broken)
    assert (Project.objects.count(), Termbase.objects.count()) == (1, 1)
    assert list((settings.MEDIA_ROOT / "projects").iterdir()) == [worked.folder]


def test_a_path_in_an_archive_is_never_followed(worked, owner):
    members = members_of(archive_of(worked))
    members["tables/documents.jsonl"] = members["tables/documents.jsonl"].replace(b"{", b'{"source":"../../x",', 1)
    restored, _ = restore(owner, zipped(members))
    assert restored.documents.first().source_path.resolve().is_relative_to(restored.folder.resolve())


def test_a_project_past_the_limits_is_refused_in_both_directions(project, owner, owner_client, monkeypatch):
    data = archive_of(project)
    monkeypatch.setattr(tables, "MOST_FILES", len(TABLES))
    assert "too large" in owner_client.get(f"/projects/{project.pk}/archive/download/", follow=True).text
    with pytest.raises(InputError, match="more than 16 files"):
        restore(owner, data)


def test_only_an_owner_downloads_and_the_page_restores(project, owner_client, teammate):
    address = f"/projects/{project.pk}/archive/"
    assert "Download the archive" in owner_client.get(address).text
    download = owner_client.get(f"{address}download/")
    assert ".termsite.zip" in download["Content-Disposition"]
    file = SimpleUploadedFile("a.zip", b"".join(download.streaming_content))

    owner_client.force_login(teammate, "django.contrib.auth.backends.ModelBackend")
    Membership.objects.filter(user=teammate).update(role=Role.CURATOR)
    assert owner_client.get(f"{address}download/").status_code == 403
    assert "damaged" in owner_client.post("/projects/restore/", {"file": SimpleUploadedFile("a.zip", b"x")}).text
    assert "The project is restored" in owner_client.post("/projects/restore/", {"file": file}, follow=True).text
