"""C4.5 decision trees (Quinlan 1993), which Weka calls J48: grow, then prune by pessimistic error."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.special import betaincinv

from extraction.learning.classifiers.examples import Condition, Examples, Statement
from extraction.learning.classifiers.gain import FEWEST_CASES, TOLERANCE
from extraction.learning.classifiers.splits import Cases, Partition, Split, best_split, follow

CONFIDENCE = 0.25
# The simpler tree wins when it is expected to make no more than this many extra errors.
SIMPLICITY_MARGIN = 0.1


@dataclass(slots=True)
class Node:
    class_weights: list[float]
    split: Split | None = None
    children: dict[int, "Node"] = field(default_factory=dict)
    shares: dict[int, float] = field(default_factory=dict)

    @property
    def weight(self) -> float:
        return sum(self.class_weights)

    @property
    def distribution(self) -> np.ndarray:
        return np.array(self.class_weights) / self.weight

    @property
    def errors(self) -> float:
        """Training cases outside the node's commonest class."""
        return self.weight - max(self.class_weights)

    @property
    def is_divisible(self) -> bool:
        return self.weight >= 2 * FEWEST_CASES and self.errors > TOLERANCE

    def leaves(self) -> Iterator["Node"]:
        if self.split is None:
            yield self
        for child in self.children.values():
            yield from child.leaves()

    def predicted_errors(self) -> float:
        """Over the leaves, cases times the upper confidence limit of the binomial error rate."""
        weights, errors = np.array([(leaf.weight, leaf.errors) for leaf in self.leaves()]).T
        return float(weights @ betaincinv(errors + 1, weights - errors, 1 - CONFIDENCE))

    def conclude(self, depth: int, conditions: list[Condition], examples: Examples) -> Statement:
        name = examples.class_names[self.distribution.argmax()]
        return Statement(depth, conditions, name, round(self.weight, 1), round(self.errors, 1))


class Tree:
    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        cases = Cases.whole(len(examples.classes))
        self.root = self._prune(self._grow(cases), cases)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        result = np.zeros((len(values), len(self.examples.class_names)))
        pending = [(self.root, Cases.whole(len(values)))]
        while pending:
            node, cases = pending.pop()
            if node.split is not None and len(cases.rows):
                branches = node.split.branches(values, cases.rows)
                for branch, child in node.children.items():
                    pending.append((child, follow(branch, node.shares[branch], branches, cases)))
                # A category that no training case brought here is judged by this node.
                unseen = ~np.isin(branches, [-1, *node.children])
                cases = Cases(cases.rows[unseen], cases.weights[unseen])
            result[cases.rows] += cases.weights[:, None] * node.distribution
        return result

    def statements(self) -> list[Statement]:
        return list(self._describe(self.root, 0)) or [self.root.conclude(0, [], self.examples)]

    def _describe(self, node: Node, depth: int) -> Iterator[Statement]:
        """Categories that lead straight to the same verdict share a line: a test of the pattern has hundreds."""
        if node.split is None:
            return
        groups: dict[str | int, list[int]] = defaultdict(list)
        is_nominal, children = node.split.threshold is None, node.children
        for branch in sorted(children, key=lambda branch: -children[branch].weight if is_nominal else branch):
            verdict = self.examples.class_names[children[branch].distribution.argmax()]
            groups[verdict if is_nominal and not children[branch].children else branch].append(branch)
        for branches in groups.values():
            conditions = [node.split.condition(branches, self.examples.attributes)]
            if children[branches[0]].children:
                yield Statement(depth, conditions)
                yield from self._describe(children[branches[0]], depth + 1)
            else:
                leaves = Node(np.sum([children[branch].class_weights for branch in branches], axis=0).tolist())
                yield leaves.conclude(depth, conditions, self.examples)

    def _grow(self, cases: Cases) -> Node:
        leaf = Node(cases.class_weights(self.examples))
        split = best_split(self.examples, cases) if leaf.is_divisible else None
        if split is None:
            return leaf
        parts = Partition(split, self.examples, cases)
        children = {branch: self._grow(parts.subset(branch)) for branch in parts.shares}
        tree = Node(leaf.class_weights, split, children, parts.shares)
        return tree if sum(each.errors for each in tree.leaves()) < leaf.errors - 1e-3 else leaf

    def _prune(self, node: Node, cases: Cases) -> Node:
        """From the leaves up, keep a subtree, replace it by a leaf, or raise its largest branch in its place."""
        if node.split is None:
            return node
        parts = Partition(node.split, self.examples, cases)
        node.children = {branch: self._prune(child, parts.subset(branch)) for branch, child in node.children.items()}
        leaf = Node(node.class_weights)
        raised = self._refill(max(node.children.values(), key=lambda child: child.weight), cases)
        as_tree, as_raised = node.predicted_errors(), raised.predicted_errors()
        if leaf.predicted_errors() <= min(as_tree, as_raised) + SIMPLICITY_MARGIN:
            return leaf
        return self._prune(raised, cases) if as_raised <= as_tree + SIMPLICITY_MARGIN else node

    def _refill(self, node: Node | None, cases: Cases) -> Node:
        """The same tests, with other cases sent through them."""
        class_weights = cases.class_weights(self.examples)
        if node is None or node.split is None:
            return Node(class_weights)
        parts = Partition(node.split, self.examples, cases)
        children = {branch: self._refill(node.children.get(branch), parts.subset(branch)) for branch in parts.shares}
        return Node(class_weights, node.split, children, parts.shares)
