"""Seeded data on which Weka 3.6.14 was run once, for the figures that the tests hold."""

import numpy as np
from sklearn import datasets

from extraction.learning.classifiers.examples import Attribute, Examples


def bundled(name):
    data = getattr(datasets, f"load_{name}")()
    attributes = tuple(Attribute(f"a{index}") for index in range(data.data.shape[1]))
    return Examples(attributes, data.data, data.target, tuple(map(str, data.target_names)))


def noisy(count=400, seed=0):
    """Like candidates: a nominal attribute, three numeric ones of which one is often missing, and some wrong labels."""
    random = np.random.RandomState(seed)
    kind, numbers = random.randint(5, size=count), random.normal(size=(count, 3)).round(2)
    classes = (numbers[:, 0] + numbers[:, 1] * (kind > 1) + 0.7 * random.normal(size=count) > 0.4 * (kind - 2)) * 1
    numbers[random.rand(count) < 0.3, 1] = np.nan
    attributes = (Attribute("kind", tuple("abcdef")), *map(Attribute, "xyz"))
    return Examples(attributes, np.column_stack([kind, numbers]), classes, ("no", "yes"))
