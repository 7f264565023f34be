from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from extraction.messages import InputError
from review.decisions import ledger
from review.decisions.recording import Subject, add_note, decide, undo
from review.models.decisions import Decision, Origin, Term
from review.models.termbase import Concept
from review.pipeline.uploads import remove_documents
from tests.support_projects import upload


def test_a_decision_covers_every_form_and_trains_the_ranker(review):
    review.decide("yaw drive", "accept", drawn=0.25)
    review.decide("next section", "reject")
    assert review.term("yaw drives") == review.term("yaw drive")
    assert list(review.labels().items()) == [("yaw drive", True), ("next section", False)]
    assert review.state.labels.at_random.tolist() == [True, False]


def test_a_batch_sent_twice_is_stored_once_and_does_not_outlive_its_undoing(review, project, owner):
    batch = review.decide("yaw drive", "accept")
    for _ in range(2):
        undo(project, owner, batch)
        decide(project, owner, [review.subject("yaw drive")], "accept", batch=batch)
    assert Decision.objects.count() == 2
    assert review.status("yaw drive") == "open"


def test_undo_brings_back_the_verdict_before_and_its_entry(review, project, owner):
    review.decide("yaw drive", "accept")
    batch = review.decide("yaw drive", "reject", reason="noise")
    assert not Concept.objects.exists()
    assert undo(project, owner, batch) == 1
    assert review.status("yaw drive") == "accepted"
    assert Concept.objects.count() == 1


def test_nobody_undoes_a_colleagues_step(review, project, teammate):
    assert undo(project, teammate, review.decide("yaw drive", "accept")) == 0
    assert review.status("yaw drive") == "accepted"


def test_decisions_stand_when_documents_come_and_go(review, project, run_jobs):
    review.decide("yaw drive", "accept")
    review.decide("next section", "reject")
    remove_documents(project, project.documents.filter(name="nacelle.txt"))
    run_jobs()
    assert review.row("yaw drive") == -1
    upload(project, {"more.txt": "Two yaw drives turn the nacelle. The next section is about the slip ring."})
    run_jobs()
    assert (review.status("yaw drives"), review.status("next section")) == ("accepted", "rejected")
    assert review.status("slip ring") == "open"


def test_a_known_term_finds_the_row_of_its_inflected_forms(review, project, owner):
    decide(project, owner, [Subject("Offshore wind farm")], "accept", batch=uuid4(), origin=Origin.IMPORT)
    assert review.status("offshore wind farms") == "accepted"


def test_the_models_own_verdicts_never_train_it_and_yield_to_a_person(review):
    review.decide("yaw drive", "accept", origin=Origin.MODEL)
    assert (review.status("yaw drive"), review.labels()) == ("accepted", {})
    review.decide("yaw drive", "reject")
    review.decide("yaw drive", "accept", origin=Origin.MODEL)
    assert review.labels() == {"yaw drive": False}


def test_a_bulk_decision_cut_short_is_completed_by_its_repeat_and_has_one_undo(project, owner):
    subjects, batch = [Subject(f"part {number}") for number in range(ledger.CHUNK + 5)], uuid4()
    decide(project, owner, subjects[:10], "accept", batch=batch)
    terms = decide(project, owner, subjects, "accept", batch=batch)
    assert [term.text for term in terms] == [subject.text for subject in subjects]
    assert Decision.objects.count() == Concept.objects.count() == len(subjects)
    assert undo(project, owner, batch) == len(subjects)
    assert set(Term.objects.values_list("status", flat=True)) == {"open"}


def test_saving_takes_as_many_queries_whatever_came_before(review, project, owner):
    def queries(text):
        with CaptureQueriesContext(connection) as captured:
            decide(project, owner, [Subject(text)], "accept", batch=uuid4())
        return len(captured)

    decide(project, owner, [Subject(f"early {number}") for number in range(10)], "accept", batch=uuid4())
    early = queries("first")
    decide(project, owner, [Subject(f"late {number}") for number in range(100)], "accept", batch=uuid4())
    assert queries("second") == early < 30


def test_the_authors_name_outlives_the_account(review, teammate):
    review.decide("yaw drive", "accept", teammate)
    teammate.delete()
    assert list(Decision.objects.values_list("author", "user")) == [("teammate", None)]
    assert review.status("yaw drive") == "accepted"


def test_a_note_decides_nothing_and_an_empty_one_is_refused(review, project, owner):
    add_note(project, owner, review.subject("yaw drive"), "rare, ask again", batch=uuid4())
    with pytest.raises(InputError, match="empty"):
        add_note(project, owner, review.subject("yaw drive"), " ", batch=uuid4())
    assert [decision.note for decision in Decision.objects.all()] == ["rare, ask again"]
    assert review.status("yaw drive") == "open"
