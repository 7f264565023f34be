import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from review.exchange.entry import Designation
from review.models.projects import Membership, Role
from review.termbase.editing import create_entry, delete_entry
from tests.exchange.samples import entry, full_entry
from tests.termbase.steps import edit, entries, judge, texts


def url(name, project, *arguments):
    return reverse(name, args=[project.pk, *arguments])


def as_shown(response):
    """What a browser would send for the editor, untouched."""
    editor = response.context["editor"]
    sets = (editor.terms, editor.definitions)
    forms = [editor.concept, *(each.management_form for each in sets), *editor.terms, *editor.definitions]
    return {field.html_name: field.value() for form in forms for field in form if field.value() not in (None, False)}


@pytest.fixture
def editor_url(bare, owner):
    return url("termbase:edit", bare, create_entry(bare, owner, full_entry()).identifier)


def test_saving_an_untouched_editor_changes_nothing(bare, owner_client, editor_url):
    assert owner_client.post(editor_url, as_shown(owner_client.get(editor_url))).status_code == 302
    assert entries(bare) == [full_entry()] and bare.termbase.concepts.get().version == 1


def test_the_second_of_two_editors_sees_the_conflict_and_keeps_their_text(bare, owner_client, editor_url):
    form = as_shown(owner_client.get(editor_url))
    owner_client.post(editor_url, form | {"subject_field": "First"})
    second = owner_client.post(editor_url, form | {"subject_field": "Second"})
    assert (second.status_code, entries(bare)[0].subject_field) == (409, "First")
    assert "<del>First</del> <ins>Second</ins>" in second.text
    owner_client.post(editor_url, as_shown(second))
    assert entries(bare)[0].subject_field == "Second"


def test_what_was_typed_survives_the_entrys_deletion(bare, owner_client, editor_url):
    form = as_shown(owner_client.get(editor_url))
    delete_entry(bare, bare.termbase.concepts.get(), 1)
    refused = owner_client.post(editor_url, form | {"note": "Mine"})
    owner_client.post(url("termbase:create", bare), as_shown(refused))
    assert (refused.status_code, entries(bare)[0].note) == (409, "Mine")


@pytest.mark.parametrize("fault", [{"term-0-text": ""}, {"term-1-text": "pitch bearing"}, {"term-0-language": "x y"}])
def test_a_faulty_edit_is_shown_again_and_not_saved(bare, owner_client, editor_url, fault):
    response = owner_client.post(editor_url, as_shown(owner_client.get(editor_url)) | fault)
    assert "errorlist" in response.text and entries(bare) == [full_entry()]


def test_saving_can_go_on_to_the_next_entry_that_the_filter_finds(bare, owner, owner_client):
    for each in (entry("a", en="axle"), entry("b", en="blade", es="pala"), entry("c", en="cable")):
        create_entry(bare, owner, each)
    first = url("termbase:edit", bare, "a") + "?need=equivalent"
    equivalent = {"term-TOTAL_FORMS": 2, "term-1-language": "es", "term-1-text": "eje", "next": ""}
    response = owner_client.post(first, as_shown(owner_client.get(first)) | equivalent)
    assert (response.url, texts(bare)[0]) == (url("termbase:edit", bare, "c") + "?need=equivalent", ["axle", "eje"])


def test_an_earlier_version_can_be_restored(bare, owner, owner_client):
    hub = create_entry(bare, owner, entry(en="hub", de="Nabe"))
    with edit(bare, owner, "hub") as changed:
        del changed.terms[0]
    owner_client.post(url("termbase:restore", bare, "c1"), {"version": 2, "revision": hub.revisions.get().pk})
    assert texts(bare) == [["Nabe", "hub"]] and hub.revisions.count() == 2


def test_a_whole_filter_is_approved_in_one_step(bare, owner, owner_client):
    judge(bare, owner, "blade tip", "blade root", "hub")
    owner_client.post(url("termbase:set_status", bare) + "?search=blade", {"everything": ""})
    assert [each.status for each in entries(bare)] == ["approved", "approved", "draft"]


@pytest.mark.parametrize(
    ("role", "refused"),
    [
        (Role.VIEWER, {"edit", "restore", "merge", "split", "delete"}),
        (Role.REVIEWER, {"merge", "split", "delete"}),
        (Role.CURATOR, set()),
    ],
)
def test_each_role_may_do_only_its_part(bare, owner, outsider, client, role, refused):
    create_entry(bare, owner, entry(en="hub"))
    Membership.objects.create(project=bare, user=outsider, role=role)
    client.force_login(outsider, "django.contrib.auth.backends.ModelBackend")
    names = ("entry", "edit", "restore", "merge", "split", "delete")
    assert {name for name in names if client.post(url(f"termbase:{name}", bare, "c1")).status_code == 403} == refused
    for name in ("termbase:set_status", "exchange:imports"):
        assert (client.post(url(name, bare)).status_code == 403) == (role < Role.CURATOR)
    assert client.post(url("termbase:share", bare)).status_code == 403


def test_the_list_shows_markup_as_text_in_a_fixed_number_of_queries(bare, owner, owner_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert "&lt;b&gt;hub" in owner_client.get(url("termbase:index", bare)).text
        return len(captured)

    judge(bare, owner, "<b>hub")
    with_one = queries()
    judge(bare, owner, *(f"term {number}" for number in range(20)))
    assert queries() == with_one


def test_the_accepted_terms_download_with_their_forms_and_counts(project, owner, owner_client):
    judge(project, owner, "-OH group", "gearbox")
    judge(project, owner, "hub", origin="model")
    judge(project, owner, "year", verdict="reject")
    assert owner_client.get(url("exchange:accepted", project)).content.decode("utf-8-sig").splitlines() == [
        "term,forms,count,documents,accepted_by",
        "hub,hub,4,3,model",
        "gearbox,gearbox,3,1,reviewer",
        "'-OH group,'-OH group,0,0,reviewer",
    ]


def test_the_entries_that_a_filter_finds_go_to_the_desk(project, owner, owner_client):
    judge(project, owner, "yaw drive", "gearbox", "hub")
    with edit(project, owner, "hub") as hub:
        hub.terms.append(Designation("de", "Nabe"))
    desk = owner_client.post(url("termbase:complete", project) + "?need=equivalent", follow=True)
    assert [offer["key"] for offer in desk.context["config"]["list"]] == ["gearbox", "yaw drive"]
