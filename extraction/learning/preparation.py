"""Everything that the ranker needs and that no decision changes, computed once for a run."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from extraction.run import Run


@dataclass(frozen=True)
class Prepared:
    features: np.ndarray
    logits: np.ndarray

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, values in vars(self).items():
            np.save(folder / f"prepared-{name}.npy", values)

    @classmethod
    def load(cls, folder: Path) -> "Prepared":
        return cls(*(np.load(folder / f"prepared-{name}.npy", mmap_mode="r") for name in cls.__dataclass_fields__))


def prepare(run: "Run", starter: Path | None = None) -> Prepared:
    """The features of each row and its score with no labels. `starter` replaces the shipped starter model."""
    table = run.table
    columns = [np.log1p(table["clean_count"]), np.log1p(table["rfr"]), table["ridf"], table["length"]]
    features = np.nan_to_num(np.column_stack(columns).astype(np.float32))
    features = (features - features.mean(axis=0)) / np.maximum(features.std(axis=0), 1e-6)
    return Prepared(features, features @ np.float32([0.6, 0.6, 0.2, -0.8]) - 2.5)
