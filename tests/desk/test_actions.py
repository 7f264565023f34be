from uuid import uuid4

import pytest
from django.urls import reverse

from review.desk.occurrences import place_of
from review.models.decisions import Decision, Status
from review.termbase.editing import create_entry
from tests.exchange.samples import entry
from tests.support_projects import reloaded
from tests.termbase.steps import edit, entries, texts


def action(kind, **fields):
    return {"id": uuid4().hex, "kind": kind, **fields}


def undoing(done):
    return action("undo", target=done["id"])


def equivalent(text, to, **fields):
    return action("equivalent", text=text, to=to, language="de", **fields)


@pytest.fixture
def save(owner_client, owner, project):
    """Sends actions as a desk's outbox does, and returns why any were refused."""

    def send(*actions):
        outbox = {"user": owner.pk, "actions": actions}
        answer = owner_client.post(reverse("desk:save", args=[project.pk]), outbox, "application/json")
        return list(answer.json()["refused"].values())

    return send


def test_a_refused_action_holds_up_no_other(save, review):
    refusals = save(action("note", text="hub", note=" "), action("decide", text="hub", verdict="accept"))
    assert (refusals, review.status("hub")) == (["A note can't be empty."], Status.ACCEPTED)


def test_a_tab_left_open_saves_nothing_under_the_next_login(owner_client, project, teammate):
    outbox = {"user": teammate.pk, "actions": [action("decide", text="hub", verdict="accept")]}
    assert owner_client.post(reverse("desk:save", args=[project.pk]), outbox, "application/json").status_code == 403
    assert not Decision.objects.exists()


def test_undo_takes_back_each_addition_to_an_entry_however_often_the_steps_arrive(save, review, project):
    run = review.live.run
    place = place_of(run.corpus, int(run.occurrences.of(review.row("wind farm"))[0][0]))
    defined = action("definition", text="wind farm", place=place, verdict="accept")
    translated = equivalent("wind farm", "Windpark")
    assert not save(defined, translated, undoing(translated), translated, undoing(translated))
    [farm] = entries(project)
    assert (texts(project), len(farm.definitions), farm.status) == ([["wind farm"]], 1, "draft")
    assert not save(undoing(defined), defined)
    assert (entries(project), review.status("wind farm")) == ([], Status.OPEN)


def test_undoing_an_equivalent_that_was_there_already_leaves_it(save, project):
    again = equivalent("hub", "Nabe")
    assert not save(equivalent("hub", "Nabe", verdict="accept"), again, undoing(again))
    assert texts(project) == [["Nabe", "hub"]]


def test_undo_never_overwrites_a_colleagues_later_edit(save, project, teammate):
    translated = equivalent("hub", "Nabe", verdict="accept")
    save(translated)
    with edit(reloaded(project, teammate), teammate, "hub") as hub:
        hub.note = "Checked with the client."
    assert save(undoing(translated)) == ["The entry has been changed again since, so this can't be undone."]
    assert (texts(project), entries(project)[0].note) == ([["Nabe", "hub"]], "Checked with the client.")


def test_undo_says_that_it_cannot_part_two_linked_entries(save, project, owner):
    create_entry(project, owner, entry("german", de="Nabe"))
    linking = equivalent("hub", "Nabe", verdict="accept")
    [refusal] = save(linking, undoing(linking))
    assert "linked two entries" in refusal and texts(project) == [["Nabe", "hub"]]
