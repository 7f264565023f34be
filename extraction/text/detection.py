"""Which language a text is in, judged by the common words in a few samples of it.

A wrong answer would keep a good document out of a corpus, so short, mixed and code-heavy texts get none.
"""

from collections.abc import Mapping
from functools import cache
from itertools import chain, islice

import polars as pl

from extraction.languages import available_languages, load_language
from extraction.text.tnt.counts import Counts

SAMPLES = 8
SAMPLE_CHARACTERS = 500
COMMON_WORDS = 200
# The winner needs this many of its common words, making this share of the distinct lower-case words.
LEAST_WORDS = 8
LEAST_SHARE = 0.12
# Against each rival, the words that only the winner has must outnumber those that only the rival has by this factor.
LEAST_LEAD = 4
LEAST_WORDS_FOR_OTHER_LANGUAGES = 50


def detect_language(text: str) -> str | None:
    """The code of an available language, or None when unsure."""
    found = detect_any_language(text)
    return found if found in available_languages() else None


def detect_any_language(text: str) -> str | None:
    """Like `detect_language`, but also tells some forty languages that Termsite can't tag."""
    words = {word for word in set(_sample(text).split()) if word.isalpha() and word == word.lower()}
    available = _available_common_words()
    most_found = max(len(words & common) for common in available.values())
    if len(words) >= LEAST_WORDS_FOR_OTHER_LANGUAGES and most_found < LEAST_SHARE * len(words):
        return _clear_winner(words, _other_common_words() | available)
    return _clear_winner(words, available)


def _sample(text: str) -> str:
    if len(text) <= SAMPLES * SAMPLE_CHARACTERS:
        return text
    step = len(text) // SAMPLES
    # The first and last words of a sample may be cut short.
    windows = (text[start : start + SAMPLE_CHARACTERS] for start in range(0, SAMPLES * step, step))
    return " ".join(window.partition(" ")[2].rpartition(" ")[0] for window in windows)


def _clear_winner(words: set[str], common_words: Mapping[str, frozenset[str]]) -> str | None:
    found = {code: words & common for code, common in common_words.items()}
    winner = max(found, key=lambda code: len(found[code]))
    own = found.pop(winner)
    enough = len(own) >= max(LEAST_WORDS, LEAST_SHARE * len(words))
    leads = all(len(own - rival) > LEAST_LEAD * len(rival - own) for rival in found.values())
    return winner if enough and leads else None


def _available_common_words() -> dict[str, frozenset[str]]:
    return {code: _common_words(code) for code in available_languages()}


@cache
def _common_words(code: str) -> frozenset[str]:
    word = pl.col("word")
    lexicon = Counts.load(load_language(code).folder).lexicon.filter(word.str.contains(r"^[\p{Ll}\p{Lo}\p{M}]+$"))
    totals = lexicon.group_by("word").agg(pl.col("count").sum()).sort("count", "word", descending=True)
    return frozenset(totals["word"].head(COMMON_WORDS))


@cache
def _other_common_words() -> dict[str, frozenset[str]]:
    import wordfreq

    # Not top_n_list, which would keep every language's whole list in memory.
    return {
        code: frozenset(islice(chain.from_iterable(wordfreq.read_cBpack(path)), COMMON_WORDS))
        for code, path in sorted(wordfreq.available_languages("small").items())
    }
