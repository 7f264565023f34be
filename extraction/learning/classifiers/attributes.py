"""The slides' attributes of a candidate: its tag pattern, its length in words, f, MI², RIDF and RFR."""

import numpy as np
import polars as pl

from extraction.learning.classifiers.examples import Attribute, Examples
from extraction.learning.labels import Labels
from extraction.measures.table import MEASURES_BY_KEY
from extraction.messages import translatable

NUMERIC = ("length", "f", "mi2", "ridf", "rfr")
COLUMNS = ("pattern", *NUMERIC)
ATTRIBUTE_LABELS = {
    "pattern": translatable("tag pattern"),
    "length": translatable("length in words"),
    **{key: MEASURES_BY_KEY[key].label for key in NUMERIC[1:]},
}
OTHER_PATTERN = "(other)"  # Any that no label has.
CLASS_NAMES = (translatable("non-term"), translatable("term"))


def labelled_examples(table: pl.DataFrame, labels: Labels) -> Examples:
    labelled = table.select(COLUMNS)[labels.rows]
    patterns = (*sorted(set(labelled["pattern"])), OTHER_PATTERN)
    attributes = (Attribute("pattern", patterns), *map(Attribute, NUMERIC))
    return Examples(attributes, attribute_values(labelled, attributes), labels.is_term.astype(int), CLASS_NAMES)


def attribute_values(table: pl.DataFrame, attributes: tuple[Attribute, ...]) -> np.ndarray:
    columns = [
        pl.col(name).cast(pl.String).cast(pl.Enum(categories), strict=False).fill_null(OTHER_PATTERN).to_physical()
        if categories
        else pl.col(name)
        for name, categories in attributes
    ]
    return table.select(column.cast(pl.Float64) for column in columns).to_numpy()
