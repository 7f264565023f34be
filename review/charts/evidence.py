"""The labels that a chart rests on, with each measure's and the model's score for them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from extraction.evaluation.curves import Curve
from extraction.evaluation.weighting import corpus_weights
from extraction.learning.labels import Labels
from extraction.measures.table import MEASURES_BY_KEY
from extraction.messages import translatable
from review.charts.drawing import INK, MUTED, series_style
from review.charts.panel import Panel, number, sentences

FEWEST_OF_A_CLASS = 10
MODEL = "model"
BASELINE = "f"
NO_REFERENCE = translatable("This language has no reference yet. Upload a general corpus or a frequency list.")
LENGTHS = {
    "all": translatable("All candidates"),
    "single": translatable("Single words"),
    "longer": translatable("Longer candidates"),
}


@dataclass(frozen=True)
class Evidence:
    """`scores` are NaN where undefined; the model's are held out. With `weights`, the labels stand for the corpus."""

    labels: Labels
    lengths: np.ndarray
    scores: dict[str, np.ndarray]
    weights: np.ndarray | None = None
    length: str = "all"
    caveat: str = ""

    @classmethod
    def of(cls, table: pl.DataFrame, labels: Labels, held_out: np.ndarray, caveat: str = "") -> "Evidence":
        labelled = table.select("length", *MEASURES_BY_KEY)[labels.rows]
        scores = {key: labelled[key].cast(pl.Float64).to_numpy() for key in MEASURES_BY_KEY}
        return cls(labels, labelled["length"].to_numpy(), {MODEL: held_out, **scores}, caveat=caveat)

    def for_the_corpus(self) -> "Evidence":
        return replace(self, weights=corpus_weights(self.labels.drawn))

    def of_length(self, length: str) -> "Evidence":
        if length == "all":
            return self
        return replace(self._select((self.lengths == 1) == (length == "single")), length=length)

    def scored_by(self, key: str) -> "Evidence":
        return self._select(~np.isnan(self.scores[key]))

    def curve(self, key: str) -> Curve | None:
        """None when too few of the labels have this score."""
        if any(self._shortfall(~np.isnan(self.scores[key]))):
            return None
        return Curve.of(self.labels.is_term, self.scores[key], self.weights)

    def curves(self, keys: list[str]) -> dict[str, Curve]:
        return {key: curve for key in keys if (curve := self.curve(key))}

    def panel(self, key: str, title: str, reading: str, wide: bool = False) -> Panel:
        """A panel with nothing drawn yet, that says what it rests on or what it lacks."""
        terms, non_terms = self._shortfall(slice(None))
        if not (terms or non_terms):
            return Panel(key, title, reading, rests_on=self._rests_on(), wide=wide)
        lacking = [shortfall_sentence(terms, non_terms), scope_sentence(self.length)]
        if self.weights is not None:
            lacking.append(_("Only labels drawn at random count here: draw a sample and label it."))
        return Panel(key, title, reading, lacking=sentences(*lacking), wants_labels=True, wide=wide)

    def unscored_sentence(self) -> str:
        """Cross-validation runs in the background, so it can be a few labels behind."""
        count = int(np.isnan(self.scores[MODEL]).sum())
        sentence = ngettext(
            "The model has yet to be cross-validated on %(count)d label.",
            "The model has yet to be cross-validated on %(count)d labels.",
            count,
        )
        return sentence % {"count": count} if count else ""

    def _shortfall(self, which: np.ndarray | slice) -> tuple[int, int]:
        labels = self.labels.select(which)
        return shortfall(labels if self.weights is None else labels.select(labels.at_random))

    def _rests_on(self) -> str:
        caveat = self.caveat
        if self.weights is not None:
            draws = number(self.labels.at_random.sum())
            caveat = _("Weighted to stand for the corpus, through %(draws)s random draws.") % {"draws": draws}
        return sentences(counts_sentence(self.labels.terms, self.labels.non_terms), scope_sentence(self.length), caveat)

    def _select(self, which: np.ndarray) -> "Evidence":
        return replace(
            self,
            labels=self.labels.select(which),
            lengths=self.lengths[which],
            scores={key: scores[which] for key, scores in self.scores.items()},
            weights=None if self.weights is None else self.weights[which],
        )


def shortfall(labels: Labels) -> tuple[int, int]:
    """How many more terms, and how many more non-terms, an evaluation needs."""
    return max(0, FEWEST_OF_A_CLASS - labels.terms), max(0, FEWEST_OF_A_CLASS - labels.non_terms)


def shortfall_sentence(terms: int, non_terms: int) -> str:
    accept = ngettext("Accept %(count)d more term.", "Accept %(count)d more terms.", terms)
    reject = ngettext("Reject %(count)d more candidate.", "Reject %(count)d more candidates.", non_terms)
    wanted = [sentence % {"count": count} for sentence, count in ((accept, terms), (reject, non_terms)) if count]
    return sentences(_("Too few labels yet."), *wanted)


def counts_sentence(terms: int, non_terms: int) -> str:
    return _("Labels: %(terms)s accepted, %(non_terms)s rejected.") % {
        "terms": number(terms),
        "non_terms": number(non_terms),
    }


def scope_sentence(length: str) -> str:
    return {"all": "", "single": _("Single words only."), "longer": _("Longer candidates only.")}[length]


def name_of(key: str) -> str:
    return _("Model") if key == MODEL else _(MEASURES_BY_KEY[key].label)


def styles_of(keys: list[str]) -> dict[str, dict[str, Any]]:
    """The model and plain frequency look the same in every chart."""
    others = [key for key in keys if key not in (MODEL, BASELINE)]
    return {
        MODEL: {"color": INK, "width": 3},
        BASELINE: {"color": MUTED, "width": 1.6, "dash": "dash"},
        **{key: series_style(position) for position, key in enumerate(others)},
    }
