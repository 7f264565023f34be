import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from extraction.evaluation.validation import cross_validate, stratified_folds
from extraction.learning.classifiers.c45 import Node, Tree
from extraction.learning.classifiers.examples import Attribute, Condition, Examples, Statement
from extraction.learning.classifiers.gain import assess_attribute
from extraction.learning.classifiers.part import DecisionList
from tests.classifiers.samples import bundled, noisy

# The outlook and the verdict of Quinlan's fourteen days: sunny, overcast, rain.
OUTLOOK = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2], float)
PLAY = np.array([1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1])


def outlook_gain(outlook):
    days = Examples((Attribute("outlook", ("sunny", "overcast", "rain")),), outlook[:, None], PLAY, ("no", "yes"))
    return assess_attribute(*days.sorted_columns[0], PLAY, np.ones(14), 2, True)[:2]


def size_and_hits(model, examples):
    conclusions = sum(statement.conclusion is not None for statement in model.statements())
    return conclusions, np.count_nonzero(model.probabilities(examples.values).argmax(axis=1) == examples.classes)


def test_gain_and_gain_ratio_are_quinlans():
    assert outlook_gain(OUTLOOK) == pytest.approx((0.246, 0.156), abs=0.001)


def test_a_missing_value_lowers_the_gain_and_counts_as_an_outcome():
    assert outlook_gain(np.where(np.arange(14) == 5, np.nan, OUTLOOK)) == pytest.approx((0.199, 0.110), abs=0.001)


@pytest.mark.parametrize(("cases", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_a_faultless_leaf_is_still_expected_to_err(cases, rate):
    assert Node([cases, 0]).predicted_errors() / cases == pytest.approx(rate, abs=0.001)


@pytest.mark.parametrize(
    ("name", "tree", "rules"),
    [("iris", (5, 147), (3, 146)), ("wine", (5, 176), (5, 176)), ("breast_cancer", (13, 564), (7, 565))],
)
def test_leaves_rules_and_training_hits_are_wekas(name, tree, rules):
    examples = bundled(name)
    assert size_and_hits(Tree(examples), examples) == tree
    assert size_and_hits(DecisionList(examples), examples) == rules


@pytest.mark.parametrize(
    ("seed", "tree_hits", "rules"), [(0, 348, (16, 352)), (1, 327, (16, 340)), (2, 340, (23, 361))]
)
def test_they_are_wekas_with_categories_missing_values_and_wrong_labels_too(seed, tree_hits, rules):
    examples = noisy(seed=seed)
    assert size_and_hits(Tree(examples), examples)[1] == tree_hits
    assert size_and_hits(DecisionList(examples), examples) == rules


@pytest.mark.parametrize(("seed", "hits"), [(10, 353), (13, 335)])
def test_pruning_raises_subtrees(seed, hits):
    """With raising turned off, Weka gets 350 and 336."""
    examples = noisy(seed=seed)
    assert size_and_hits(Tree(examples), examples)[1] == hits


@pytest.mark.parametrize(("learner", "wekas"), [(Tree, 0.779), (DecisionList, 0.787)])
def test_cross_validated_accuracy_is_within_two_points_of_wekas(learner, wekas):
    examples = noisy()

    def classify(training, test):
        return learner(examples.select(training)).probabilities(examples.values[test]).argmax(axis=1)

    called = np.array([cross_validate(classify, stratified_folds(examples.classes, seed)) for seed in range(4)])
    assert np.mean(called == examples.classes) == pytest.approx(wekas, abs=0.02)


def test_a_tree_reads_as_tests_on_values_from_the_data():
    values = np.array([[1], [2], [3], [4], [10], [11], [12], [13], [14], [15]], float)
    examples = Examples((Attribute("x"),), values, (values[:, 0] > 5) * 1, ("low", "high"))
    low, high = [Condition("x", "≤", ("4",))], [Condition("x", ">", ("4",))]
    assert Tree(examples).statements() == [Statement(0, low, "low", 4, 0), Statement(0, high, "high", 6, 0)]
    assert DecisionList(examples).statements() == [Statement(0, high, "high", 6, 0), Statement(0, [], "low", 4, 0)]
    for learner in (Tree, DecisionList):
        assert learner(examples).probabilities(np.array([[np.nan]])) == pytest.approx(np.array([[0.4, 0.6]]))


def test_categories_with_the_same_verdict_share_a_line_of_the_tree_commonest_first():
    kinds = np.repeat([0, 1, 2], [5, 6, 8])
    classes = np.append(kinds[:-1] != 1, False) * 1
    examples = Examples((Attribute("kind", tuple("abcd")),), kinds[:, None].astype(float), classes, ("no", "yes"))
    assert Tree(examples).statements() == [
        Statement(0, [Condition("kind", "=", ("c", "a"))], "yes", 13, 1),
        Statement(0, [Condition("kind", "=", ("b",))], "no", 6, 0),
    ]


@given(
    arrays(
        float,
        st.tuples(st.integers(1, 40), st.just(3)),
        elements=st.sampled_from([0, 1, 2, 3, np.nan]),
        fill=st.nothing(),
    ),
    st.sampled_from([Tree, DecisionList]),
)
def test_any_table_gives_probabilities_that_sum_to_one(table, learner):
    attributes = (Attribute("kind", tuple("abcde")), Attribute("x"))
    model = learner(Examples(attributes, table[:, :2], (table[:, 2] > 1) * 1, ("no", "yes")))
    asked = np.vstack([table[:, :2], [[4, 9], [np.nan, np.nan]]])
    assert model.probabilities(asked).sum(axis=1) == pytest.approx(1, abs=1e-4)
