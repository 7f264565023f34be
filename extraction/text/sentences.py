"""Where sentences start, and where a capital letter says nothing about its word."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import look_up
from extraction.text.corpus import CAPITALISED, GLUED, HEADING, LINE_START, SENTENCE_START
from extraction.text.words import WORD_CHARACTER, Tokens

# Lower-case words up to this length are the articles and prepositions that Title Case leaves alone.
LONGEST_MINOR_WORD = 4
LONGEST_TITLE = 25
# Bullets, numbers and quotes before a sentence's first word.
LONGEST_LEAD_IN = 4


def flag_tokens(tokens: Tokens, encoded: bytes, common_words: np.ndarray) -> np.ndarray:
    """All the flags that the text alone decides, but HEADING.

    `common_words` marks the vocabulary's words that are usually in lower case: after an abbreviation or an initial,
    only one of those shows by its capital that a sentence has ended.
    """
    line_starts = _line_starts(tokens, encoded)
    glued = np.zeros(len(tokens.words), dtype=bool)
    glued[1:] = tokens.starts[1:] == tokens.ends[:-1]
    capitalised = _matching(tokens.vocabulary, r"^\p{Lu}")[tokens.words]
    sentence_starts = line_starts.copy()
    sentence_starts[_starts_after_stops(tokens, glued, line_starts, common_words)] = True
    bits = {SENTENCE_START: sentence_starts, GLUED: glued, CAPITALISED: capitalised, LINE_START: line_starts}
    return np.bitwise_or.reduce([marked * np.uint8(bit) for bit, marked in bits.items()])


def flag_headings(vocabulary: pl.Series, words: np.ndarray, flags: np.ndarray, capitalises_nouns: bool) -> np.ndarray:
    """HEADING on the capitalised words of sentences in capitals or Title Case; in the latter, not on acronyms."""
    openings = np.flatnonzero(flags & SENTENCE_START)
    lengths = np.diff(openings, append=len(words))
    in_capitals = _matching(vocabulary, r"^\p{Lu}[^\p{Ll}]*\p{Lu}[^\p{Ll}]*$")[words]
    titled = _matching(vocabulary, r"^\p{Lu}.*\p{Ll}")[words]

    def count(marked: np.ndarray) -> np.ndarray:
        return np.add.reduceat(marked, openings, dtype=np.int32)

    lower = count(_matching(vocabulary, r"^\p{Ll}")[words])
    major_lower = count(_matching(vocabulary, rf"^\p{{Ll}}{{{LONGEST_MINOR_WORD + 1}}}")[words])
    titles = count(titled)
    letter_before_capitals = _matching(vocabulary, r"^\p{Lu}$")[words] & np.roll(in_capitals, -1)
    letter_before_capitals[openings + lengths - 1] = False
    heading = (in_capitals | letter_before_capitals) & np.repeat(count(in_capitals) > 4 * (lower + titles), lengths)
    if not capitalises_nouns:
        # With a full stop it takes more capitals, or "New York has one." would pass.
        has_stop = (vocabulary == ".").to_numpy()[words[openings + lengths - 1]]
        least_titles = np.where(has_stop, 2 * lower + 1, np.maximum(lower, 1))
        is_title = (major_lower == 0) & (titles >= least_titles) & (lengths <= LONGEST_TITLE)
        heading |= titled & np.repeat(is_title, lengths)
    return flags | heading * np.uint8(HEADING)


def forced_capitals(vocabulary: pl.Series, words: np.ndarray, flags: np.ndarray) -> np.ndarray:
    """The tokens that their place capitalises: in a heading, or first among the letters of a sentence or clause."""
    lettered = _matching(vocabulary, r"\p{L}")
    firsts = np.flatnonzero((flags & SENTENCE_START).astype(bool) | look_up(_matching(vocabulary, "^[:•¿¡]$"), words))
    for _ in range(LONGEST_LEAD_IN):
        firsts += ~lettered[words[firsts]] & (firsts + 1 < len(words))
    forced = (flags & HEADING).astype(bool)
    forced[firsts] |= _matching(vocabulary, r"^\p{Lu}[^\p{Lu}]*$")[words[firsts]]
    return forced


def _line_starts(tokens: Tokens, encoded: bytes) -> np.ndarray:
    line_ends = np.flatnonzero(np.frombuffer(encoded, dtype=np.uint8) == ord("\n"))
    following = np.searchsorted(tokens.starts, line_ends)
    between_tokens = line_ends >= np.append(0, tokens.ends)[following]
    marked = np.zeros(len(tokens.words) + 1, dtype=bool)
    marked[0] = marked[following[between_tokens]] = True
    return marked[:-1]


def _starts_after_stops(
    tokens: Tokens, glued: np.ndarray, line_starts: np.ndarray, common_words: np.ndarray
) -> np.ndarray:
    vocabulary, words = tokens.vocabulary, tokens.words
    stops = np.flatnonzero(_matching(vocabulary, r"[.!?…।؟]$")[words])
    # Closing quotes and brackets are glued to the stop, and stay with its sentence.
    possible = np.flatnonzero(~glued | _matching(vocabulary, WORD_CHARACTER)[words])
    following = np.searchsorted(possible, stops, side="right")
    stops, nexts = stops[following < len(possible)], possible[following[following < len(possible)]]

    after_initial = _matching(vocabulary, r"^(?:\p{L}|\d\d?)$")[words[stops - 1]] & ~line_starts[stops]
    doubtful = _matching(vocabulary, r"\w\.$")[words[stops]] | (
        after_initial & (vocabulary == ".").to_numpy()[words[stops]]
    )
    opens = _matching(vocabulary, r"^(?:[^\p{Ll},;:»)\]]|\p{Ll}\p{Lu})")[words[nexts]]
    return nexts[opens & ~glued[nexts] & (~doubtful | common_words[words[nexts]])]


def _matching(vocabulary: pl.Series, pattern: str) -> np.ndarray:
    return vocabulary.str.contains(pattern).to_numpy()
