"""The search for the likeliest states, compiled."""

import numba
import numpy as np

MOST_OPTIONS = 10
# Paths a thousand times less likely than the best are dropped, as in Brants's paper.
BEAM = np.log(1000.0)
# A longer sentence is searched in stretches, to bound the memory.
LONGEST_STRETCH = 1000
BOUNDARY = 0


@numba.njit(cache=True, nogil=True)
def best_states(
    entries: np.ndarray,
    sentence_bounds: np.ndarray,
    option_bounds: np.ndarray,
    option_states: np.ndarray,
    option_scores: np.ndarray,
    context_rows: np.ndarray,
    transitions: np.ndarray,
    chosen: np.ndarray,
    paths: np.ndarray,
    scores: np.ndarray,
) -> None:
    """Fill `chosen` with each token's state.

    A token's entry has up to MOST_OPTIONS states, each with its log emission. The log probability of a state after
    two others is `transitions[context_rows[first, second], state]`. `paths` (state, state before, parent path) and
    `scores` are working space: allocating here would triple the time that compiling takes.
    """
    for sentence in range(len(sentence_bounds) - 1):
        sentence_end = sentence_bounds[sentence + 1]
        for start in range(sentence_bounds[sentence], sentence_end, LONGEST_STRETCH):
            end = start + LONGEST_STRETCH if start + LONGEST_STRETCH < sentence_end else sentence_end
            low, high, floor = 0, 1, -np.inf
            paths[0, 0] = paths[0, 1] = BOUNDARY
            scores[0] = 0.0
            for token in range(start, end):
                top, best = high, -np.inf
                for option in range(option_bounds[entries[token]], option_bounds[entries[token] + 1]):
                    state = option_states[option]
                    first_of_option = top
                    for path in range(low, high):
                        if scores[path] < floor:
                            continue
                        previous = paths[path, 0]
                        row = context_rows[paths[path, 1], previous]
                        score = scores[path] + transitions[row, state] + option_scores[option]
                        # Paths that end in the same state are neighbours, so rivals for a pair of states meet here.
                        if top == first_of_option or paths[top - 1, 1] != previous:
                            top += 1
                        elif score <= scores[top - 1]:
                            continue
                        paths[top - 1, 0], paths[top - 1, 1], paths[top - 1, 2] = state, previous, path
                        scores[top - 1] = score
                        if score > best:
                            best = score
                low, high, floor = high, top, best - BEAM
            winner, best = low, -np.inf
            for path in range(low, high):
                score = scores[path] + transitions[context_rows[paths[path, 1], paths[path, 0]], BOUNDARY]
                if score > best:
                    winner, best = path, score
            for token in range(end - 1, start - 1, -1):
                chosen[token] = paths[winner, 0]
                winner = paths[winner, 2]


def working_space() -> tuple[np.ndarray, np.ndarray]:
    size = 1 + LONGEST_STRETCH * MOST_OPTIONS**2
    return np.empty((size, 3), dtype=np.int64), np.empty(size)
