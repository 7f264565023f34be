"""The classifiers that scikit-learn has, fed attributes in the form that each can use. They tell two classes apart."""

from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from extraction.learning.classifiers.examples import Examples, Statement

COMMONEST_CATEGORIES = 24
ROWS_AT_ONCE = 50_000


class Encoded:
    """An estimator over numbers from 0 to 1: a column for each common category, and the mean for a missing value."""

    def __init__(self, estimator: Any, examples: Examples) -> None:
        self.numeric = [index for index, attribute in enumerate(examples.attributes) if not attribute.categories]
        self.categories = {
            index: _commonest(examples.values[:, index])
            for index, attribute in enumerate(examples.attributes)
            if attribute.categories
        }
        numbers = np.ma.masked_invalid(_compress(examples.values[:, self.numeric]))
        self.centre = numbers.mean(axis=0).filled(0)
        self.spread = np.ma.masked_equal(numbers.ptp(axis=0), 0).filled(np.inf)
        self.estimator = estimator.fit(self._encode(examples.values), examples.classes)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        chunks = np.array_split(values, 1 + len(values) // ROWS_AT_ONCE)
        return np.vstack([self.estimator.predict_proba(self._encode(chunk)) for chunk in chunks])

    def statements(self) -> list[Statement]:
        return []

    def _encode(self, values: np.ndarray) -> np.ndarray:
        numbers = np.nan_to_num((_compress(values[:, self.numeric]) - self.centre) / self.spread)
        # Two different categories differ in two columns, and should be as far apart as a numeric attribute's extremes.
        indicators = [(values[:, [index]] == common) / np.sqrt(2) for index, common in self.categories.items()]
        return np.hstack([numbers, *indicators])


class NaiveBayes:
    """One estimator an attribute, so that nominal and numeric ones mix and a missing value gives no evidence."""

    def __init__(self, examples: Examples) -> None:
        self.log_prior = np.log(np.bincount(examples.classes) / len(examples.classes))
        self.attributes = examples.attributes
        self.estimators = {}
        for index, attribute in enumerate(examples.attributes):
            known, column = self._known(examples.values, index)
            if len(set(examples.classes[known])) == 2 and np.ptp(column) > 0:
                estimator = (
                    CategoricalNB(fit_prior=False, min_categories=len(attribute.categories))
                    if attribute.categories
                    else GaussianNB(priors=[0.5, 0.5], var_smoothing=0.01)
                )
                self.estimators[index] = estimator.fit(column, examples.classes[known])

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        evidence = np.tile(self.log_prior, (len(values), 1))
        for index, estimator in self.estimators.items():
            known, column = self._known(values, index)
            if known.any():
                evidence[known] += estimator.predict_joint_log_proba(column)
        return softmax(evidence, axis=1)

    def statements(self) -> list[Statement]:
        return []

    def _known(self, values: np.ndarray, index: int) -> tuple[np.ndarray, np.ndarray]:
        known = ~np.isnan(values[:, index])
        column = values[known, index, None]
        return known, column if self.attributes[index].categories else _compress(column)


def nearest_neighbours(examples: Examples) -> Encoded:
    return Encoded(KNeighborsClassifier(n_neighbors=min(5, len(examples.classes))), examples)


def bagging(examples: Examples) -> Encoded:
    tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=5)
    return Encoded(BaggingClassifier(tree, n_estimators=10, random_state=0), examples)


def adaboost(examples: Examples) -> Encoded:
    return Encoded(AdaBoostClassifier(n_estimators=20, random_state=0), examples)


def _compress(numbers: np.ndarray) -> np.ndarray:
    """Frequencies and their ratios span orders of magnitude, which would swamp a distance or a bell curve."""
    return np.arcsinh(numbers)


def _commonest(column: np.ndarray) -> np.ndarray:
    categories, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    return categories[np.argsort(-counts, kind="stable")[:COMMONEST_CATEGORIES]]
