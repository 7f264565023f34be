"""The categories that a word may have, judged by the rare words that resemble it."""

import numpy as np
import polars as pl

from extraction.text.tnt.clues import Clues
from extraction.text.words import intern, positions_in

# Unknown words resemble the words seen at most this often.
RARE = 10
# How many words' worth of belief a key inherits from the vaguer key before it.
INHERITED = 4.0
WEIGHTS = {"suffix": 0.8, "prefix": 0.3, "relative": 0.6, "dictionary": 0.5, "ending": 0.3}


class _Chain:
    """Brants's successive abstraction: each key's distribution is smoothed with that of the key before it."""

    def __init__(self, keys: pl.DataFrame, categories: np.ndarray, weights: np.ndarray, prior: np.ndarray) -> None:
        self._levels: list[tuple[pl.Series, int]] = []
        tables = [prior[None, :]]
        parents = np.zeros(len(keys), dtype=np.int64)
        for level in keys:
            present = level.is_not_null().to_numpy()
            distinct, ids = intern(level.drop_nulls())
            counts = np.zeros((len(distinct), len(prior)), dtype=np.float32)
            np.add.at(counts, (ids, categories[present]), weights[present])
            key_parents = np.zeros(len(distinct), dtype=np.int64)
            key_parents[ids] = parents[present]
            counts += INHERITED * tables[-1][key_parents]
            self._levels.append((distinct, sum(map(len, tables))))
            tables.append(counts / counts.sum(axis=1, keepdims=True))
            parents[present] = ids
        self.log_table = np.log(np.concatenate(tables))

    def rows(self, keys: pl.DataFrame, depth: int | None = None) -> np.ndarray:
        """The row of each word's most telling key that was seen."""
        rows = np.zeros(len(keys), dtype=np.int64)
        for (distinct, offset), level in zip(self._levels[:depth], keys, strict=False):
            found = positions_in(distinct, level)
            rows = np.where(found >= 0, offset + found, rows)
        return rows


class Guesser:
    def __init__(self, words: pl.Series, counts: np.ndarray, clues: Clues) -> None:
        """`counts` has a row for each known word and a column for each category."""
        self._clues = clues
        totals = counts.sum(axis=1)
        rare = totals <= RARE
        shares = counts[rare] / totals[rare, None]
        rows, categories = np.nonzero(shares)
        prior = (shares.sum(axis=0) + 0.01) / (len(shares) + 0.01 * counts.shape[1])
        self._chains = {
            name: _Chain(keys[rows], categories, shares[rows, categories], prior)
            for name, keys in clues.chains(words.filter(rare)).items()
        }

    def guess(self, words: pl.Series) -> np.ndarray:
        """P(category | word). Each clue multiplies the odds that the word's shape gives, tempered by its weight."""
        chains = self._clues.chains(words)
        suffixes = self._chains["suffix"]
        scores = suffixes.log_table[suffixes.rows(chains["suffix"], depth=1)] * np.float32(1 - sum(WEIGHTS.values()))
        for name, keys in chains.items():
            scores += self._chains[name].log_table[self._chains[name].rows(keys)] * np.float32(WEIGHTS[name])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
