"""PART decision lists (Frank and Witten 1998): each rule is the largest leaf of a partial C4.5 tree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from extraction.learning.classifiers.c45 import SIMPLICITY_MARGIN, Node
from extraction.learning.classifiers.examples import Examples, Statement
from extraction.learning.classifiers.splits import TOLERANCE, Cases, Split, best_split, follow, information, partition


class Step(NamedTuple):
    split: Split
    branch: int
    share: float


class Rule(NamedTuple):
    steps: tuple[Step, ...]
    leaf: Node

    def take(self, values: np.ndarray, remaining: np.ndarray) -> Cases:
        """Remove from each row's remaining weight the part that this rule covers, and return that part."""
        rows = np.flatnonzero(remaining > TOLERANCE)
        cases = Cases(rows, remaining[rows])
        for split, branch, share in self.steps:
            cases = follow(branch, share, split.branches(values, cases.rows), cases)
        remaining[cases.rows] -= cases.weights
        return cases


class DecisionList:
    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.rules: list[Rule] = []
        remaining = np.ones(len(examples.classes))
        while len(rows := np.flatnonzero(remaining > TOLERANCE)):
            tree = self._partial_tree(Cases(rows, remaining[rows]))
            self.rules.append(max(_rules(tree, ()), key=lambda rule: rule.leaf.weight))
            self.rules[-1].take(examples.values, remaining)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        result = np.zeros((len(values), len(self.examples.class_names)))
        remaining = np.ones(len(values))
        for rule in self.rules:
            cases = rule.take(values, remaining)
            result[cases.rows] += cases.weights[:, None] * rule.leaf.distribution
        return result

    def statements(self) -> list[Statement]:
        attributes = self.examples.attributes
        return [
            leaf.conclude(0, [step.split.condition(step.branch, attributes) for step in steps], self.examples)
            for steps, leaf in self.rules
        ]

    def _partial_tree(self, cases: Cases) -> Node:
        """Expand the purest subsets first, and stop at the first one that pruning doesn't turn into a leaf."""
        leaf = Node(cases.class_weights(self.examples))
        split = best_split(self.examples, cases)
        if split is None:
            return leaf
        subsets, shares = partition(split, self.examples.values, cases)
        tree = Node(leaf.class_weights, split, {}, shares)
        for branch in sorted(subsets, key=lambda branch: _entropy(subsets[branch].class_weights(self.examples))):
            tree.children[branch] = self._partial_tree(subsets[branch])
            if tree.children[branch].split is not None:
                return tree
        return leaf if leaf.predicted_errors() <= tree.predicted_errors() + SIMPLICITY_MARGIN else tree


def _entropy(class_weights: np.ndarray) -> float:
    return float(information(class_weights) / class_weights.sum())


def _rules(node: Node, steps: tuple[Step, ...]) -> Iterator[Rule]:
    if node.split is None:
        yield Rule(steps, node)
        return
    for branch, child in node.children.items():
        yield from _rules(child, (*steps, Step(node.split, branch, node.shares[branch])))
