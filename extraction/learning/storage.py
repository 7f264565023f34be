"""A dataclass of dense and sparse arrays, as files that are mapped when read."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from extraction.text.corpus import map_array

SPARSE_PARTS = ("data", "indices", "indptr", "shape")


@dataclass(frozen=True, eq=False)
class StoredArrays:
    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for field in fields(self):
            array = getattr(self, field.name)
            if field.type is sparse.csr_array:
                for part in SPARSE_PARTS:
                    np.save(self._path(folder, field.name, part), getattr(array, part))
            else:
                np.save(self._path(folder, field.name), array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        def mapped(*names: str) -> np.ndarray:
            return map_array(folder, cls._path(folder, *names).stem)

        def mapped_sparse(name: str) -> sparse.csr_array:
            *arrays, shape = (mapped(name, part) for part in SPARSE_PARTS)
            return sparse.csr_array(tuple(arrays), tuple(shape))

        return cls(
            *((mapped_sparse if field.type is sparse.csr_array else mapped)(field.name) for field in fields(cls))
        )

    @classmethod
    def _path(cls, folder: Path, *names: str) -> Path:
        return folder / f"{'-'.join([cls.__name__.lower(), *names])}.npy"
