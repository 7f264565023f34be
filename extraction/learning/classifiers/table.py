"""The classifiers of Porta's comparison. Adding one is a row here."""

import pkgutil
from typing import TYPE_CHECKING, NamedTuple

from extraction.messages import translatable

if TYPE_CHECKING:
    from extraction.learning.classifiers.examples import Examples, Model


class Classifier(NamedTuple):
    """`learner` names, within this package, what turns examples into a model. It is imported when first used."""

    key: str
    label: str
    help: str
    learner: str

    def fit(self, examples: "Examples") -> "Model":
        return pkgutil.resolve_name(f"{__package__}.{self.learner}")(examples)


CLASSIFIERS = {
    classifier.key: classifier
    for classifier in (
        Classifier(
            "ib5",
            "IB5",
            translatable("The five most similar labelled candidates vote."),
            "standard:nearest_neighbours",
        ),
        Classifier("j48", "J48", translatable("A C4.5 decision tree: a few questions lead to a verdict."), "c45:Tree"),
        Classifier(
            "part", "PART", translatable("A list of rules: the first one that fits decides."), "part:DecisionList"
        ),
        Classifier(
            "bagging",
            "Bagging",
            translatable("Trees grown on different samples of the labels vote."),
            "standard:bagging",
        ),
        Classifier(
            "adaboost",
            "AdaBoost",
            translatable("One-question trees vote, each made to mend the mistakes of those before it."),
            "standard:adaboost",
        ),
        Classifier(
            "bayes",
            "Naive Bayes",
            translatable("Each attribute gives its evidence as if the others didn't exist."),
            "standard:NaiveBayes",
        ),
    )
}

# What a comparison calls the product's own ranker, which reads far more than the slides' attributes.
DEFAULT_RANKER = "default"
