from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from extraction.evaluation.curves import auc
from extraction.evaluation.simulation import simulate
from extraction.learning import regression
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared, prepare
from extraction.learning.ranker import best_threshold, held_out_scores, rank
from extraction.learning.starter import with_share
from tests.candidates.support import row_of, run_of


def best_first(prepared):
    return np.argsort(-prepared.logits)


def test_the_regression_agrees_with_scikit_learn_where_no_answer_is_wrong(monkeypatch):
    monkeypatch.setattr(regression, "WRONG_ANSWERS", 0)
    random = np.random.default_rng(0)
    dense, scattered = random.normal(size=(300, 5)).astype(np.float32), np.float32(random.random((300, 20)) < 0.1)
    answers = random.random(300) < expit(dense[:, 0] + 2 * scattered[:, 0])
    blocks = [regression.Block(dense, 0.5), regression.Block(sparse.csr_array(scattered), 0.5)]
    weights = regression.fit_weights(blocks, np.zeros(300), answers, np.ones(300))
    expected = LogisticRegression(C=0.5, fit_intercept=False).fit(np.hstack([dense, scattered]), answers).coef_[0]
    assert np.concatenate(weights) == pytest.approx(expected, abs=0.02)


@given(st.lists(st.floats(0.001, 1), min_size=1, max_size=60))
def test_no_cut_off_has_a_better_expected_f1_than_the_threshold(chances):
    scores = np.sort(chances)[::-1]
    expected_f1 = 2 * scores.cumsum() / (np.arange(1, len(scores) + 1) + scores.sum())
    called = np.count_nonzero(scores >= best_threshold(scores))
    assert called > 0
    assert expected_f1[called - 1] == pytest.approx(expected_f1.max())


@given(st.lists(st.floats(-12, 6), min_size=1, max_size=60), st.floats(0.02, 0.5))
def test_logits_are_moved_to_the_share_that_is_asked_for(logits, share):
    moved = with_share(np.float32(logits), share)
    assert expit(moved).mean() == pytest.approx(share, rel=0.02)
    assert np.ptp(moved - logits) < 1e-3


def test_a_decision_moves_the_candidates_that_share_its_words(run, prepared):
    judged = [row_of(run, form) for form in ("rotor blade", "rotor hub", "rotor speed")]
    relative, stranger = row_of(run, "rotor diameter"), row_of(run, "project participant")
    before = rank(prepared, Labels.of()).scores
    accepted, rejected = (rank(prepared, Labels.of(judged, [answer] * 3)).scores for answer in (True, False))
    assert rejected[relative] < before[relative] < accepted[relative]
    assert accepted[relative] - rejected[relative] > accepted[stranger] - rejected[stranger]


def test_learning_saves_reading_even_when_some_answers_are_wrong(prepared, gold):
    unaided = gold.forms_by_row[best_first(prepared)].cumsum().searchsorted(0.6 * gold.forms)
    right, careless = (len(simulate(partial(rank, prepared), gold, None, 0, wrong, 0.6)[0]) for wrong in (0, 0.05))
    assert right < 0.9 * unaided
    assert careless < 1.12 * right


def test_a_glossary_improves_the_order_without_making_everything_a_term(prepared, gold):
    known = np.flatnonzero(gold.is_term)[::4]
    others = np.setdiff1d(np.arange(len(gold.is_term)), known)
    before, after = rank(prepared, Labels.of()), rank(prepared, Labels.of(known, [True] * len(known), listed=True))
    hits = [gold.is_term[others[np.argsort(-ranking.scores[others])[:500]]].sum() for ranking in (before, after)]
    assert hits[1] > hits[0]
    assert 0.7 < (after.scores >= after.threshold).sum() / (before.scores >= before.threshold).sum() < 1.5


def test_held_out_scores_learn_real_labels_and_not_coin_tosses(prepared, gold):
    rows, folds = best_first(prepared)[:1000], np.arange(1000) % 5
    tosses, truth = np.random.default_rng(0).random(1000) < 0.5, gold.is_term[rows]
    assert auc(tosses, held_out_scores(prepared, Labels.of(rows, tosses), None, folds)) < 0.56
    assert auc(truth, held_out_scores(prepared, Labels.of(rows, truth), None, folds)) > auc(
        truth, prepared.logits[rows]
    )


def test_what_was_prepared_ranks_the_same_after_it_is_stored(prepared, gold, tmp_path):
    prepared.save(tmp_path)
    labels = Labels.of(best_first(prepared)[:50], gold.is_term[best_first(prepared)[:50]])
    assert rank(Prepared.load(tmp_path), labels).scores == pytest.approx(rank(prepared, labels).scores, abs=1e-5)


@pytest.mark.parametrize("text", ["It is.", "Turbine", "The gear box turns.", "Rotor blades. " * 50])
@pytest.mark.parametrize("listed", [False, True])
def test_the_smallest_corpora_are_ranked_even_when_every_row_is_a_term(text, listed):
    tiny = run_of(text)
    for labels in (Labels.of(), Labels.of(np.arange(len(tiny)), [True] * len(tiny), listed)):
        scores = rank(prepare(tiny), labels).scores
        assert scores.shape == (len(tiny),)
        assert ((scores > 0) & (scores < 1)).all()
