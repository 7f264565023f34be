"""The search for the likeliest states, compiled."""

import numpy as np

from extraction.compiling import compiled

MOST_OPTIONS = 10
# Paths this many times less likely than the best are dropped.
BEAM = np.log(300.0)
# A longer sentence is searched in stretches, to bound the memory.
LONGEST_STRETCH = 1000
BOUNDARY = 0
STATE, ROW, PARENT = range(3)


@compiled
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
    two others is `transitions[context_rows[first, second], state]`. `paths` and `scores` are working space.
    """
    for sentence in range(len(sentence_bounds) - 1):
        sentence_end = sentence_bounds[sentence + 1]
        for start in range(sentence_bounds[sentence], sentence_end, LONGEST_STRETCH):
            end = start + LONGEST_STRETCH if start + LONGEST_STRETCH < sentence_end else sentence_end
            low, high = 0, 1
            paths[0, STATE], paths[0, ROW], scores[0] = BOUNDARY, context_rows[BOUNDARY, BOUNDARY], 0.0
            for token in range(start, end):
                top, best = high, -np.inf
                for option in range(option_bounds[entries[token]], option_bounds[entries[token] + 1]):
                    state, emission, last_row = option_states[option], option_scores[option], -1
                    for path in range(low, high):
                        score = scores[path] + transitions[paths[path, ROW], state] + emission
                        if score < best - BEAM:
                            continue
                        # Paths that end in the same state are neighbours, so rivals for a row meet here.
                        row = context_rows[paths[path, STATE], state]
                        if row != last_row:
                            top, last_row = top + 1, row
                        elif score <= scores[top - 1]:
                            continue
                        paths[top - 1, STATE], paths[top - 1, ROW], paths[top - 1, PARENT] = state, row, path
                        scores[top - 1] = score
                        if score > best:
                            best = score
                low, high = high, top
            winner, best = low, -np.inf
            for path in range(low, high):
                score = scores[path] + transitions[paths[path, ROW], BOUNDARY]
                if score > best:
                    winner, best = path, score
            for token in range(end - 1, start - 1, -1):
                chosen[token] = paths[winner, STATE]
                winner = paths[winner, PARENT]


def working_space() -> tuple[np.ndarray, np.ndarray]:
    size = 1 + LONGEST_STRETCH * MOST_OPTIONS**2
    return np.empty((size, 3), dtype=np.uint32), np.empty(size)
