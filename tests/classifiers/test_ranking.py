from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from extraction.evaluation.comparison import contradicted
from extraction.evaluation.curves import auc
from extraction.learning.classifiers.attributes import attribute_values, labelled_examples
from extraction.learning.classifiers.ranking import MOST_LABELS, held_out_with, manageable, rank_with
from extraction.learning.classifiers.table import CLASSIFIERS
from extraction.learning.labels import Labels

COUNT = 600
RANDOM = np.random.default_rng(0)
IS_TERM = RANDOM.random(COUNT) < 0.4
LENGTHS = RANDOM.integers(1, 3, COUNT)
RUN = SimpleNamespace(
    table=pl.DataFrame(
        {
            "pattern": np.where(np.arange(COUNT) >= 590, "VBG NN", np.where(LENGTHS == 1, "NN", "JJ NN")),
            "length": LENGTHS,
            "f": RANDOM.lognormal(3, 1, COUNT),
            "mi2": pl.Series(np.where(LENGTHS == 1, np.nan, RANDOM.normal(IS_TERM - 12)), nan_to_null=True),
            "ridf": RANDOM.normal(IS_TERM, 0.7),
            "rfr": RANDOM.lognormal(4 * IS_TERM, 2),
        }
    )
)
LABELS = Labels.of(np.arange(200), IS_TERM[:200])
each_classifier = pytest.mark.parametrize("key", CLASSIFIERS)


def test_the_attributes_are_the_slides():
    names = [attribute.name for attribute in labelled_examples(RUN.table, LABELS).attributes]
    assert names == ["pattern", "length", "f", "mi2", "ridf", "rfr"]


@each_classifier
def test_fitted_on_the_labels_it_classifies_the_rest(key):
    ranking = rank_with(key, RUN, LABELS)
    assert ((ranking.scores >= 0) & (ranking.scores <= 1)).all()
    assert np.mean((ranking.scores >= ranking.threshold)[200:] == IS_TERM[200:]) > 0.8
    assert (rank_with(key, RUN, LABELS).scores == ranking.scores).all()


@each_classifier
def test_held_out_scores_know_nothing_of_their_own_label(key):
    coin_tosses = np.random.default_rng(1).random(300) < 0.5
    assert auc(coin_tosses, held_out_with(key, RUN, Labels.of(np.arange(300), coin_tosses))) < 0.6


@each_classifier
def test_two_labels_of_a_class_and_no_value_of_an_attribute_are_enough(key):
    run = SimpleNamespace(table=RUN.table.with_columns(mi2=None, rfr=pl.lit(None, pl.Float32)))
    labels = Labels.of([0, 1, 2, 3], [True, True, False, False])
    assert np.isfinite([*rank_with(key, run, labels).scores, *held_out_with(key, run, labels)]).all()


def test_rows_of_one_leaf_are_ordered_by_rfr_and_keep_their_verdict():
    examples, ranking = labelled_examples(RUN.table, LABELS), rank_with("j48", RUN, LABELS)
    plain = CLASSIFIERS["j48"].fit(examples).probabilities(attribute_values(RUN.table, examples.attributes))[:, 1]
    leaf = np.flatnonzero(plain == np.median(plain))
    assert len(leaf) > 20
    assert (np.diff(ranking.scores[leaf[np.argsort(RUN.table["rfr"].to_numpy()[leaf])]]) > 0).all()
    assert ((ranking.scores >= ranking.threshold) == (plain > 0.5)).all()


def test_a_flood_of_labels_is_sampled_and_the_rare_class_survives():
    is_term = np.arange(60_000) < 12
    kept = manageable(is_term)
    assert len(set(kept)) == pytest.approx(MOST_LABELS, abs=12)
    assert is_term[kept].sum() == 12
    assert manageable(IS_TERM).tolist() == list(range(COUNT))


def test_the_label_that_most_calls_go_against_comes_first():
    is_term = np.array([True, True, False, False])
    resubstituted = {"one": np.array([0.9, 0.6, 0.8, 0.1]), "other": np.array([0.9, 0.4, 0.9, 0.1])}
    held_out = {"one": np.array([0.4, 0.3, 0.9, 0.2]), "other": np.array([0.8, 0.2, 0.9, 0.1])}
    assert contradicted(is_term, resubstituted, [held_out, held_out]) == [(2, 1), (1, 0.75)]


def test_a_missed_term_is_doubted_even_by_models_that_call_nothing_a_term():
    is_term, scores = np.arange(10) < 2, {"cautious": np.array([0.4, 0.3, 0.45, *[0.05] * 7])}
    assert contradicted(is_term, scores, [scores]) == [(2, 1)]
