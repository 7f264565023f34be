"""A feature takes a byte for each row. A share is kept as it is; any other value is relative to the corpus."""

import numpy as np

STEPS_A_DEVIATION = 32
LEAST_DEVIATION = 0.02


def as_share(values: np.ndarray) -> np.ndarray:
    """From 0 to 1, which spans four deviations."""
    return np.rint(np.nan_to_num(values.astype(np.float32)).clip(0, 1) * 127).astype(np.int8)


def as_bytes(values: np.ndarray) -> np.ndarray:
    """Unless they are bytes already or truth values, their distances from the mean. Undefined is the mean."""
    if values.dtype == np.int8:
        return values
    if values.dtype == bool:
        return as_share(values)
    values = values.astype(np.float32)
    defined = np.isfinite(values)
    count = max(int(np.count_nonzero(defined)), 1)
    deviations = np.where(defined, values - values.sum(where=defined) / np.float32(count), np.float32(0))
    spread = max(float(np.sqrt(np.square(deviations).sum() / count)), LEAST_DEVIATION)
    return np.rint(deviations * (STEPS_A_DEVIATION / spread)).clip(-127, 127).astype(np.int8)
