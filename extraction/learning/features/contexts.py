"""Features of a candidate's occurrences: how they are tagged and written, and what stands around them."""

from collections.abc import Iterator

import numpy as np

from extraction.candidates.arrays import look_up, spread, tally
from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.scales import as_share
from extraction.run import Run
from extraction.text.corpus import CAPITALISED, HEADING, SENTENCE_START

NOMINAL = ("NOUN", "PROPN", "ADJ")
OPEN_CLASSES = (*NOMINAL, "VERB", "ADV")
MARKS = {"bracket": r"[(\[]", "end bracket": r"[)\]]", "quote": "[\"“”„«»‘’']", "comma": "[,;]", "dash": "[/-]"}
KINDS = (*OPEN_CLASSES, "DET", "ADP", "AUX", "CCONJ", "NUM", "PUNCT", *MARKS, "edge", "other")
EDGE, OTHER = KINDS.index("edge"), KINDS.index("other")


def context_features(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray]]:
    corpus, starts, lasts = run.corpus, anatomy.starts, anatomy.ends - 1

    def mean(values: np.ndarray) -> np.ndarray:
        return anatomy.over_occurrences(values) / anatomy.sampled

    def share(values: np.ndarray) -> np.ndarray:
        return as_share(mean(values))

    def shares_of_kinds(found: np.ndarray) -> Iterator[np.ndarray]:
        return (as_share(counts / anatomy.sampled) for counts in _count_kinds(found, anatomy.owners, len(run)))

    kinds = _kinds_of_tokens(run)
    first_flags = look_up(corpus.flags, starts)
    ends_sentence = (look_up(corpus.flags, anatomy.following) & SENTENCE_START > 0) | (anatomy.ends == len(corpus))
    before = np.where(first_flags & SENTENCE_START > 0, EDGE, look_up(kinds, starts - 1))
    after = np.where(ends_sentence, EDGE, look_up(kinds, anatomy.following))
    for kind, preceding, following in zip(KINDS[:OTHER], shares_of_kinds(before), shares_of_kinds(after), strict=False):
        yield f"after {kind}", preceding
        yield f"before {kind}", following
    stands_whole = mean((before >= len(NOMINAL)) & (after >= len(NOMINAL)))
    yield "share as a whole phrase", as_share(stands_whole)
    yield "count as a whole phrase", np.log1p(stands_whole * run.table["clean_count"].to_numpy())

    for place, offsets in {"head": anatomy.head_offsets, "far word": anatomy.far_offsets}.items():
        tagged = look_up(kinds, np.minimum(starts + look_up(offsets.astype(np.uint8), anatomy.owners), lasts))
        for kind, shares in zip(OPEN_CLASSES, shares_of_kinds(tagged), strict=False):
            yield f"{place} tagged {kind}", shares
    tokens, lengths = run.table["token"].to_numpy(), run.table["length"].to_numpy()
    inside = _count_kinds(kinds[spread(tokens, lengths)], np.repeat(np.arange(len(run)), lengths), len(run))
    for kind in ("NOUN", "ADJ", "VERB", "DET", "ADP", "CCONJ", "NUM"):
        yield f"words tagged {kind}", inside[KINDS.index(kind)]

    telling_capital = first_flags & (CAPITALISED | SENTENCE_START | HEADING) == CAPITALISED
    yield "opens with a capital", share(telling_capital & (not corpus.language.capitalises_nouns))
    yield "in a heading", share(first_flags & HEADING > 0)
    places = starts / len(corpus)
    yield "spread over the text", np.sqrt(np.maximum(mean(places**2) - mean(places) ** 2, 0))


def _count_kinds(kinds: np.ndarray, owners: np.ndarray, row_count: int) -> np.ndarray:
    """For each kind, how many of these tokens each row owns."""
    cells = kinds * np.int32(row_count) + owners.astype(np.int32, copy=False)
    return tally(cells, len(KINDS) * row_count).reshape(-1, row_count)


def _kinds_of_tokens(run: Run) -> np.ndarray:
    corpus = run.corpus
    kind_of_tag = [KINDS.index(name) if name in KINDS else OTHER for name in corpus.language.word_classes]
    kind_of_mark = np.zeros(len(corpus.vocabulary), np.uint8)
    for name, mark in MARKS.items():
        kind_of_mark[corpus.vocabulary.str.contains(f"^{mark}$").to_numpy()] = KINDS.index(name)
    marks = look_up(kind_of_mark, corpus.words)
    return marks + look_up(np.array(kind_of_tag, np.uint8), corpus.tags) * (marks == 0)
