"""Features of a candidate's occurrences: how they are tagged and written, and what stands around them."""

from collections.abc import Iterator

import numpy as np

from extraction.candidates.grammar import FUNCTION_WORDS
from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.scales import as_share
from extraction.learning.features.words import clean_counts, specificity
from extraction.run import Run
from extraction.text.corpus import CAPITALISED, HEADING, SENTENCE_START

NOMINAL = ("NOUN", "PROPN", "ADJ")
OPEN_CLASSES = (*NOMINAL, "VERB", "ADV")
MARKS = {"bracket": r"[(\[]", "end bracket": r"[)\]]", "quote": "[\"“”„«»‘’']", "comma": "[,;]", "dash": "[/-]"}
KINDS = (*OPEN_CLASSES, "DET", "ADP", "AUX", "CCONJ", "NUM", "PUNCT", *MARKS, "edge", "other")
EDGE, OTHER = KINDS.index("edge"), KINDS.index("other")
STRETCH_TOKENS = {"nearby": 16, "in the passage": 128}


def context_features(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray]]:
    corpus, starts, lasts = run.corpus, anatomy.starts, anatomy.ends - 1
    sampled = np.maximum(np.bincount(anatomy.owners, minlength=len(run)), 1)

    def mean(values: np.ndarray) -> np.ndarray:
        return anatomy.over_occurrences(values) / sampled

    def share(values: np.ndarray) -> np.ndarray:
        return as_share(mean(values))

    kinds = _kinds_of_tokens(run)
    opens_sentence = np.append(corpus.flags & SENTENCE_START > 0, True)
    before = np.where(opens_sentence[starts], EDGE, kinds[starts - 1])
    after = np.where(opens_sentence[anatomy.ends], EDGE, kinds.take(anatomy.ends, mode="clip"))
    for index, kind in enumerate(KINDS[:OTHER]):
        yield f"after {kind}", share(before == index)
        yield f"before {kind}", share(after == index)
    stands_whole = mean((before >= len(NOMINAL)) & (after >= len(NOMINAL)))
    yield "share as a whole phrase", as_share(stands_whole)
    yield "count as a whole phrase", np.log1p(stands_whole * run.table["clean_count"].to_numpy())

    for place, offsets in {"head": anatomy.head_offsets, "far word": anatomy.far_offsets}.items():
        tagged = kinds[np.minimum(starts + offsets[anatomy.owners], lasts)]
        for index, kind in enumerate(OPEN_CLASSES):
            yield f"{place} tagged {kind}", share(tagged == index)
    tokens, lengths = run.table["token"].to_numpy(), run.table["length"].to_numpy()
    for kind in ("NOUN", "ADJ", "VERB", "DET", "ADP", "CCONJ", "NUM"):
        running = np.append(0, np.cumsum(kinds == KINDS.index(kind), dtype=np.uint8)).astype(np.uint8)
        yield f"words tagged {kind}", running[tokens + lengths] - running[tokens]

    first_flags = corpus.flags[starts]
    telling_capital = first_flags & (CAPITALISED | SENTENCE_START | HEADING) == CAPITALISED
    yield "opens with a capital", share(telling_capital & (not corpus.language.capitalises_nouns))
    yield "in a heading", share(first_flags & HEADING > 0)
    places = starts / len(corpus)
    yield "spread over the text", np.sqrt(np.maximum(mean(places**2) - mean(places) ** 2, 0))
    for name, tokens in _surroundings(run, kinds):
        average = share if tokens.dtype == bool else mean
        for reach, width in STRETCH_TOKENS.items():
            yield f"{name} {reach}", average(_local_mean(tokens, width, starts))


def _kinds_of_tokens(run: Run) -> np.ndarray:
    corpus = run.corpus
    kind_of_tag = [KINDS.index(name) if name in KINDS else OTHER for name in corpus.language.word_classes]
    kind_of_mark = np.zeros(len(corpus.vocabulary), np.uint8)
    for name, mark in MARKS.items():
        kind_of_mark[corpus.vocabulary.str.contains(f"^{mark}$").to_numpy()] = KINDS.index(name)
    marks = kind_of_mark[corpus.words]
    return np.where(marks, marks, np.array(kind_of_tag, np.uint8)[corpus.tags])


def _surroundings(run: Run, kinds: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    """For each token, what tells the field's prose from a list of names, figures and formulas."""
    corpus, counts = run.corpus, clean_counts(run)
    is_word, general = run.words["is_word"].to_numpy(), run.words["general"].to_numpy()
    specific = np.nan_to_num(specificity(run, counts)).clip(0, 5) * (is_word & (counts > 2))
    yield "specificity", specific.astype(np.float32)[corpus.words]
    yield "capitals", corpus.flags & CAPITALISED > 0
    yield "figures", (kinds == KINDS.index("NUM")) | ~is_word[corpus.words]
    yield "unknown words", (is_word & (general <= general.min()))[corpus.words]
    yield "function words", np.isin(corpus.language.word_classes, FUNCTION_WORDS)[corpus.tags]


def _local_mean(values: np.ndarray, width: int, tokens: np.ndarray) -> np.ndarray:
    """Over about `width` tokens around each of these, by way of quarters of that width."""
    step = width // 4
    quarters = np.add.reduceat(values, np.arange(0, len(values), step), dtype=np.float32)
    return np.convolve(quarters, np.full(5, 1 / (5 * step), np.float32))[2 + tokens // step]
