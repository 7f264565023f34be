"""Logistic regression that starts from given log-odds, over blocks of columns, for answers that are sometimes wrong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit

WRONG_ANSWERS = 0.02
MOST_STEPS = 12
SETTLED = 0.02
LONGEST_STEP = 1.5


class Block(NamedTuple):
    """Columns whose weights share a prior variance. They are zero but for the examples in `members`."""

    values: np.ndarray | sparse.csr_array
    variance: float
    members: np.ndarray | slice = slice(None)


def predict(blocks: Sequence[Block], weights: Sequence[np.ndarray], examples: int) -> np.ndarray:
    """What the weights add to each example's log-odds."""
    logits = np.zeros(examples, np.float32)
    for block, part in zip(blocks, weights, strict=True):
        logits[block.members] += block.values @ part
    return logits


def fit_weights(
    blocks: Sequence[Block], offsets: np.ndarray, targets: np.ndarray, counts: np.ndarray
) -> list[np.ndarray]:
    """Each block's most probable weights, by Fisher scoring with conjugate gradients.

    `counts` is how much each example weighs; one of weight zero is as good as absent.
    """
    widths = [block.values.shape[1] for block in blocks]
    bounds, transposed = np.cumsum(widths)[:-1], [block.values.T for block in blocks]
    scales = np.repeat(np.array([block.variance for block in blocks], np.float32) ** 0.5, widths)

    def to_examples(weights: np.ndarray) -> np.ndarray:
        return predict(blocks, np.split(weights * scales, bounds), len(offsets))

    def to_weights(residuals: np.ndarray) -> np.ndarray:
        parts = [columns @ residuals[block.members] for block, columns in zip(blocks, transposed, strict=True)]
        return np.concatenate(parts) * scales

    def solve(information: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        def curvature(direction: np.ndarray) -> np.ndarray:
            return direction + to_weights(information * to_examples(direction))

        return cg(LinearOperator((len(scales),) * 2, curvature, dtype=np.float32), gradient, rtol=0.05, maxiter=40)[0]

    weights, logits = np.zeros(len(scales), np.float32), offsets.astype(np.float32)
    targets, counts = targets.astype(np.float32), counts.astype(np.float32)
    for _ in range(MOST_STEPS):
        chances = expit(logits)
        answered = WRONG_ANSWERS + (1 - 2 * WRONG_ANSWERS) * chances
        slope = (1 - 2 * WRONG_ANSWERS) * chances * (1 - chances)
        trust = counts * slope / (answered * (1 - answered))
        step = solve(trust * slope, to_weights(trust * (targets - answered)) - weights)
        change = to_examples(step)
        size = float(np.sqrt(np.square(change) @ counts / max(counts.sum(), 1)))
        share = min(1, LONGEST_STEP / max(size, SETTLED))
        weights += share * step
        logits += share * change
        if size < SETTLED:
            break
    return np.split(weights * scales, bounds)
