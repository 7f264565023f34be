import numpy as np
import pytest

from extraction.evaluation.validation import cross_validate, stratified_folds
from extraction.evaluation.weighting import corpus_weights

IS_TERM = np.arange(103) < 27


def test_folds_keep_the_share_of_terms():
    folds = stratified_folds(IS_TERM, seed=0)
    assert set(np.bincount(folds)) == {10, 11}
    assert set(np.bincount(folds[IS_TERM])) == {2, 3}


def test_folds_follow_their_seed():
    assert (stratified_folds(IS_TERM, 1) == stratified_folds(IS_TERM, 1)).all()
    assert (stratified_folds(IS_TERM, 1) != stratified_folds(IS_TERM, 2)).any()


def test_no_label_is_scored_by_a_model_that_saw_it():
    def memorise(training, test):
        return np.where(np.isin(test, training), -1, test)

    assert cross_validate(memorise, stratified_folds(IS_TERM, 0)).tolist() == list(range(103))


def test_a_simple_random_sample_shares_the_corpus_out_among_its_labels():
    weights = corpus_weights(1 / np.arange(10_000, 9_980, -1))
    assert weights.sum() == pytest.approx(10_000)
    assert weights == pytest.approx(np.full(20, 500), abs=1)


def test_weights_undo_a_rankers_choice_of_labels():
    random, size = np.random.default_rng(0), 300
    is_term = random.random(size) < np.linspace(0.9, 0, size) ** 3
    weighted, plain = [], []
    for _ in range(300):
        unseen, rows, drawn = list(range(size)), [], []
        for position in range(60):
            at_random = position % 5 == 4
            drawn.append(1 / len(unseen) if at_random else np.nan)
            rows.append(unseen.pop(random.integers(len(unseen)) if at_random else 0))
        weighted.append(np.average(is_term[rows], weights=corpus_weights(np.array(drawn))))
        plain.append(is_term[rows].mean())
    assert np.mean(weighted) == pytest.approx(is_term.mean(), abs=0.01)
    assert np.mean(plain) > 2 * is_term.mean()
