"""The probability of a state after two others, by deleted interpolation."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

ROUNDS = 12
# In a pair of states seen less often, the first is known only by its tag. This keeps the table small, and so fast.
LEAST_PAIRS = 5
# The weights are fitted apart for contexts seen up to this often, since a rare one deserves less trust.
CONTEXT_BUCKETS = (1, 3, 10, 40, 200)
ROWS_AT_ONCE = 1000


class _Estimate(NamedTuple):
    contexts: np.ndarray  # The context that each row of the table is seen as.
    frequencies: sparse.csr_array  # The relative frequency of each outcome in each context.
    deleted: np.ndarray  # That of each trigram's own outcome, with the trigram deleted from the counts.


def transition_table(
    trigrams: np.ndarray, counts: np.ndarray, categories: np.ndarray, tags: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The row for each pair of states, and the rows: the log probability of each state that may follow.

    Brants interpolates trigram, bigram and unigram frequencies. States are finer here, so the same frequencies over
    their `categories` and `tags` stand between. The weights maximise the likelihood of each trigram with itself
    deleted from the counts.
    """
    size = len(categories)
    first, second, third = trigrams.T
    context_rows = _context_rows(first, second, counts, tags)
    rows = context_rows[first, second]
    # Each view sees a row as one of fewer contexts. The last row for each state is that of a tag never seen before it.
    row_first, row_second = np.divmod(np.unique(context_rows, return_index=True)[1], size)
    row_counts = np.bincount(rows, counts, len(row_first))
    row_tags = np.where(row_counts > 0, tags[row_first], size)
    whole, tagged = np.arange(len(row_first)), row_tags * size + row_second
    of_states = [whole, tagged, row_second, categories[row_second], np.zeros_like(whole)]
    of_categories = [whole, row_tags * size + tags[row_second], row_second]
    fine = [_estimate(view, rows, third, counts) for view in of_states]
    coarse = [_estimate(view, rows, categories[third], counts) for view in of_categories]

    state_counts = np.bincount(third, counts)
    shares = (state_counts / np.bincount(categories, state_counts)[categories]).astype(np.float32)
    deleted = np.column_stack([view.deleted for view in fine] + [view.deleted * shares[third] for view in coarse])
    buckets = np.digitize(row_counts[rows] - 1, CONTEXT_BUCKETS)
    fitted = [_fit_weights(deleted[buckets == n], counts[buckets == n]) for n in range(len(CONTEXT_BUCKETS) + 1)]
    weights = np.array(fitted, dtype=np.float32)[np.digitize(row_counts, CONTEXT_BUCKETS)]

    table = np.empty((len(weights), size), dtype=np.float32)
    for start in range(0, len(table), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        blended = _blend(fine, block, weights[block, : len(fine)])
        blended += _blend(coarse, block, weights[block, len(fine) :])[:, categories] * shares
        table[block] = np.log(blended / blended.sum(axis=1, keepdims=True))
    return context_rows, table


def _context_rows(first: np.ndarray, second: np.ndarray, counts: np.ndarray, tags: np.ndarray) -> np.ndarray:
    size = len(tags)
    states = np.arange(size)
    pairs = np.bincount(first * size + second, counts, size * size).reshape(size, size)
    rare = (pairs > 0) & (pairs < LEAST_PAIRS)
    seen_with_tag = (tags[:, None] == tags).astype(np.float32) @ rare.astype(np.float32) > 0
    histories = np.select([pairs >= LEAST_PAIRS, seen_with_tag], [states[:, None], size + tags[:, None]], -1)
    return np.unique(histories * size + states, return_inverse=True)[1].reshape(size, size).astype(np.int32)


def _estimate(view: np.ndarray, rows: np.ndarray, outcomes: np.ndarray, counts: np.ndarray) -> _Estimate:
    distinct, contexts = np.unique(view, return_inverse=True)
    seen = contexts[rows]
    table = sparse.csr_array((counts, (seen, outcomes)), shape=(len(distinct), outcomes.max() + 1))
    totals = table.sum(axis=1)
    deleted = (table[seen, outcomes] - 1) / np.maximum(totals[seen] - 1, 1)
    return _Estimate(contexts, sparse.diags_array(1 / np.maximum(totals, 1), format="csr") @ table, deleted)


def _fit_weights(deleted: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Expectation maximisation, with one imagined observation for each estimate so that none is ruled out."""
    weights = np.full(deleted.shape[1], 1 / deleted.shape[1])
    for _ in range(ROUNDS):
        weights = weights * ((counts / np.maximum(deleted @ weights, 1e-30)) @ deleted) + 1
        weights /= weights.sum()
    return weights


def _blend(estimates: list[_Estimate], rows: slice, weights: np.ndarray) -> np.ndarray:
    blended = np.zeros((len(weights), estimates[0].frequencies.shape[1]), dtype=np.float32)
    for estimate, weight in zip(estimates, weights.T, strict=True):
        blended += estimate.frequencies[estimate.contexts[rows]].toarray() * weight[:, None]
    return blended
