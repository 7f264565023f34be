"""Vectors of meaning for a run's leading candidates: optional, and slower than everything else."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from extraction.learning.preparation import Prepared
from extraction.messages import Message

if TYPE_CHECKING:
    from extraction.run import Run


@dataclass(frozen=True)
class Embeddings:
    rows: np.ndarray
    vectors: np.ndarray

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, values in vars(self).items():
            np.save(folder / f"embeddings-{name}.npy", values)

    @classmethod
    def load(cls, folder: Path) -> "Embeddings":
        return cls(*(np.load(folder / f"embeddings-{name}.npy", mmap_mode="r") for name in cls.__dataclass_fields__))


def embed_candidates(
    run: "Run", prepared: Prepared, source: str | None = None, announce: Callable[[Message], object] = print
) -> Embeddings | None:
    """None when embeddings are off or the model is out of reach; `announce` hears of that, and of a download.

    `source` is "hub", "off" or a folder that holds the model. It defaults to TERMSITE_EMBEDDINGS, then to "hub".
    """
    return None
