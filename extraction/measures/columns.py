"""Every measure, for every candidate. Occurrences in clutter count for none of them."""

import numpy as np
import polars as pl

from extraction.candidates.occurrences import Occurrences
from extraction.measures.association import PartCounts, association_measures
from extraction.measures.context import c_value, context_measures
from extraction.measures.domainhood import count_documents, domainhood_measures, passage_bounds
from extraction.measures.table import MEASURES
from extraction.measures.usage import MILLION, smoothed, usage_measures
from extraction.text.corpus import Corpus


def add_measures(
    table: pl.DataFrame,
    corpus: Corpus,
    words: pl.DataFrame,
    occurrences: Occurrences,
    nesting: pl.DataFrame,
    size: int,
    general_counts: np.ndarray,
    general_size: float,
) -> pl.DataFrame:
    counts = table["clean_count"].to_numpy().astype(float)
    lengths, shorter = table["length"].to_numpy(), nesting["shorter"].to_numpy()
    passages = passage_bounds(corpus)
    c_values = c_value(counts, lengths, nesting["longer"].to_numpy(), shorter)
    parts = PartCounts(*(table[name].to_numpy().astype(float) for name in PartCounts._fields))
    columns = [
        *_columns(usage_measures(counts, size, general_counts, general_size)),
        *_columns(
            domainhood_measures(counts, count_documents(corpus, occurrences, passages, False), len(passages) - 1)
        ),
        *_columns(association_measures(parts._replace(joint=parts.joint * (lengths > 1)), size)),
        *_columns(context_measures(corpus, words, occurrences, counts, c_values)),
        *_columns({"c_value": c_values, "general": smoothed(general_counts) / general_size * MILLION}),
    ]
    table = table.drop(PartCounts._fields).with_columns(
        *columns,
        documents=count_documents(corpus, occurrences, corpus.document_bounds, True),
        nested_in=np.bincount(shorter, minlength=len(table)).astype(np.int32),
    )
    keys = [measure.key for measure in MEASURES]
    return table.select(pl.exclude(keys), *keys)


def _columns(values: dict[str, np.ndarray]) -> list[pl.Series]:
    return [
        pl.Series(key, np.where(np.isfinite(column), column, np.nan).astype(np.float32), nan_to_null=True)
        for key, column in values.items()
    ]
