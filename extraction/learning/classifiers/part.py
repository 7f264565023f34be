"""PART decision lists (Frank and Witten 1998): each rule is the largest leaf of a partial C4.5 tree."""

from typing import NamedTuple

import numpy as np

from extraction.learning.classifiers.c45 import SIMPLICITY_MARGIN, Node
from extraction.learning.classifiers.examples import Examples, Statement
from extraction.learning.classifiers.gain import TOLERANCE, entropies
from extraction.learning.classifiers.splits import Cases, Partition, Split, best_split, follow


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
            cases = Cases(rows, remaining[rows])
            self.rules.append(_best_rule(self._partial_tree(Node(cases.class_weights(examples)), cases)))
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
            leaf.conclude(0, [step.split.condition([step.branch], attributes) for step in steps], self.examples)
            for steps, leaf in self.rules
        ]

    def _partial_tree(self, leaf: Node, cases: Cases) -> Node:
        """Expand the purest subsets first, and stop at the first one that pruning doesn't turn into a leaf."""
        split = best_split(self.examples, cases) if leaf.is_divisible else None
        if split is None:
            return leaf
        parts = Partition(split, self.examples, cases)
        tree = Node(leaf.class_weights, split, {}, parts.shares)
        branches, class_weights = list(parts.shares), parts.class_weights.tolist()
        for position in entropies(parts.class_weights).argsort(kind="stable").tolist():
            branch, child = branches[position], Node(class_weights[position])
            if child.is_divisible:
                child = self._partial_tree(child, parts.subset(branch))
            tree.children[branch] = child
            if child.split is not None:
                return tree
        return leaf if leaf.predicted_errors() <= tree.predicted_errors() + SIMPLICITY_MARGIN else tree


def _best_rule(node: Node) -> Rule:
    """The path to the leaf that covers most cases."""
    steps = []
    while node.split is not None:
        coverage = {branch: _largest_leaf(child) for branch, child in node.children.items()}
        branch = max(coverage, key=coverage.__getitem__)
        steps.append(Step(node.split, branch, node.shares[branch]))
        node = node.children[branch]
    return Rule(tuple(steps), node)


def _largest_leaf(node: Node) -> float:
    return max(map(_largest_leaf, node.children.values())) if node.children else node.weight
