from datetime import timedelta
from uuid import uuid4

import numpy as np
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from extraction.learning.policy import next_offers
from review.decisions.recording import decide, undo
from review.decisions.state import subjects_of_rows
from review.models.decisions import Hand
from review.models.projects import Role
from review.team.agreement import measure_agreement, project_agreement
from review.team.dealing import deal, seed_of
from tests.support_projects import reloaded


def rows_dealt(review, user, **options):
    return [offer.row for offer in deal(reloaded(review.project, user), user, review.live, **options)]


def test_a_lone_reviewer_gets_exactly_the_policys_order(review, project, owner):
    everything = np.ones(len(review.live.run), bool)
    expected = next_offers(review.live.scores, everything, 0, 30, seed_of(project, owner))
    assert [(offer.row, offer.drawn) for offer in deal(project, owner, review.live, count=30)] == expected


def test_reviewers_get_different_candidates_until_a_hand_is_left_idle(review, owner, teammate):
    first = rows_dealt(review, owner, count=5)
    assert not set(first) & set(rows_dealt(review, teammate))
    Hand.objects.update(dealt_at=timezone.now() - timedelta(hours=1))
    assert rows_dealt(review, teammate, count=5) == first


def test_a_viewer_holds_nothing_back(review, owner):
    viewer = review.member("viewer", Role.VIEWER)
    assert rows_dealt(review, viewer, count=5) == rows_dealt(review, owner, count=5)


@pytest.mark.parametrize(("share", "fewest", "most"), [(0, 0, 0), (0.25, 50, 95), (1, 270, 300)])
def test_the_projects_share_of_a_queue_is_blind_second_opinions(review, project, owner, teammate, share, fewest, most):
    decide(project, teammate, subjects_of_rows(review.live.run, review.state, range(40)), "reject", batch=uuid4())
    review.decide(review.live.run.table["term"][41], "accept")
    project.overlap_share = share
    dealt = [
        offer for start in range(0, 300, 20) for offer in deal(project, owner, review.live, count=20, position=start)
    ]
    assert all(offer.blind == (offer.row < 40) and offer.row != 41 for offer in dealt)
    assert fewest <= sum(offer.blind for offer in dealt) <= most


def test_a_dispute_trains_nothing_until_a_curator_rules(review, project, teammate, client):
    curator = review.member("curator", Role.CURATOR)
    review.decide("blade tip", "accept")
    review.decide("blade tip", "reject", teammate)
    assert (review.status("blade tip"), review.labels()) == ("disputed", {})
    ruling = {"term": "blade tip", "verdict": "accept", "batch": uuid4()}
    for user, status in [(teammate, 403), (curator, 302)]:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        assert client.post(f"/projects/{project.pk}/team/rule/", ruling).status_code == status
    review.decide("blade tip", "reject", teammate)
    assert review.labels() == {"blade tip": True}


def test_agreement_rests_on_the_verdicts_that_stand(review, project, teammate):
    for text, first, second in [
        ("hub", "accept", "accept"),
        ("wake", "reject", "reject"),
        ("rotor", "accept", "unsure"),
    ]:
        review.decide(text, first)
        review.decide(text, second, teammate)
    undo(project, teammate, review.decide("hub", "reject", teammate))
    assert project_agreement(project) == (2, 2, 1, [("owner", "teammate", 2, 2, 1)])


def test_agreement_is_undefined_where_everyone_always_says_the_same():
    agreement = measure_agreement([{"one": "accept", "two": "accept"}] * 3)
    assert (agreement.alpha, agreement.pairs[0].kappa) == (None, None)


VOTES = st.dictionaries(st.sampled_from(["one", "two", "three"]), st.sampled_from(["accept", "reject"]))


@given(st.lists(VOTES, max_size=12))
def test_alpha_and_kappa_match_their_definitions_with_verdicts_missing(terms):
    terms = [*terms, {"one": "accept", "two": "reject"}]
    agreement = measure_agreement(terms)
    counts = np.array(
        [[[*votes.values()].count(side) for side in ("accept", "reject")] for votes in terms if len(votes) > 1]
    )
    disagreeing = (counts.prod(axis=1) / (counts.sum(axis=1) - 1)).sum()
    assert agreement.alpha == pytest.approx(1 - (counts.sum() - 1) * disagreeing / counts.sum(axis=0).prod())
    shared = [(votes["one"], votes["two"]) for votes in terms if {"one", "two"} <= votes.keys()]
    [pair] = [pair for pair in agreement.pairs if pair[:2] == ("one", "two")]
    assert pair.kappa == pytest.approx(cohen_kappa_score(*zip(*shared, strict=True)))
