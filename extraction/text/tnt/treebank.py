"""Sentences of a CoNLL-U treebank, as its annotators split them and as our tokeniser would."""

import gzip
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.messages import InputError, Message
from extraction.text.words import plain_spelling, tokenise


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    features: str
    spaced: bool = True
    # The written token, such as French "du", on the first of the words that it contracts; empty on the others.
    contraction: str | None = None


Sentence = list[Word]


def read_treebank(path: Path, language: Language) -> list[Sentence]:
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    return list(_sentences(text, path.name, language))


def _sentences(text: str, name: str, language: Language) -> Iterator[Sentence]:
    sentence: Sentence = []
    tags = set(language.tags)
    contraction, contracted = "", range(0)
    spaced = True
    for number, line in enumerate([*text.split("\n"), ""], start=1):
        if line.startswith("#"):
            continue
        if not line.strip():
            if sentence:
                yield sentence
            sentence, contracted = [], range(0)
            continue
        index, form, lemma, upos, xpos, features, *_, notes = line.rstrip("\r").split("\t")
        if "-" in index:
            first, last = map(int, index.split("-"))
            contraction, contracted, spaced = form, range(first, last + 1), "SpaceAfter=No" not in notes
        elif "." not in index:
            tag = xpos if language.tagset == "penn" else upos
            if int(index) in contracted:
                written = contraction if int(index) == contracted[0] else ""
                sentence.append(Word(form, lemma, tag, features, spaced and int(index) == contracted[-1], written))
            else:
                sentence.append(Word(form, lemma, tag, features, "SpaceAfter=No" not in notes))


def as_tokenised(sentences: Sequence[Sentence], language: Language) -> list[Sentence]:
    """The sentences with each run of words that our tokeniser leaves whole ("du", "long-term") as one word."""
    written = [_spell_out(sentence) for sentence in sentences]
    pieces = [
        (form + " " * word.spaced).encode() for pairs in written for form, word in [*pairs, (" ", Word("", "", "", ""))]
    ]
    tokens = tokenise(b"".join(pieces), language)
    starts = np.array([0, *accumulate(map(len, pieces))][:-1])
    inside = iter(np.append(0, tokens.ends)[np.searchsorted(tokens.starts, starts)] > starts)
    merged = []
    for pairs in written:
        runs: list[list[tuple[str, Word]]] = []
        for pair in pairs:
            if (next(inside) or not pair[0]) and runs:
                runs[-1].append(pair)
            else:
                runs.append([pair])
        next(inside)
        followers = [run[0][1] for run in runs[1:]] + [None]
        merged.append([_merge(run, follower, language) for run, follower in zip(runs, followers, strict=True)])
    return merged


def _spell_out(sentence: Sentence) -> list[tuple[str, Word]]:
    """Each word with its share of the written text."""
    pairs: list[tuple[str, Word]] = []
    for place, word in enumerate(sentence):
        if not word.contraction:
            if place >= len(pairs):
                pairs.append((word.form, word))
            continue
        parts = [word]
        while place + len(parts) < len(sentence) and sentence[place + len(parts)].contraction == "":
            parts.append(sentence[place + len(parts)])
        forms = [part.form for part in parts]
        if "-".join(forms) == word.contraction:
            forms[1:] = [f"-{form}" for form in forms[1:]]
        elif "".join(forms) != word.contraction:
            forms = [word.contraction] + [""] * (len(parts) - 1)
        pairs += zip(forms, parts, strict=True)
    return pairs


def _merge(run: list[tuple[str, Word]], follower: Word | None, language: Language) -> Word:
    form, words = "".join(form for form, _ in run), [word for _, word in run]
    if len(words) == 1:
        return words[0]._replace(form=form)
    if words[0].contraction:
        return words[0]._replace(
            form=form,
            features=words[0].features + "|" + words[-1].features * (words[0].tag == "ADP") + "|Contracted=Yes",
        )
    class_of = dict(zip(language.tags, language.word_classes, strict=True))
    contentful = [word for word in words if class_of[word.tag] in ("NOUN", "PROPN", "ADJ", "VERB")]
    head = (contentful or words)[-1]
    modifies = follower is not None and class_of[follower.tag] in ("NOUN", "ADJ")
    if "-" in form and modifies and class_of[head.tag] != "PROPN":
        head = head._replace(tag=language.tags[language.word_classes.index("ADJ")], features="")
    return head._replace(form=form, lemma=form)


def forms_of(sentences: Sequence[Sentence]) -> pl.Series:
    return plain_spelling(pl.Series([word.form for sentence in sentences for word in sentence], dtype=pl.String))
