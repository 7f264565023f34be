"""The categories that a word may have, judged by the rare words that resemble it."""

import numpy as np
import polars as pl

from extraction.text.tnt.clues import CHAINS

# How many words' worth of belief a key inherits from the vaguer key before it.
INHERITED = 8.0
# The clues overlap, so none counts in full.
WEIGHTS = {"suffix": 0.7, "prefix": 0.3, "relative": 0.6, "dictionary": 0.8}


class _Chain:
    """Brants's successive abstraction: each key's distribution is smoothed with that of the key before it."""

    def __init__(self, keys: pl.DataFrame, categories: np.ndarray, weights: np.ndarray, prior: np.ndarray) -> None:
        self._levels: list[tuple[np.ndarray, int]] = []
        tables = [prior[None, :]]
        parents = np.zeros(len(keys), dtype=np.int64)
        for level in keys:
            present = level.is_not_null().to_numpy()
            distinct, examples, ids = np.unique(level.drop_nulls().to_numpy(), return_index=True, return_inverse=True)
            counts = INHERITED * tables[-1][parents[present][examples]]
            np.add.at(counts.reshape(-1), ids * len(prior) + categories[present], weights[present])
            self._levels.append((distinct, sum(map(len, tables))))
            tables.append(counts / counts.sum(axis=1, keepdims=True))
            parents[present] = ids
        self._log_table = np.log(np.concatenate(tables))

    def log_probabilities(self, keys: pl.DataFrame) -> np.ndarray:
        """For each word, those of its most telling key that was seen."""
        rows = np.zeros(len(keys), dtype=np.int64)
        words = np.arange(len(keys))
        for (distinct, offset), level in zip(self._levels, keys, strict=False):
            if len(distinct):
                wanted = level.fill_null(0).to_numpy()[words]
                places = np.searchsorted(distinct, wanted) % len(distinct)
                found = distinct[places] == wanted
                words = words[found]
                rows[words] = offset + places[found]
        return self._log_table[rows]


class Guesser:
    def __init__(self, described: pl.DataFrame, counts: np.ndarray) -> None:
        """`counts` has a row for each described word and a column for each category. Each word counts once."""
        shares = counts / counts.sum(axis=1, keepdims=True)
        rows, categories = np.nonzero(shares)
        prior = (shares.sum(axis=0) + 0.01) / (len(shares) + 0.01 * counts.shape[1])
        self._chains = {
            name: _Chain(_keys(described, chain)[rows], categories, shares[rows, categories], prior)
            for name, chain in CHAINS.items()
        }

    def guess(self, described: pl.DataFrame) -> np.ndarray:
        """P(category | word). Each clue multiplies the odds that the word's shape gives, tempered by its weight."""
        scores = self._chains["suffix"].log_probabilities(_keys(described, [])) * (1 - sum(WEIGHTS.values()))
        for name, chain in self._chains.items():
            scores += chain.log_probabilities(_keys(described, CHAINS[name])) * WEIGHTS[name]
        odds = np.exp(scores)
        return odds / odds.sum(axis=1, keepdims=True)


def _keys(described: pl.DataFrame, chain: list[pl.Expr]) -> pl.DataFrame:
    """The shape, then each key together with the shape, as 64-bit hashes."""
    shape = pl.col("shape").hash(seed=1)
    levels = (pl.when(key.is_not_null()).then(key.hash() ^ shape).alias(str(level)) for level, key in enumerate(chain))
    return described.select(shape, *levels)
