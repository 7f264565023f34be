"""Specialised usage: a candidate's frequency in the corpus (fS) against that in general language (fG)."""

import numpy as np

from extraction.measures.contingency import chi_squared, log_likelihood

MILLION = 1_000_000
ABSENT_COUNT = 0.5


def smoothed(general_counts: np.ndarray) -> np.ndarray:
    """What the reference lacks counts as half an occurrence. Attested counts stay as they are."""
    return np.maximum(general_counts, ABSENT_COUNT)


@np.errstate(divide="ignore", invalid="ignore")
def usage_measures(
    counts: np.ndarray, size: float, general_counts: np.ndarray, general_size: float
) -> dict[str, np.ndarray]:
    general_counts = smoothed(general_counts)
    specialised, general = counts / size, general_counts / general_size
    table = counts, counts + general_counts, size, size + general_size
    return {
        "f": specialised * MILLION,
        "rfr": specialised / general,
        "dfr": (specialised - general) * MILLION,
        "yule": (specialised - general) / (specialised + general),
        "usage_t": (specialised - general) / np.sqrt(specialised / size + general / general_size),
        "usage_chi2": chi_squared(*table),
        "usage_g2": log_likelihood(*table),
    }
