"""What a classifier learns from, and what it gives back."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np


class Attribute(NamedTuple):
    """A nominal attribute lists its categories, and its values are their indices. A numeric one has none."""

    name: str
    categories: tuple[str, ...] = ()


@dataclass(frozen=True)
class Examples:
    """`values` has a row an example and a column an attribute, NaN where missing. `classes` index `class_names`."""

    attributes: tuple[Attribute, ...]
    values: np.ndarray
    classes: np.ndarray
    class_names: tuple[str, ...]

    @cached_property
    def sorted_columns(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each attribute's values, and the examples that have one, in its order."""
        columns = np.array(self.values.T, order="C")
        return [(column, column.argsort()[: np.count_nonzero(~np.isnan(column))]) for column in columns]

    def select(self, which: np.ndarray) -> "Examples":
        return replace(self, values=self.values[which], classes=self.classes[which])


class Condition(NamedTuple):
    """The attribute stands in this relation to the one value or, where the relation is "=", is any of the values."""

    attribute: str
    relation: str
    values: tuple[str, ...]


class Statement(NamedTuple):
    """A branch of a tree, or a rule. One that concludes names a class, and counts its examples and mistakes."""

    depth: int
    conditions: list[Condition]
    conclusion: str | None = None
    covered: float = 0
    errors: float = 0


class Model(Protocol):
    def probabilities(self, values: np.ndarray) -> np.ndarray:
        """A row for each row of values, a column a class."""

    def statements(self) -> list[Statement]:
        """The model as a person can read it; empty when it has no such form."""
