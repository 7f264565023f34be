"""The starter model: a small neural network over generic features, which ranks before there are any labels."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from extraction.learning.features.table import in_chunks
from extraction.messages import InputError, Message

SHIPPED = Path(__file__).with_name("starter.json")
DECIMALS = 4


@dataclass(frozen=True, eq=False)
class Starter:
    """log-odds = relu(features · hidden_weights + hidden_biases) · output_weights + output_bias"""

    feature_names: list[str]
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_bias: float

    def logits(self, feature_names: list[str], features: np.ndarray) -> np.ndarray:
        if feature_names != self.feature_names:
            raise InputError(
                Message("The starter model is from another version. Refit it with “termsite fit-starter”.")
            )
        return self.output_bias + in_chunks(
            lambda chunk: np.maximum(chunk @ self.hidden_weights + self.hidden_biases, 0) @ self.output_weights,
            features,
        )

    def save(self, path: Path, about: dict[str, object]) -> None:
        """JSON, with a line for each feature's weights."""

        def listed(values: np.ndarray | float) -> str:
            return json.dumps(np.round(np.asarray(values, float), DECIMALS).tolist(), separators=(",", ":"))

        weights = zip(self.feature_names, self.hidden_weights, strict=True)
        entries = {
            **{name: json.dumps(value, ensure_ascii=False) for name, value in about.items()},
            "hidden_weights": "{\n" + ",\n".join(f'  "{name}": {listed(row)}' for name, row in weights) + "\n}",
            **{name: listed(getattr(self, name)) for name in ("hidden_biases", "output_weights", "output_bias")},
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
            bias = float(stored["output_bias"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(Message("%(name)s is not a model from “termsite fit-starter”.", name=path.name)) from error
        return cls(list(by_feature), np.array(hidden_weights), hidden_biases, output_weights, bias)
