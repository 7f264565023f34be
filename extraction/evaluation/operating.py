"""Where to operate in ROC space: the convex hull, the tangent that the costs give, and cost curves."""

import numpy as np
from numpy.typing import ArrayLike

from extraction.evaluation.confusion import Costs
from extraction.evaluation.curves import Curve


def convex_hull(false_positive_rates: ArrayLike, recalls: ArrayLike) -> np.ndarray:
    """The corners of the upper hull as (false positive rate, recall) rows, from (0, 0) to (1, 1)."""
    points = np.column_stack([np.append(false_positive_rates, (0, 1)), np.append(recalls, (0, 1))])
    corners: list[list[float]] = []
    for point in points[np.lexsort(points.T[::-1])].tolist():
        while len(corners) > 1 and not _turns_right(corners[-2], corners[-1], point):
            corners.pop()
        corners.append(point)
    return np.array(corners)


def touching_point(false_positive_rates: ArrayLike, recalls: ArrayLike, slope: float) -> int:
    """The index of the point where a line of this slope, lowered from above, first touches."""
    return int(np.argmax(np.asarray(recalls) - slope * np.asarray(false_positive_rates)))


def best_threshold(curve: Curve, costs: Costs) -> float:
    """Where a ranker has the most benefit less cost, halfway between two scores. Infinite if no term is worth it."""
    step = touching_point(curve.false_positive_rate, curve.recall, costs.slope(curve.terms, curve.non_terms))
    return float(curve.thresholds[step : step + 2].mean())


def cost_curve(curve: Curve) -> tuple[np.ndarray, np.ndarray]:
    """The least normalised expected cost at each probability cost (Drummond and Holte 2006).

    Each corner of the hull is a line in this space, and the curve is their lower envelope.
    """
    false_positive_rate, recall = convex_hull(curve.false_positive_rate, curve.recall).T
    run, rise = np.diff(false_positive_rate), np.diff(recall)
    probability_cost = np.concatenate([[0], run / (run + rise), [1]])
    lines = np.outer(1 - recall, probability_cost) + np.outer(false_positive_rate, 1 - probability_cost)
    return probability_cost, lines.min(axis=0)


def _turns_right(first: list[float], middle: list[float], last: list[float]) -> bool:
    return (middle[0] - first[0]) * (last[1] - first[1]) < (middle[1] - first[1]) * (last[0] - first[0])
