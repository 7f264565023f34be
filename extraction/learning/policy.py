"""What the queue offers next, and when the ranker learns again. The desk and the simulation share both."""

from typing import NamedTuple

import numpy as np
from scipy.special import digamma

DRAW_EVERY = 20
DRAW_PLATEAU = 200
REFIT_EVERY = 5


class Offer(NamedTuple):
    """A candidate to show. `drawn` is the probability that the draw had of picking it, if it was drawn at random."""

    row: int
    drawn: float | None


def draw_probabilities(candidates: int) -> np.ndarray:
    """The chance that a random draw picks each place in the ranking: any can come up, the leading ones more often."""
    weights = 1 / (np.arange(candidates) + DRAW_PLATEAU)
    return weights / weights.sum()


def places_of(probabilities: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """The places that draws with these probabilities picked, each among so many candidates."""
    total = digamma(candidates + DRAW_PLATEAU) - digamma(DRAW_PLATEAU)
    return np.clip(1 / (probabilities * total) - DRAW_PLATEAU, 0, candidates - 1)


def next_offers(scores: np.ndarray, available: np.ndarray, position: int, count: int, seed: int) -> list[Offer]:
    """The next `count` offers after `position` earlier ones: the likeliest terms, and now and then a random draw."""
    rows = np.flatnonzero(available)
    remaining = -scores[rows]
    count = min(count, len(rows))
    leaders = np.argpartition(remaining, count - 1)[:count] if count else rows[:0]
    leading = iter(leaders[np.lexsort((leaders, remaining[leaders]))])
    offers: list[Offer] = []
    for slot in range(position, position + count):
        if (slot + 1) % DRAW_EVERY:
            chosen, drawn = next(index for index in leading if remaining[index] < np.inf), None
        else:
            probabilities = draw_probabilities(len(rows) - len(offers))
            place = np.random.default_rng([seed, slot]).choice(len(probabilities), p=probabilities)
            chosen, drawn = np.argpartition(remaining, place)[place], float(probabilities[place])
        remaining[chosen] = np.inf
        offers.append(Offer(int(rows[chosen]), drawn))
    return offers


def refit_due(labels_at_last_fit: int, labels_now: int) -> bool:
    """Learn again every few decisions; as labels pile up, each one changes less, and the step grows with them."""
    return abs(labels_now - labels_at_last_fit) >= max(REFIT_EVERY, labels_at_last_fit // 100)
