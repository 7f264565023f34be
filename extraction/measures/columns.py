"""Every measure, for every candidate. Occurrences in clutter count for none of them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from extraction.candidates.arrays import tally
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
    clean = occurrences.outside_clutter(corpus)
    with ThreadPoolExecutor(1) as beside:
        context = beside.submit(context_measures, corpus, words, clean, c_values)
        columns = [
            *_columns(usage_measures(counts, size, general_counts, general_size)),
            *_columns(domainhood_measures(counts, count_documents(clean, passages), len(passages) - 1)),
            *_columns(association_measures(parts._replace(joint=parts.joint * (lengths > 1)), size)),
            *_columns({"c_value": c_values, "general": smoothed(general_counts) / general_size * MILLION}),
        ]
        documents = count_documents(occurrences, corpus.document_bounds)
    table = table.drop(PartCounts._fields).with_columns(
        *columns, *_columns(context.result()), documents=documents, nested_in=tally(shorter, len(table))
    )
    keys = [measure.key for measure in MEASURES]
    return table.select(pl.exclude(keys), *keys)


def _columns(values: dict[str, np.ndarray]) -> list[pl.Series]:
    return [
        pl.Series(key, np.where(np.isfinite(column), column, np.nan).astype(np.float32), nan_to_null=True)
        for key, column in values.items()
    ]
