import pytest
from django.urls import reverse

from extraction.messages import InputError
from review.decisions.recording import undo
from review.models.projects import Membership, Role
from review.projects.lifecycle import create_project, delete_project
from review.termbase.adopting import add_equivalent
from review.termbase.editing import create_entry
from review.termbase.sharing import join_termbase, joinable_projects, leave_termbase
from tests.exchange.samples import entry, full_entry
from tests.support_projects import reloaded
from tests.termbase.steps import concept, edit, entries, judge, texts


@pytest.fixture
def spanish(owner):
    return reloaded(create_project(owner, "Eólica", "es"), owner)


def test_projects_in_two_languages_fill_one_entry_which_outlives_either(bare, spanish, owner):
    [hub], _ = judge(bare, owner, "hub")
    judge(spanish, owner, "buje")
    join_termbase(spanish, owner, bare)
    add_equivalent(bare, owner, hub, "es", "buje")
    delete_project(bare)
    assert texts(spanish) == [["hub", "buje"]]


def test_clashing_ids_are_told_apart_when_termbases_join(bare, spanish, owner):
    create_entry(bare, owner, entry("c1", en="hub"))
    create_entry(spanish, owner, entry("c1", es="torre"))
    join_termbase(spanish, owner, bare)
    assert concept(bare, "hub").identifier == "c1" != concept(bare, "torre").identifier


def test_only_an_owner_of_all_its_projects_may_bring_another_into_a_termbase(bare, spanish, owner, outsider):
    own = create_project(outsider, "Mine", "de")
    Membership.objects.create(project=bare, user=outsider, role=Role.CURATOR)
    Membership.objects.create(project=spanish, user=outsider, role=Role.OWNER)
    assert list(joinable_projects(own, outsider)) == [spanish]
    join_termbase(spanish, owner, bare)
    for other in (bare, spanish):
        with pytest.raises(InputError):
            join_termbase(own, outsider, other)


def test_a_shared_termbase_names_no_project_to_a_non_member(bare, spanish, owner, outsider, client):
    judge(bare, owner, "hub")
    join_termbase(spanish, owner, bare)
    Membership.objects.create(project=spanish, user=outsider, role=Role.OWNER)
    client.force_login(outsider, "django.contrib.auth.backends.ModelBackend")
    pages = ["termbase:index", "termbase:share", "exchange:index", "exchange:imports", "exchange:export"]
    urls = [reverse(page, args=[spanish.pk]) for page in pages]
    for url in [*urls, reverse("termbase:entry", args=[spanish.pk, concept(bare, "hub").identifier])]:
        response = client.get(url)
        assert response.status_code == 200
        assert bare.name not in response.text and f"/projects/{bare.pk}/" not in response.text


def test_a_project_leaves_with_a_copy_that_still_follows_its_decisions(bare, spanish, owner):
    create_entry(bare, owner, full_entry())
    with edit(bare, owner, "PB") as changed:
        changed.note = "Edited"
    join_termbase(spanish, owner, bare)
    _, batch = judge(spanish, owner, "buje")
    leave_termbase(spanish)
    assert entries(spanish) == entries(bare) and concept(spanish, "PB").revisions.count() == 1
    undo(spanish, owner, batch)
    assert (len(entries(spanish)), len(entries(bare))) == (1, 2)
