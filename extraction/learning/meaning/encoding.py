"""Texts to vectors, on the CPU."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits
from tokenizers import Tokenizer, Truncation

from extraction.learning.meaning.bert import Bert
from extraction.learning.meaning.models import ONNX_WEIGHTS, TOKENIZER
from extraction.threads import THREADS

BATCH_PIECES = 400
MOST_PIECES = 32


def encode(texts: Sequence[str], folder: Path) -> np.ndarray:
    """Each text's mean state in the model's last layer. Batches hold texts of one length, so nothing is padded."""
    tokenizer = Tokenizer.from_file(folder / TOKENIZER)
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_PIECES)
    pieces = [encoding.ids for encoding in tokenizer.compile().encode_batch(list(texts))]
    lengths = np.array([len(ids) for ids in pieces])
    batches = [
        batch
        for length, count in zip(*np.unique(lengths, return_counts=True), strict=True)
        for batch in np.array_split(np.flatnonzero(lengths == length), 1 + count * length // BATCH_PIECES)
    ]
    model = _onnx_model(folder) if (folder / ONNX_WEIGHTS).is_file() else Bert(folder)

    def encode_batch(batch: np.ndarray) -> np.ndarray:
        return model(np.array([pieces[index] for index in batch], np.int64)).mean(axis=1)

    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        return np.vstack(list(pool.map(encode_batch, batches)))[np.argsort(np.concatenate(batches))]


def _onnx_model(folder: Path) -> Callable[[np.ndarray], np.ndarray]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / ONNX_WEIGHTS, options, providers=["CPUExecutionProvider"])

    def run(pieces: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": np.zeros_like(pieces)}
        return session.run(None, inputs)[0]

    return run
