"""Domainhood: how a candidate's occurrences spread over the documents."""

import numpy as np

from extraction.candidates.arrays import look_up, opens_run
from extraction.candidates.occurrences import Occurrences
from extraction.text.corpus import SENTENCE_START, Corpus

ENOUGH_DOCUMENTS = 10
PASSAGE_WORDS = 1_000


@np.errstate(divide="ignore", invalid="ignore")
def domainhood_measures(counts: np.ndarray, document_counts: np.ndarray, documents: int) -> dict[str, np.ndarray]:
    """RIDF (Church and Gale) is IDF less the IDF that a Poisson process with the same count would have."""
    idf = np.log2(documents / np.where(document_counts > 0, document_counts, np.nan))
    return {"idf": idf, "tfidf": counts * idf, "ridf": idf + np.log2(-np.expm1(-counts / documents))}


def passage_bounds(corpus: Corpus) -> np.ndarray:
    """The documents' bounds; where those are too few to show a spread, long ones are cut between sentences."""
    word_counts = corpus.documents["word_count"].to_numpy()
    if len(word_counts) >= ENOUGH_DOCUMENTS:
        return corpus.document_bounds
    openings = np.append(np.flatnonzero(corpus.flags & SENTENCE_START), len(corpus))
    bounds = [corpus.document_bounds]
    for first, end, words in zip(corpus.document_bounds[:-1], corpus.document_bounds[1:], word_counts, strict=True):
        cuts = np.linspace(first, end, words // PASSAGE_WORDS + 1)
        bounds.append(openings[np.searchsorted(openings, cuts)])
    return np.unique(np.concatenate(bounds))


def count_documents(occurrences: Occurrences, bounds: np.ndarray) -> np.ndarray:
    """In how many of these stretches of tokens each row occurs."""
    stretch_of_token = np.repeat(np.arange(len(bounds) - 1, dtype=np.min_scalar_type(len(bounds))), np.diff(bounds))
    is_new = opens_run(look_up(stretch_of_token, occurrences.starts))
    occurs = np.diff(occurrences.bounds) > 0
    firsts = occurrences.bounds[:-1][occurs]
    is_new[firsts] = True
    counts = np.zeros(len(occurs), dtype=np.int32)
    counts[occurs] = np.add.reduceat(is_new, firsts, dtype=np.int32)
    return counts
