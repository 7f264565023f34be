"""Why a candidate stands where it does, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from extraction.learning.features.anatomy import LINKING_CLASSES
from extraction.learning.features.traits import words_in_common
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared
from extraction.messages import Message
from extraction.run import Run

MOST_CLAUSES = 3
LATEST_LABELS = 5000
ALIKE = 0.45
TYPICAL, ORDINARY = 4, 2
MOSTLY = 0.8


def reasons(run: Run, prepared: Prepared, rows: Sequence[int], labels: Labels) -> list[list[Message]]:
    """For each row, one to three clauses that read as a line when joined by semicolons."""
    labels = labels.select(slice(-LATEST_LABELS, None))
    likeness = words_in_common(run, prepared.traits, np.asarray(rows, int), labels.rows)
    return [
        list(islice(_clauses(run, int(row), labels, np.where(labels.rows == row, 0, alike)), MOST_CLAUSES))
        or [Message("occurs %(count)s times", count=run.table["count"][int(row)])]
        for row, alike in zip(rows, likeness, strict=True)
    ]


def _clauses(run: Run, row: int, labels: Labels, likeness: np.ndarray) -> Iterator[Message]:
    candidate = run.table.row(row, named=True)
    yield from _usage(run, candidate["token"], candidate["length"])
    if likeness.max(initial=0) >= ALIKE:
        nearest = len(likeness) - 1 - likeness[::-1].argmax()
        term = run.table["term"][int(labels.rows[nearest])]
        if labels.is_term[nearest]:
            yield Message("you accepted “%(term)s”", term=term)
        else:
            yield Message("you rejected “%(term)s”", term=term)
    if candidate["is_name"]:
        yield Message("looks like a name")
    if not candidate["clean_count"]:
        yield Message("only in contents lists, references or repeated lines")
    elif longer := _usual_host(run, row):
        yield Message("mostly part of “%(term)s”", term=longer)
    if candidate["count"] == 1:
        yield Message("occurs only once")
    elif candidate["documents"] == 1 < len(run.corpus.documents):
        yield Message("in one document only")


def _usage(run: Run, token: int, length: int) -> Iterator[Message]:
    """General frequencies are known for words and only guessed for phrases, so a phrase's most typical word speaks."""
    corpus, span = run.corpus, slice(token, token + length)
    is_linking = np.isin(np.array(corpus.language.word_classes)[corpus.tags[span]], LINKING_CLASSES)
    words = corpus.words[span][~is_linking]
    general = run.words["general"].gather(words).to_numpy()
    if not len(words) or np.isnan(general).any():
        return
    stems, counts = run.words["stem"].to_numpy(), run.words["count"].to_numpy()
    counts = np.array([counts[stems == stems[word]].sum() for word in words])
    ratios = counts / corpus.word_count / general
    telling = ratios * (counts > 2)  # A rarer word's ratio is mostly chance.
    times, word = int(float(f"{telling.max():.2g}")), corpus.vocabulary[int(words[telling.argmax()])]
    # A narrow space groups digits in every language.
    grouped = f"{times:,}".replace(",", "\u202f" if times >= 10_000 else "")
    if times >= TYPICAL and length == 1:
        yield Message("%(times)s times more frequent than in general language", times=grouped)
    elif times >= TYPICAL:
        yield Message("“%(word)s” is %(times)s times more frequent than in general language", word=word, times=grouped)
    elif ratios.max() < ORDINARY:
        yield Message("an everyday word") if length == 1 else Message("made of everyday words")


def _usual_host(run: Run, row: int) -> str | None:
    """The longer candidate that holds nearly all of this one's occurrences."""
    counts = run.table["count"].to_numpy()
    if counts[row] < 2 or not run.table["nested_in"][row]:
        return None
    longer = run.nesting["longer"].to_numpy()[run.nesting["shorter"].to_numpy() == row]
    host = int(longer[counts[longer].argmax()])
    return run.table["term"][host] if counts[host] >= MOSTLY * counts[row] else None
