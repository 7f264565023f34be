"""A corpus under a starter model that has not seen its domain in any language."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.ranking.corpora import GoldCorpus, best_first
from extraction.evaluation.simulation import simulate
from extraction.learning.embeddings import Embeddings, embed_candidates
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared, prepare
from extraction.learning.ranker import rank
from extraction.learning.starter_fitting import Examples, fit_starter
from extraction.learning.stopping import estimate_unseen
from termsite.commands.corpus import tell

WRONG_SHARE = 0.05
CHECKPOINTS = (100, 250, 500, 1000)


@dataclass(frozen=True, eq=False)
class Trial:
    corpus: GoldCorpus
    prepared: Prepared
    embeddings: Embeddings | None

    def review(self, seed: int, wrong_share: float = 0, until_share: float = 0.5) -> Labels:
        ranker = partial(rank, self.prepared, embeddings=self.embeddings)
        return simulate(ranker, self.corpus.gold, None, seed, wrong_share, until_share)[0]

    def without_labels(self) -> dict[str, float]:
        ranking = rank(self.prepared, Labels.of(), self.embeddings)
        order = best_first(ranking.scores)
        f1 = self.corpus.f1_by_cut_off(order)
        called = np.count_nonzero(ranking.scores >= ranking.threshold)
        return {"best_f1": f1.max(), "f1": f1[called - 1], "to_half, no labels": self.corpus.rows_to_half(order)}

    def in_the_loop(self) -> dict[str, float]:
        corpus, started = self.corpus, time.perf_counter()
        labels = self.review(seed=0, until_share=0.8)
        seconds = time.perf_counter() - started
        return {
            "to_half": corpus.rows_to_half(labels.rows),
            "5 % wrong": len(self.review(0, WRONG_SHARE)),
            "perfect": corpus.rows_to_half(best_first(corpus.gold.forms_by_row)),
            "to_80": len(labels),
            "seconds": seconds,
        }

    def estimates(self, seed: int) -> Iterator[tuple[str, bool, float]]:
        """At points of one review: whether the interval holds the truth, and its upper bound over its lower."""
        labels = self.review(seed, until_share=0.8)
        points = {f"{count} decisions": count for count in CHECKPOINTS} | {"80 % found": len(labels)}
        for name, count in points.items():
            so_far = labels.select(slice(count))
            if unseen := estimate_unseen(rank(self.prepared, so_far, self.embeddings).scores, so_far):
                truth = self.corpus.gold.is_term.sum() - so_far.terms
                yield name, unseen.low <= truth <= unseen.high, unseen.high / max(unseen.low, 1)

    def ablations(self) -> Iterator[tuple[str, "Trial"]]:
        prepared, embeddings = self.prepared, self.embeddings
        no_traits = replace(prepared, traits=prepared.traits * np.float32(0))
        yield "Everything", self
        yield "No traits", replace(self, prepared=no_traits)
        if embeddings is not None:
            yield "No topic", replace(self, embeddings=replace(embeddings, logits=prepared.logits[embeddings.rows]))
            yield "No likeness", replace(self, embeddings=replace(embeddings, likeness=embeddings.likeness * 0))
        yield "No embeddings", replace(self, embeddings=None)
        yield "No embeddings, no traits", Trial(self.corpus, no_traits, None)


def held_out_trials(corpora: Sequence[GoldCorpus]) -> Iterator[Trial]:
    examples = {corpus: Examples.of(corpus.run, corpus.gold.is_term) for corpus in corpora}
    for domain in sorted({corpus.domain for corpus in corpora}):
        with TemporaryDirectory() as folder:
            starter = Path(folder) / "starter.json"
            fit_starter([examples[corpus] for corpus in corpora if corpus.domain != domain]).save(starter, {})
            for corpus in (corpus for corpus in corpora if corpus.domain == domain):
                prepared = prepare(corpus.run, starter)
                yield Trial(corpus, prepared, embed_candidates(corpus.run, prepared, announce=tell))
