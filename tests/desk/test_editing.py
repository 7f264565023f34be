from uuid import uuid4

import pytest

from extraction.messages import InputError
from review.decisions.editing import merge, rename, split
from review.decisions.recording import undo
from review.models.termbase import ConceptTerm


def entry_terms():
    return sorted(ConceptTerm.objects.values_list("text", flat=True))


def test_a_citation_form_can_be_any_spelling_and_reaches_the_termbase(review, project, owner):
    review.decide("yaw drive", "accept")
    rename(project, owner, review.subject("yaw drive"), "Yaw  Drive™", batch=(batch := uuid4()))
    assert review.state.citation_forms == {review.row("yaw drive"): "Yaw Drive™"}
    assert entry_terms() == ["Yaw Drive™"]
    undo(project, owner, batch)
    assert (review.state.citation_forms, entry_terms()) == ({}, ["yaw drive"])


def test_a_merge_labels_both_rows_at_once_and_makes_one_row_in_the_next_run(review, project, owner, run_jobs):
    review.decide("yaw brake", "accept")
    merge(project, owner, review.subject("yaw drive"), review.subject("yaw brake"), batch=(batch := uuid4()))
    assert review.labels() == {"yaw drive": True, "yaw brake": True}
    run_jobs()
    assert review.row("yaw brake") == review.row("yaw drives") >= 0
    undo(project, owner, batch)
    run_jobs()
    assert (review.labels(), entry_terms()) == ({"yaw brake": True}, ["yaw brake"])
    assert review.status("yaw drive") == "open"


def test_split_forms_are_decided_apart_at_once_and_have_rows_of_their_own_in_the_next_run(
    review, project, owner, run_jobs
):
    review.decide("yaw drive", "accept")
    split(project, owner, review.subject("yaw drive"), ["yaw drives"], batch=uuid4())
    review.decide("yaw drives", "reject")
    assert (review.term("yaw drive").status, review.term("yaw drives").status) == ("accepted", "rejected")
    run_jobs()
    assert review.labels() == {"yaw drive": True, "yaw drives": False}


def test_a_split_is_undone_once_however_often_it_is_sent(review, project, owner, run_jobs):
    subject, batch = review.subject("yaw drive"), uuid4()
    for _ in range(2):
        split(project, owner, subject, ["yaw drives"], batch=batch)
        undo(project, owner, batch)
    run_jobs()
    assert review.term("yaw drive") == review.term("yaw drives")
    assert review.row("yaw drive") == review.row("yaw drives")


def test_a_correction_that_another_has_followed_cannot_be_undone(review, project, owner, teammate):
    rename(project, owner, review.subject("yaw drive"), "yaw-drive", batch=(batch := uuid4()))
    rename(project, teammate, review.subject("yaw drive"), "yaw gear", batch=uuid4())
    with pytest.raises(InputError, match="corrected again"):
        undo(project, owner, batch)
    assert review.term("yaw drive").text == "yaw gear"


def test_corrections_that_make_no_sense_are_refused(review, project, owner):
    subject = review.subject("yaw drive")
    with pytest.raises(InputError, match="but not all"):
        split(project, owner, subject, subject.forms, batch=uuid4())
    with pytest.raises(InputError, match="already a form"):
        merge(project, owner, subject, review.subject("yaw drives"), batch=uuid4())
    with pytest.raises(InputError, match="at most 300"):
        rename(project, owner, subject, "x" * 301, batch=uuid4())
    assert not project.terms.exists()
