"""Batches to one corpus, with the repairs that need the whole corpus's frequencies."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl

from extraction.text.boilerplate import mark_repeated_lines
from extraction.text.corpus import Corpus, bounds_of, drop_unused
from extraction.text.repairs import repair_case, repair_hyphens
from extraction.text.words import positions_in

BATCHES_A_STAGE = 24


def merge_corpora(batches: Iterable[Corpus]) -> Corpus:
    """Join one or more batches as `tag_documents` made them, or selections of those."""
    corpus = repair_case(repair_hyphens(_concatenate(list(_in_stages(iter(batches))))))
    mark_repeated_lines(corpus)
    vocabulary, words = drop_unused(corpus.vocabulary, corpus.words)
    return replace(corpus, vocabulary=vocabulary, words=words)


def _in_stages(batches: Iterator[Corpus]) -> Iterator[Corpus]:
    """Joined as they come. The system gets a large array's memory back, but seldom that of many small ones."""
    while stage := list(islice(batches, BATCHES_A_STAGE)):
        yield from [_concatenate(stage)] if len(stage) == BATCHES_A_STAGE else stage
        stage.clear()


def _concatenate(batches: list[Corpus]) -> Corpus:
    # Sorted, so that word ids don't depend on how the documents were batched.
    spellings = pl.concat([batch.vocabulary for batch in batches])
    vocabulary = spellings.unique().sort()
    new_ids = np.split(positions_in(vocabulary, spellings), np.cumsum([len(batch.vocabulary) for batch in batches]))
    return Corpus(
        language=batches[0].language,
        vocabulary=vocabulary,
        words=np.concatenate([ids[batch.words] for ids, batch in zip(new_ids, batches, strict=False)]),
        documents=pl.concat([batch.documents for batch in batches], rechunk=True),
        **{
            name: np.concatenate([getattr(batch, name) for batch in batches])
            for name in ("tags", "flags", "starts", "sizes", "encoded")
        },
        **{
            name: bounds_of(np.concatenate([np.diff(getattr(batch, name)) for batch in batches]))
            for name in ("document_bounds", "encoded_bounds")
        },
    )
