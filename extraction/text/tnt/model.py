"""The tagger: counts turned into probabilities, and words into tags."""

import threading
from functools import cache

import numpy as np
import polars as pl

from extraction.languages import Language
from extraction.text.corpus import bounds_of
from extraction.text.dictionary import lemma_dictionary
from extraction.text.tnt.clues import Clues
from extraction.text.tnt.counts import BOUNDARY_STATE, CAPITAL_GROUP, LOWER_GROUP, Counts
from extraction.text.tnt.guessing import Guesser
from extraction.text.tnt.transitions import transition_table
from extraction.text.tnt.viterbi import MOST_OPTIONS, best_states, working_space
from extraction.text.words import intern, positions_in

# Unknown words resemble the words seen at most this often.
RARE = 10
# The guess counts as this many sightings of a word, so that a rare word may take a category it was never seen with.
GUESS_WEIGHT = 0.4
# For a spelling in neither lexicon nor dictionary: it weighs little against another casing that is in one.
UNLISTED_WEIGHT = 0.05
# A category this much less likely than a word's likeliest is not tried.
LEAST_ODDS = 0.002
_TYPEWRITER_MARKS = {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘‚‹›", "'"), "–": "-", "—": "--", "…": "..."}
_CLASSES_OF_SHAPE = {"symbol": ("PUNCT", "SYM"), "number": ("NUM",), "address": ("X", "SYM")}

_loading = threading.Lock()


class Tagger:
    def __init__(self, counts: Counts, language: Language) -> None:
        categories = self._read_trigrams(counts.trigrams, language)
        self._known, rows = intern(counts.lexicon["word"])
        # The last row stays empty, for the position -1 of unknown words.
        self._counts = np.zeros((len(self._known) + 1, len(categories)), dtype=np.float32)
        self._counts[rows, positions_in(categories, counts.lexicon["category"])] = counts.lexicon["count"].to_numpy()
        self._totals = self._counts.sum(axis=1)

        usual = pl.DataFrame({"word": self._known, "category": categories[self._counts[:-1].argmax(axis=1)]})
        if language.capitalises_nouns:
            lowered = usual.with_columns(pl.col("word").str.to_lowercase())
            usual = pl.concat([usual, lowered]).unique("word", keep="first")
        self._clues = Clues(usual, lemma_dictionary(language.code), counts.inflections.rows())
        rare = np.flatnonzero(self._totals[:-1] <= RARE)
        self._guesser = Guesser(self._clues.describe(self._known[rare]), self._counts[rare])

    def _read_trigrams(self, trigrams: pl.DataFrame, language: Language) -> pl.Series:
        """Number the states and derive their transitions. Returns the categories, in the order of their numbers."""
        states, _ = intern(pl.concat([pl.Series([BOUNDARY_STATE]), trigrams["third"].sort()]))
        categories, state_categories = intern(states.str.extract(r"^(\S+)"))
        groups = states.str.extract(r" (.+)$")
        self._groups, _ = intern(pl.concat([pl.Series([LOWER_GROUP, CAPITAL_GROUP]), groups[1:]]))
        tags = positions_in(pl.Series(language.tags), categories.str.extract(r"^([^/]+)"))
        self._state_tags = tags[state_categories].astype(np.uint8)

        sequences = np.column_stack([positions_in(states, trigrams[place]) for place in ("first", "second", "third")])
        frequencies = trigrams["count"].to_numpy().astype(np.float32)
        self._state_logs = np.log(np.bincount(sequences[:, 2], frequencies))
        self._context_rows, self._transitions = transition_table(
            sequences, frequencies, state_categories, tags[state_categories] + 1
        )

        # By group and category. A category seen only with a capital, or only without, serves for both.
        self._states = np.full((len(self._groups), len(categories)), -1, dtype=np.int32)
        self._states[positions_in(self._groups, groups[1:]), state_categories[1:]] = np.arange(1, len(states))
        self._states[:2] = np.where(self._states[:2] < 0, self._states[1::-1], self._states[:2])
        classes = np.array(language.word_classes)[tags]
        self._allowed_by_shape = {
            shape: np.isin(classes, allowed) & (self._states[0] >= 0) for shape, allowed in _CLASSES_OF_SHAPE.items()
        }
        return categories

    def usually_lower(self, words: pl.Series) -> np.ndarray:
        """Whether the treebank has each word more often in lower case than as it is written here."""
        in_lower, as_written = positions_in(self._known, words.str.to_lowercase()), positions_in(self._known, words)
        return self._totals[in_lower] > self._totals[as_written]

    def tag(
        self, vocabulary: pl.Series, words: np.ndarray, forced: np.ndarray, sentence_starts: np.ndarray
    ) -> np.ndarray:
        """Each token's tag. `forced` marks the tokens whose capitals may be due to their place alone."""
        forced_words, forced_entries = np.unique(words[forced], return_inverse=True)
        entries = words.astype(np.int32)
        entries[forced] = len(vocabulary) + forced_entries
        chosen = np.empty(len(words), dtype=np.int32)
        best_states(
            entries,
            np.append(sentence_starts, len(words)).astype(np.int64),
            *self._options(vocabulary, forced_words),
            self._context_rows,
            self._transitions,
            chosen,
            *working_space(),
        )
        return self._state_tags[chosen]

    def _options(self, vocabulary: pl.Series, forced_words: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The states to try, with log emissions: for each word, then for each forced word in any of its casings."""
        forced = vocabulary[forced_words]
        lowered = forced.str.to_lowercase()
        titled = forced.str.head(1) + lowered.str.slice(1)
        spellings, ids = intern(pl.concat([vocabulary, lowered, titled]))
        sightings = self._sightings(spellings)
        lowered_ids, titled_ids = np.split(ids[len(vocabulary) :], 2)
        pooled = (
            sightings[forced_words]
            + sightings[lowered_ids]
            + sightings[titled_ids] * (titled_ids != forced_words)[:, None]
        )
        sightings = np.concatenate([sightings[: len(vocabulary)], pooled])

        capitals = vocabulary.str.contains(r"^\p{Lu}").to_numpy().astype(np.int32)
        named = positions_in(self._groups, pl.concat([vocabulary, lowered]))
        plain_groups = np.concatenate([capitals, np.zeros(len(forced), dtype=np.int32)])
        groups = np.where(named >= 0, named, plain_groups)
        sightings *= (self._states[groups] >= 0) | (self._states[0] >= 0)

        entries, categories = np.nonzero(sightings >= LEAST_ODDS * sightings.max(axis=1, keepdims=True))
        weights = sightings[entries, categories]
        order = np.lexsort((-weights, entries))
        kept = order[np.arange(len(order)) - np.searchsorted(entries, entries) < MOST_OPTIONS]
        entries, categories = entries[kept], categories[kept]
        states = self._states[groups[entries], categories]
        states = np.where(states >= 0, states, self._states[plain_groups[entries], categories])
        # By Bayes's rule, P(word | state) is proportional to P(state | word) / P(state).
        return bounds_of(np.bincount(entries)), states, np.log(weights[kept]) - self._state_logs[states]

    def _sightings(self, words: pl.Series) -> np.ndarray:
        """How often each word was seen in each category, with the guess added."""
        rows = positions_in(self._known, words)
        rows = np.where(rows >= 0, rows, positions_in(self._known, words.replace(_TYPEWRITER_MARKS)))
        described = self._clues.describe(words)
        guesses = self._guesser.guess(described)
        for shape, allowed in self._allowed_by_shape.items():
            if allowed.any():
                of_shape = (described["shape"] == shape).to_numpy()
                guesses[of_shape] = (guesses[of_shape] + 1e-6) * allowed
        listed = described["listed"].to_numpy() | (rows >= 0)
        return (
            self._counts[rows] + guesses * np.where(listed, GUESS_WEIGHT, UNLISTED_WEIGHT).astype(np.float32)[:, None]
        )


def load_tagger(language: Language) -> Tagger:
    with _loading:
        return _build_tagger(language)


@cache
def _build_tagger(language: Language) -> Tagger:
    return Tagger(Counts.load(language.folder), language)
