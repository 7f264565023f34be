import numpy as np

from extraction.text.corpus import SENTENCE_START
from tests.candidates.support import corpus_of


def words_of(corpus):
    return corpus.vocabulary[corpus.words].to_list()


def tags_of(corpus):
    return [corpus.language.tags[tag] for tag in corpus.tags]


def repaired(*texts, language="en"):
    return " ".join(words_of(corpus_of(*texts, language=language)))


def sentences_of(corpus):
    """As they are written."""
    starts = np.flatnonzero(corpus.flags & SENTENCE_START).tolist()
    return [corpus.slice(first, end - 1) for first, end in zip(starts, [*starts[1:], len(corpus)], strict=True)]
