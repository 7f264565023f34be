from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation.simulation import Gold, simulate
from extraction.learning.labels import Labels
from extraction.learning.policy import DRAW_EVERY, draw_probabilities, next_offers, places_of
from extraction.learning.ranker import Ranking, rank
from extraction.learning.stopping import FEWEST_DRAWS, estimate_unseen, recent_yield
from extraction.messages import Message


@given(st.integers(1, 300), st.integers(0, 100), st.integers(0, 60), st.integers(0, 5))
def test_offers_are_available_and_distinct_and_lead_unless_drawn(candidates, position, count, seed):
    random = np.random.default_rng(seed)
    scores, available = random.random(candidates), random.random(candidates) < 0.8
    offers = next_offers(scores, available, position, count, seed)
    assert len(offers) == min(count, available.sum())
    for slot, offer in enumerate(offers, position + 1):
        assert available[offer.row]
        assert (offer.drawn is not None) == (slot % DRAW_EVERY == 0)
        assert offer.drawn or scores[offer.row] == scores[available].max()
        available[offer.row] = False


@given(st.integers(1, 20_000))
def test_a_draws_probability_tells_its_place(candidates):
    places = places_of(draw_probabilities(candidates), np.array(candidates))
    assert places == pytest.approx(np.arange(candidates), abs=0.01)


def review_with_fixed_scores(scores, is_term, decisions, seed):
    gold = Gold(is_term.astype(int), int(is_term.sum()))
    return simulate(lambda labels: Ranking(scores, 0.5, Message("Fixed")), gold, decisions, seed)[0]


@pytest.mark.parametrize("trust_scores", [True, False])
def test_the_interval_usually_holds_the_number_of_unseen_terms(trust_scores):
    chances, held = 0.8 / (1 + np.arange(8000) / 700) ** 2, []
    for seed in range(40):
        random = np.random.default_rng(seed)
        is_term = random.random(8000) < chances
        labels = review_with_fixed_scores(chances, is_term, 600, seed)
        unseen = estimate_unseen(chances * random.lognormal(0, 0.3), labels, trust_scores)
        assert unseen.low <= unseen.estimate <= unseen.high
        held.append(unseen.low <= is_term.sum() - labels.terms <= unseen.high)
    assert np.mean(held) >= 0.85


def test_the_draws_overrule_scores_that_are_far_off():
    is_term, scores = np.arange(8000) % 3 == 0, np.linspace(0.02, 0.01, 8000)
    labels = review_with_fixed_scores(scores, is_term, 1500, 0)
    unseen = estimate_unseen(scores, labels)
    assert 5 * scores.sum() < unseen.low <= is_term.sum() - labels.terms <= unseen.high


@pytest.mark.parametrize("trust_scores", [True, False])
def test_an_even_sample_narrows_the_interval_around_the_truth(trust_scores):
    is_term, rows = np.arange(8000) < 800, np.arange(0, 8000, 8)
    labels = Labels.of(rows, is_term[rows]).select(np.random.default_rng(0).permutation(1000))
    labels.drawn[:] = 1 / 7500
    unseen = estimate_unseen(np.linspace(0.4, 0, 8000), labels, trust_scores)
    assert 550 < unseen.low < 700 < unseen.high < 900


def test_there_is_no_estimate_before_enough_draws_and_nothing_unseen_at_the_end():
    is_term, scores = np.arange(200) % 4 == 0, np.linspace(0.9, 0.1, 200)
    labels = review_with_fixed_scores(scores, is_term, 200, 0)
    assert estimate_unseen(scores, labels.select(slice(FEWEST_DRAWS * DRAW_EVERY - 1))) is None
    assert estimate_unseen(scores, labels) == (0, 0, 0, 10)


def test_the_recent_yield_leaves_out_draws_and_older_decisions():
    labels = Labels.of(np.arange(100), np.arange(100) < 60)
    labels.drawn[-10:] = 0.01
    assert recent_yield(labels) == (20, 50)


def test_the_ranker_hears_only_of_rows_that_were_shown(prepared, gold):
    shown = simulate(partial(rank, prepared), gold, 100)[0]
    elsewhere_false = Gold(gold.forms_by_row * np.isin(np.arange(len(gold.is_term)), shown.rows), gold.forms)
    assert (simulate(partial(rank, prepared), elsewhere_false, 100)[0].rows == shown.rows).all()
