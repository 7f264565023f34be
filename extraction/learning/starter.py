"""The starter model: a small neural network over generic features, which ranks before there are any labels."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit, logit

from extraction.learning.features.table import in_chunks
from extraction.messages import InputError, Message
from extraction.run import Run

SHIPPED = Path(__file__).with_name("starter.json")
DECIMALS = 4
SHARE = ("share_factor", "share_power")
GREATEST_SHARE = 0.5
SHIFT_STEPS = 4
# The rule for the share of terms is not carried beyond the document lengths that it has been seen to hold for.
DOCUMENT_WORDS = (100, 30_000)


@dataclass(frozen=True, eq=False)
class Starter:
    """log-odds = relu(features · hidden_weights + hidden_biases) · output_weights, plus what gives the share of terms.

    Many short texts hold more terms than a few long ones: that share is share_factor × words a document ^ share_power.
    """

    feature_names: list[str]
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    share_factor: float
    share_power: float

    def logits(self, feature_names: list[str], features: np.ndarray, document_words: float) -> np.ndarray:
        if feature_names != self.feature_names:
            raise InputError(
                Message("The starter model is from another version. Refit it with “termsite fit-starter”.")
            )
        logits = in_chunks(
            lambda chunk: np.maximum(chunk @ self.hidden_weights + self.hidden_biases, 0) @ self.output_weights,
            features,
        )
        return with_share(logits, min(self.share_factor * document_words**self.share_power, GREATEST_SHARE))

    def save(self, path: Path, about: dict[str, object]) -> None:
        """JSON, with a line for each feature's weights."""

        def listed(values: np.ndarray | float) -> str:
            return json.dumps(np.round(np.asarray(values, float), DECIMALS).tolist(), separators=(",", ":"))

        weights = zip(self.feature_names, self.hidden_weights, strict=True)
        entries = {
            **{name: json.dumps(value, ensure_ascii=False) for name, value in about.items()},
            "hidden_weights": "{\n" + ",\n".join(f'  "{name}": {listed(row)}' for name, row in weights) + "\n}",
            **{name: listed(getattr(self, name)) for name in ("hidden_biases", "output_weights", *SHARE)},
        }
        body = ",\n".join(f'"{name}": {value}' for name, value in entries.items())
        path.write_text(f"{{\n{body}\n}}\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Starter":
        try:
            stored = json.loads(path.read_bytes())
            by_feature = dict(stored["hidden_weights"])
            units = [*by_feature.values(), stored["hidden_biases"], stored["output_weights"]]
            *hidden_weights, hidden_biases, output_weights = np.array(units, np.float32)
            factor, power = (float(stored[name]) for name in SHARE)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(Message("%(name)s is not a model from “termsite fit-starter”.", name=path.name)) from error
        return cls(list(by_feature), np.array(hidden_weights), hidden_biases, output_weights, factor, power)


def words_a_document(run: Run) -> float:
    return float(np.clip(run.size / len(run.corpus.documents), *DOCUMENT_WORDS))


def with_share(logits: np.ndarray, share: float) -> np.ndarray:
    """The logits, all moved by one amount so that their probabilities have this mean."""
    shifted = logits - logits.mean() + logit(share)
    for _ in range(SHIFT_STEPS):
        chances = expit(shifted)
        mean = chances.mean(dtype=float)
        # Newton's step, on the log-odds of the mean.
        shifted += (logit(share) - logit(mean)) * mean * (1 - mean) / (chances * (1 - chances)).mean(dtype=float)
    return shifted.astype(np.float32)
