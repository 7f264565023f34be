"""A BERT encoder's forward pass (Devlin et al. 2019), for weights that come as safetensors. It spares users PyTorch."""

import json
from pathlib import Path

import numpy as np
from safetensors import safe_open

from extraction.learning.meaning.models import CONFIGURATION, PLAIN_WEIGHTS

PIECE_VECTORS = "embeddings.word_embeddings.weight"


class Bert:
    def __init__(self, folder: Path) -> None:
        configuration = json.loads((folder / CONFIGURATION).read_bytes())
        self.layers, self.heads = configuration["num_hidden_layers"], configuration["num_attention_heads"]
        stored = safe_open(folder / PLAIN_WEIGHTS, framework="numpy")
        # Four fifths of the file, of which a corpus needs a few rows.
        self.piece_vectors = stored.get_slice(PIECE_VECTORS)
        self.weights = {name: stored.get_tensor(name) for name in set(stored.keys()) - {PIECE_VECTORS}}

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        """The last layer's state for each piece of each text. The texts are equally long."""
        texts, length = pieces.shape
        state = np.vstack([self.piece_vectors[piece : piece + 1] for piece in pieces.ravel().tolist()])
        state += np.tile(self.weights["embeddings.position_embeddings.weight"][:length], (texts, 1))
        state = self._normalise(state + self.weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
        for number in range(self.layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attend(state, texts, layer), f"{layer}.attention.output.dense")
            state = self._normalise(state + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._normalise(state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return state.reshape(texts, length, -1)

    def _attend(self, state: np.ndarray, texts: int, layer: str) -> np.ndarray:
        width = state.shape[1] // self.heads
        query, key, value = (
            self._dense(state, f"{layer}.attention.self.{name}").reshape(texts, -1, self.heads, width).swapaxes(1, 2)
            for name in ("query", "key", "value")
        )
        affinity = query @ key.swapaxes(2, 3) / width**0.5
        attention = np.exp(affinity - affinity.max(axis=-1, keepdims=True))
        attention /= attention.sum(axis=-1, keepdims=True)
        return (attention @ value).swapaxes(1, 2).reshape(state.shape)

    def _dense(self, state: np.ndarray, name: str) -> np.ndarray:
        return state @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normalise(self, state: np.ndarray, name: str) -> np.ndarray:
        centred = state - state.mean(axis=1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-12)
        return centred * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]


def _gelu(state: np.ndarray) -> np.ndarray:
    return state * (0.5 + 0.5 * np.tanh(state * (0.7978846 + 0.0356774 * state * state)))
