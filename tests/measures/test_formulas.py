"""Each formula against worked values, SciPy and NLTK."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import BigramAssocMeasures
from scipy import stats

from extraction.measures.association import PartCounts, association_measures
from extraction.measures.context import c_value, weigh_neighbours
from extraction.measures.domainhood import domainhood_measures
from extraction.measures.usage import usage_measures

CELLS = st.tuples(*[st.integers(1, 10**size) for size in (3, 4, 5, 8)])


def one(measures):
    return {key: float(values[0]) for key, values in measures.items()}


def usage(count, size, general_count, general_size):
    return one(usage_measures(np.array([count], float), size, np.array([general_count], float), general_size))


def association(size, *counts):
    return one(association_measures(PartCounts(*np.array(counts, float)[:, None]), size))


def bigram(joint, first, last, size):
    return association(size, joint, first, last, size, first, last)


@pytest.mark.parametrize(
    ("count", "documents", "f", "ridf"),
    [(12, 12, 1.509, -0.007), (14, 10, 1.761, 0.476), (40, 17, 5.032, 1.210), (20, 6, 2.516, 1.725)],
)
def test_frequency_and_ridf_have_portas_values(count, documents, f, ridf):
    assert usage(count, 7_949_153, 1, 10**8)["f"] == pytest.approx(f, abs=0.001)
    assert one(domainhood_measures(np.array([count]), np.array([documents]), 1_179))["ridf"] == pytest.approx(
        ridf, abs=0.001
    )


def test_usage_has_its_worked_values():
    expected = {"f": 3000, "rfr": 3, "dfr": 2000, "yule": 0.5, "usage_t": 0.002 / (3.1e-7) ** 0.5}
    assert {key: usage(30, 10_000, 100, 100_000)[key] for key in expected} == pytest.approx(expected)


def test_what_the_reference_lacks_counts_as_half_an_occurrence():
    assert usage(1, 1_000, 0, 1_000)["rfr"] == 2
    assert usage(1, 1_000, 1, 1_000)["rfr"] == 1


@given(CELLS)
def test_usage_tests_agree_with_scipy_and_carry_the_direction(cells):
    here, there, rest_here, rest_there = cells
    measures = usage(here, here + rest_here, there, there + rest_there)
    sign = np.sign(here * rest_there - there * rest_here)
    for key, statistic in (("usage_chi2", "pearson"), ("usage_g2", "log-likelihood")):
        expected = stats.chi2_contingency([[here, rest_here], [there, rest_there]], False, statistic).statistic
        assert measures[key] == pytest.approx(sign * expected, rel=1e-6, abs=1e-6)
    assert measures["yule"] == pytest.approx((measures["rfr"] - 1) / (measures["rfr"] + 1))
    assert np.sign(measures["usage_t"]) == np.sign(measures["dfr"]) == sign


@given(CELLS)
def test_association_agrees_with_nltk(cells):
    joint, first, last, size = cells[0], cells[0] + cells[1], cells[0] + cells[2], sum(cells)
    measures, table = bigram(joint, first, last, size), (joint, (first, last), size)
    sign = np.sign(joint * size - first * last)
    expected = {
        "t": BigramAssocMeasures.student_t(*table),
        "chi2": sign * BigramAssocMeasures.chi_sq(*table),
        "g2": sign * BigramAssocMeasures.likelihood_ratio(*table),
        "mi": BigramAssocMeasures.pmi(*table),
        "mi2": np.log2(BigramAssocMeasures.mi_like(*table, power=2)),
        "mi3": np.log2(BigramAssocMeasures.mi_like(*table, power=3) / size),
        "gmi": BigramAssocMeasures.pmi(*table),
    }
    assert measures == pytest.approx(expected, rel=1e-6, abs=1e-6)


def test_words_that_are_never_apart_have_finite_measures():
    measures = bigram(5, 5, 5, 100)
    assert (measures["mi2"], measures["chi2"]) == pytest.approx((0, 100))
    assert measures["g2"] == pytest.approx(stats.chi2_contingency([[5, 0], [0, 95]], False, "log-likelihood").statistic)


def test_a_longer_candidate_is_measured_at_its_weaker_joint():
    measures = association(1_000, 4, 8, 20, 40, 50, 30)
    assert measures | {"gmi": 0} == pytest.approx(bigram(4, 50, 20, 1_000) | {"gmi": 0})
    assert measures["gmi"] == pytest.approx(np.log2(4 * 40 / (8 * 20)))


@given(st.integers(1, 500), st.integers(1, 500), st.integers(0, 5_000))
def test_ridf_is_idf_less_the_poisson_estimate(having, lacking, repeats):
    count, documents = having + repeats, having + lacking
    measures = one(domainhood_measures(np.array([count]), np.array([having]), documents))
    idf = -np.log2(having / documents)
    poisson_idf = -np.log2(stats.poisson.sf(0, count / documents))
    assert measures == pytest.approx({"idf": idf, "tfidf": count * idf, "ridf": idf - poisson_idf}, abs=1e-9)


@given(st.lists(st.integers(0, 5), min_size=1))
def test_entropy_agrees_with_scipy_and_is_undefined_without_neighbours(neighbours):
    bounds = np.array([0, len(neighbours), len(neighbours)])
    found, weights = weigh_neighbours(bounds, np.array(neighbours, np.int32), np.arange(6.0))
    assert weights.tolist() == [sum(neighbours), 0]
    assert found[0] == pytest.approx(stats.entropy(np.bincount(neighbours), base=2))
    assert np.isnan(found[1])


def test_c_value_takes_off_the_mean_count_of_the_containing_candidates():
    values = c_value(np.array([10.0, 4, 2]), np.array([1, 3, 3]), longer=np.array([1, 2]), shorter=np.array([0, 0]))
    assert values.tolist() == [1 * (10 - 3), 2 * 4, 2 * 2]
