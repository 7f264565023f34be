from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from extraction.messages import InputError
from review.decisions import editing as corrections
from review.decisions.recording import Subject, undo
from review.exchange.entry import Definition, Designation
from review.models.projects import Membership, Role
from review.termbase import editing
from review.termbase.entries import sync_entries
from review.termbase.history import history
from review.termbase.listing import find_concepts
from tests.exchange.samples import entry, full_entry
from tests.support_projects import reloaded
from tests.termbase.steps import concept, edit, entries, judge, texts


def test_an_accepted_term_has_a_draft_entry_until_the_acceptance_is_undone(bare, owner):
    _, batch = judge(bare, owner, "hub", "tower")
    judge(bare, owner, "year", verdict="reject")
    assert [(each.terms, each.status) for each in entries(bare)] == [
        ([Designation("en", text, "preferred")], "draft") for text in ("hub", "tower")
    ]
    undo(bare, owner, batch)
    assert entries(bare) == []


def test_undoing_an_acceptance_keeps_edited_content_and_its_id(bare, owner):
    _, batch = judge(bare, owner, "hub")
    with edit(bare, owner, "hub") as hub:
        hub.definitions.append(Definition("en", "The centre."))
    undo(bare, owner, batch)
    assert [(each.definitions, each.status) for each in entries(bare)] == [(hub.definitions, "unaccepted")]
    judge(bare, owner, "Hub")
    assert entries(bare) == [hub]


def test_rejecting_a_term_leaves_an_entry_that_was_there_before(bare, owner):
    editing.create_entry(bare, owner, entry(en="hub"))
    judge(bare, owner, "hub")
    judge(bare, owner, "hub", verdict="reject")
    assert entries(bare) == [entry(en="hub")]


def test_the_models_acceptance_is_marked_until_a_person_vouches(bare, owner):
    judge(bare, owner, "hub", "tower", "nacelle", origin="model")
    judge(bare, owner, "hub")
    tower = concept(bare, "tower")
    editing.set_status(bare, owner, {tower.pk: tower.version}, "approved")
    assert [each.by_model for each in entries(bare)] == [False, False, True]


def test_the_entry_follows_the_desks_corrections(bare, owner):
    judge(bare, owner, "wind turbines", "WT")
    identifier = concept(bare, "wind turbines").identifier
    corrections.rename(bare, owner, Subject("wind turbines"), "wind turbine", batch=uuid4())
    corrections.merge(bare, owner, Subject("wind turbines"), Subject("WT"), batch=uuid4())
    [merged] = entries(bare)
    assert [(term.text, term.kind) for term in merged.terms] == [("wind turbine", ""), ("WT", "acronym")]
    assert merged.identifier == identifier


def test_syncing_takes_as_many_queries_for_forty_terms_as_for_two(bare, owner):
    def queries(count):
        terms, _ = judge(bare, owner, *(f"term {count} {number}" for number in range(count)))
        editing.concepts_of(bare).delete()
        with CaptureQueriesContext(connection) as captured:
            sync_entries(bare, terms, owner)
        assert len(entries(bare)) == count
        return len(captured)

    assert queries(40) == queries(2)


def test_a_change_to_an_older_version_is_refused(bare, owner):
    hub, tower = (editing.create_entry(bare, owner, entry("", en=text)) for text in ("hub|boss", "tower"))
    editing.save_entry(bare, owner, hub, 1, entry(en="hub|boss", de="Nabe"))
    for stale_change in (
        lambda: editing.save_entry(bare, owner, hub, 1, entry(en="hub", es="buje")),
        lambda: editing.merge_entries(bare, owner, tower, hub, [1, 1]),
        lambda: editing.split_entry(bare, owner, hub, 1, [0]),
        lambda: editing.delete_entry(bare, hub, 1),
    ):
        with pytest.raises(editing.EditConflict):
            stale_change()
    assert editing.set_status(bare, owner, {hub.pk: 1, tower.pk: 1}, "approved") == 1
    assert texts(bare) == [["Nabe", "hub", "boss"], ["tower"]]
    assert [each.status for each in entries(bare)] == ["draft", "approved"]


def test_a_reviewers_edit_needs_approval_again(bare, owner, outsider):
    editing.create_entry(bare, owner, full_entry())
    Membership.objects.create(project=bare, user=outsider, role=Role.REVIEWER)
    with edit(reloaded(bare, outsider), outsider, "PB") as changed:
        changed.subject_field = "Bearings"
    [step] = history(concept(bare, "PB"), entries(bare)[0])
    assert step.revision.author == "outsider"
    assert step.differences == [("Status", "Approved", "Draft"), ("Subject field", "Wind <energy>", "Bearings")]


def test_merging_loses_nothing_and_the_old_id_leads_to_the_heir(bare, owner, owner_client):
    first, second = entry("a", en="hub", de="Nabe"), entry("b", en="boss|Hub", es="buje")
    first.definitions, second.definitions = [Definition("en", "Centre.")], [Definition("en", "Middle.", "Ode")]
    kept, absorbed = (editing.create_entry(bare, owner, each) for each in (first, second))
    editing.merge_entries(bare, owner, kept, absorbed, [1, 1])
    [merged] = entries(bare)
    assert [(term.text, term.usage) for term in merged.terms_in("en")] == [("hub", "preferred"), ("boss", "admitted")]
    assert (merged.languages, merged.note) == (["de", "en", "es"], "definition (en): Middle. (Ode)")
    assert owner_client.get(f"/projects/{bare.pk}/termbase/entries/b/").url.endswith("/entries/a/")


def test_a_split_can_leave_one_term_in_two_concepts(bare, owner):
    bank = editing.create_entry(bare, owner, entry(en="bank", es="banco|orilla"))
    with pytest.raises(InputError, match="at least one term"):
        editing.split_entry(bare, owner, bank, 1, moved=[0, 1, 2])
    editing.split_entry(bare, owner, bank, 1, moved=[2], shared=[0])
    assert texts(bare) == [["bank", "banco"], ["bank", "orilla"]]
    assert entries(bare)[1].terms[1].usage == "preferred"
    assert find_concepts(bare, need="merge").count() == 2


def test_search_ignores_case_and_accents_and_filters_find_the_gaps(bare, owner):
    for each in (entry("cooler", en="oil cooler", de="Ölkühler"), entry("all", en="100% load"), full_entry()):
        editing.create_entry(bare, owner, each)

    def found(**filters):
        return [each.identifier[:6] for each in find_concepts(bare, **filters)]

    assert found() == ["all", "cooler", "c01234"]
    assert found(search="OLKÜH") == ["cooler"]
    assert found(search="%") == found(need="equivalent") == ["all"]
    assert found(search="blade turn") == found(status="approved") == ["c01234"]
    assert found(need="definition") == found(need="context") == found(need="equivalent", language="es") == found()[:2]
