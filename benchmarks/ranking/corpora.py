"""A corpus with a gold list, and the figures of an order of its rows."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extraction.building import build_run
from extraction.evaluation.simulation import Gold
from extraction.run import Run
from review.exchange.lists import read_terms
from termsite.commands.corpus import load_corpus


@dataclass(frozen=True, eq=False)
class GoldCorpus:
    domain: str
    language: str
    run: Run
    gold: Gold

    @classmethod
    def read(cls, folder: Path) -> "GoldCorpus":
        domain, language = folder.name.rsplit("-", 1)
        run = build_run(load_corpus(folder / "texts", language))
        return cls(domain, language, run, Gold.of(run, read_terms(folder / "terms.tsv", language)))

    @property
    def name(self) -> str:
        return f"{self.domain}-{self.language}"

    @property
    def forms_by_row(self) -> np.ndarray:
        return self.run.table["forms"].list.len().to_numpy()

    def rows_to_half(self, order: np.ndarray) -> int:
        return int(np.cumsum(self.gold.forms_by_row[order]).searchsorted(self.gold.forms / 2)) + 1

    def f1_by_cut_off(self, order: np.ndarray) -> np.ndarray:
        found, listed = np.cumsum(self.gold.forms_by_row[order]), np.cumsum(self.forms_by_row[order])
        return 2 * found / (listed + self.gold.forms)


def best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")
