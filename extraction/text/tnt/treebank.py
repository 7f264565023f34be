"""Sentences of a CoNLL-U treebank, as its annotators split them and as our tokeniser would."""

import gzip
import zlib
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.languages import Language
from extraction.languages.tagsets import TAGSETS
from extraction.messages import InputError, Message
from extraction.reading.characters import normalise
from extraction.reading.conllu import sentence_rows
from extraction.reading.plain import decode
from extraction.text.corpus import bounds_of
from extraction.text.words import tokenise


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    word_class: str
    features: str  # UD's, and `Class=` the annotated UPOS, which tells more than a Penn tag's word class.
    written: str  # Its share of the text, with the space after it. French "du" gives "du " to "de" and "" to "le".
    contracted: bool = False


Sentence = list[Word]


def read_treebank(path: Path, tagset: str) -> list[Sentence]:
    try:
        data = path.read_bytes()
        source = normalise(decode(gzip.decompress(data) if path.suffix == ".gz" else data))
        return [_sentence(rows, tagset) for rows in sentence_rows(source)]
    except (InputError, OSError, EOFError, zlib.error) as error:
        raise InputError(Message("%(name)s can't be used: %(error)s", name=path.name, error=str(error))) from error


def _sentence(rows: list[list[str]], tagset: str) -> Sentence:
    sentence = []
    shares: list[str] = []
    for place, (index, form, lemma, upos, xpos, features, *_, notes) in enumerate(rows):
        space = "" if "SpaceAfter=No" in notes else " "
        if "-" in index:
            first, last = map(int, index.split("-"))
            shares = _share_out(form, [row[1] for row in rows[place + 1 : place + 2 + last - first]], space)
            continue
        tag = xpos if tagset == "penn" else upos
        if tag not in TAGSETS[tagset]:
            raise InputError(Message("“%(word)s” has “%(tag)s” for a part of speech.", word=form, tag=tag))
        contracted = bool(shares)
        written = shares.pop(0) if shares else form + space
        sentence.append(Word(form, lemma, tag, TAGSETS[tagset][tag], f"{features}|Class={upos}", written, contracted))
    return sentence


def _share_out(contraction: str, forms: list[str], space: str) -> list[str]:
    if len(forms) > 1 and contraction in ("".join(forms), "-".join(forms)):
        joint = "-" if contraction == "-".join(forms) else ""
        return [forms[0], *(joint + form for form in forms[1:-1]), joint + forms[-1] + space]
    return [contraction + space] + [""] * (len(forms) - 1)


def as_tokenised(sentences: Sequence[Sentence], language: Language) -> list[Sentence]:
    """The sentences with each run of words that our tokeniser leaves whole ("du", "long-term") as one word."""
    pieces = [
        (word.written + " " * (place == len(sentence))).encode()
        for sentence in sentences
        for place, word in enumerate(sentence, start=1)
    ]
    starts = bounds_of([len(piece) for piece in pieces])[:-1]
    tokens = tokenise(b"".join(pieces), language)
    inside_token = iter(np.append(0, tokens.ends)[np.searchsorted(tokens.starts, starts)] > starts)
    retokenised = []
    for sentence in sentences:
        runs: list[Sentence] = []
        for word, inside in zip(sentence, inside_token, strict=False):
            if runs and (inside or not word.written):
                runs[-1].append(word)
            else:
                runs.append([word])
        following_classes = chain((run[0].word_class for run in runs[1:]), [""])
        retokenised.append([_join(run, after, language) for run, after in zip(runs, following_classes, strict=False)])
    return retokenised


def _join(run: Sentence, following_class: str, language: Language) -> Word:
    """A contraction goes by its first word. A compound goes by its last, or is an adjective where it modifies."""
    head, form = run[0], "".join(word.written for word in run).strip()
    if len(run) > 1 and head.contracted:
        article = run[-1].features if head.word_class == "ADP" else ""
        head = head._replace(features=f"{article}|{head.features}|Contracted=Yes")
    elif len(run) > 1:
        head = ([word for word in run if word.word_class in ("NOUN", "PROPN", "ADJ", "VERB")] or run)[-1]
        if "-" in form and following_class in ("NOUN", "ADJ") and head.word_class != "PROPN":
            head = head._replace(tag=language.tags[language.word_classes.index("ADJ")], word_class="ADJ", features="")
    return head._replace(form=form)
