"""The probability of a state after two others, by deleted interpolation."""

import numpy as np

ROUNDS = 12
# The weights are fitted apart for pairs of states seen up to this often, since a rare pair deserves less trust.
CONTEXT_BUCKETS = (1, 3, 10, 40, 200)


class _Estimate:
    """Relative frequencies of the next state, or of its category, after some view of the two states before it."""

    def __init__(self, contexts: np.ndarray, trigrams: np.ndarray, counts: np.ndarray, outcomes: np.ndarray) -> None:
        first, second, third = trigrams.T
        self.contexts, self.outcomes = contexts, outcomes
        seen, rows = np.unique(contexts[first, second], return_inverse=True)
        self.rows = np.full(contexts.max() + 1, len(seen))
        self.rows[seen] = np.arange(len(seen))
        table = np.zeros((len(seen) + 1, outcomes.max() + 1), dtype=np.float32)
        np.add.at(table, (rows, outcomes[third]), counts.astype(np.float32))
        totals = table.sum(axis=1)
        state_counts = np.bincount(third, counts, len(outcomes))
        outcome_counts = np.bincount(outcomes, state_counts)[outcomes]
        self.shares = (state_counts / outcome_counts).astype(np.float32)
        self.deleted = (table[rows, outcomes[third]] - 1) / np.maximum(totals[rows] - 1, 1) * self.shares[third]
        self.table = table / np.maximum(totals, 1)[:, None]

    def weighted(self, first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.table[self.rows[self.contexts[first, second]]] * weights[:, None]


def transition_table(
    trigrams: np.ndarray, counts: np.ndarray, categories: np.ndarray, tags: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The row for each pair of states, and the rows: the log probability of each state that may follow.

    Brants interpolates trigram, bigram and unigram frequencies. States are finer here, so the same frequencies over
    their `categories` and `tags` stand between. The weights maximise the likelihood of each trigram with itself
    deleted from the counts.
    """
    size = len(categories)
    states = np.arange(size)
    nothing = np.zeros(size, dtype=np.int64)
    views = [
        (states, states, states),
        (tags, states, states),
        (nothing, states, states),
        (nothing, categories, states),
        (nothing, tags, states),
        (nothing, nothing, states),
        (states, tags, categories),
        (categories, categories, categories),
        (tags, states, categories),
        (tags, tags, categories),
        (nothing, states, categories),
    ]
    estimates = [_Estimate(first[:, None] * size + second, trigrams, counts, third) for first, second, third in views]

    pair_counts = np.zeros((size, size))
    np.add.at(pair_counts, (trigrams[:, 0], trigrams[:, 1]), counts)
    deleted_buckets = np.digitize(pair_counts[trigrams[:, 0], trigrams[:, 1]] - 1, CONTEXT_BUCKETS)
    deleted = np.column_stack([estimate.deleted for estimate in estimates])
    weights = np.array(
        [
            _fit_weights(deleted[deleted_buckets == bucket], counts[deleted_buckets == bucket])
            for bucket in range(len(CONTEXT_BUCKETS) + 1)
        ],
        dtype=np.float32,
    )

    # Unseen pairs share a row for each second state and tag before it.
    keys = np.where(pair_counts > 0, states[:, None], size + tags[:, None]) * size + states
    _, examples, context_rows = np.unique(keys, return_index=True, return_inverse=True)
    first, second = np.divmod(examples, size)
    row_weights = weights[np.digitize(pair_counts[first, second], CONTEXT_BUCKETS)]
    table = sum(e.weighted(first, second, row_weights[:, i]) for i, e in enumerate(estimates) if e.outcomes is states)
    coarse = sum(
        e.weighted(first, second, row_weights[:, i]) for i, e in enumerate(estimates) if e.outcomes is not states
    )
    table += coarse[:, categories] * estimates[-1].shares
    table /= table.sum(axis=1, keepdims=True)
    return context_rows.reshape(size, size).astype(np.int32), np.log(table, out=table)


def _fit_weights(deleted: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Expectation maximisation, with one imagined observation for each estimate so that none is ruled out."""
    weights = np.full(deleted.shape[1], 1 / deleted.shape[1])
    for _ in range(ROUNDS):
        likelihoods = deleted @ weights
        weights = (
            weights * (np.divide(counts, likelihoods, where=likelihoods > 0, out=np.zeros(len(counts))) @ deleted) + 1
        )
        weights /= weights.sum()
    return weights
