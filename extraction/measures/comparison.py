"""A run's RFR against other references than its own."""

from typing import NamedTuple

import numpy as np

from extraction.measures.reference import CorpusReference, Reference, with_other_forms
from extraction.measures.usage import usage_measures
from extraction.run import Run


class Ratios(NamedTuple):
    name: str
    words: int
    rfr: np.ndarray


def rfr_by_subcorpus(run: Run, reference: Reference, rows: np.ndarray) -> list[Ratios]:
    """These rows' RFR against the whole reference, named "", then against each of its subcorpora."""
    cited = run.lexicon.stem(run.table["term"].gather(rows))
    owners, phrases = with_other_forms(run.lexicon, run.table, run.forms, rows, cited)
    if isinstance(reference, CorpusReference):
        by_subcorpus = reference.count_by_subcorpus(run.lexicon, phrases)
        parts = [("", reference.size, by_subcorpus.sum(axis=0))]
        if len(by_subcorpus) > 1:
            parts += zip(reference.subcorpora, reference.subcorpora.values(), by_subcorpus, strict=True)
    else:
        parts = [("", reference.size, reference.count(run.lexicon, phrases))]
    counts = run.table["clean_count"].gather(rows).to_numpy().astype(float)
    ratios = []
    for name, size, found in parts:
        general = np.bincount(owners, found, len(run))[rows]
        ratios.append(Ratios(name, round(size), usage_measures(counts, run.size, general, size)["rfr"]))
    return ratios
