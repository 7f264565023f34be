"""The labelled sample of a study, and its attribute table for other tools."""

import numpy as np
import polars as pl

from extraction.learning.classifiers.attributes import CLASS_NAMES, COLUMNS, labelled_examples
from extraction.learning.labels import Labels


def balanced_sample(terms: np.ndarray, non_terms: np.ndarray, size: int, seed: int) -> Labels:
    """As many of these rows of one kind as of the other, up to `size` in all, shuffled."""
    random, each = np.random.default_rng(seed), min(size // 2, len(terms), len(non_terms))
    rows = np.concatenate([random.choice(kind, each, replace=False) for kind in (terms, non_terms)])
    return Labels.of(rows, np.arange(2 * each) < each).select(random.permutation(2 * each))


def attribute_table(table: pl.DataFrame, labels: Labels) -> pl.DataFrame:
    classes = pl.Series("class", CLASS_NAMES).gather(labels.is_term.astype(int))
    return table.select("term", *COLUMNS)[labels.rows].with_columns(classes)


def arff(table: pl.DataFrame, labels: Labels) -> str:
    """Weka's format. It leaves out the candidate's text, which Weka's classifiers would refuse or learn by heart."""
    examples = labelled_examples(table, labels)
    lines = ["@relation terms", ""]
    for name, categories in (*examples.attributes, ("class", examples.class_names)):
        kind = "{" + ",".join(map(_quoted, categories)) + "}" if categories else "numeric"
        lines.append(f"@attribute {name} {kind}")
    lines += ["", "@data"]
    for values, class_index in zip(examples.values.tolist(), examples.classes, strict=True):
        cells = [
            "?"
            if np.isnan(value)
            else _quoted(attribute.categories[int(value)])
            if attribute.categories
            else str(value)
            for value, attribute in zip(values, examples.attributes, strict=True)
        ]
        lines.append(",".join([*cells, _quoted(examples.class_names[class_index])]))
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
