"""From labels that a ranker mostly chose to estimates about the whole corpus."""

import numpy as np


def corpus_weights(drawn: np.ndarray) -> np.ndarray:
    """How many candidates each label stands for, given each one's draw probability (NaN if chosen), in decision order.

    A random draw gives one unbiased picture of the corpus: the labels known by then, as they are, and itself for all
    the rest, 1 / probability times. These weights are the mean of those pictures (Des Raj 1956).
    """
    is_drawn = ~np.isnan(drawn)
    draws = np.count_nonzero(is_drawn)
    later_draws = draws - np.cumsum(is_drawn)
    return (later_draws + np.where(is_drawn, 1 / drawn, 0)) / max(draws, 1)
