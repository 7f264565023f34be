"""The embedding models, and where their files come from."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from extraction.messages import Message

ONNX_WEIGHTS, PLAIN_WEIGHTS = "onnx/model_quantized.onnx", "model.safetensors"
TOKENIZER, CONFIGURATION = "tokenizer.json", "config.json"
PROBE_SECONDS = 2


class Model(NamedTuple):
    repository: str
    weights: str
    megabytes: int
    candidates: int  # How many of the leading ones it has time for.

    @property
    def files(self) -> tuple[str, ...]:
        return CONFIGURATION, TOKENIZER, self.weights


ENGLISH = Model("Xenova/all-MiniLM-L6-v2", ONNX_WEIGHTS, 24, 4500)
MULTILINGUAL = Model("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", PLAIN_WEIGHTS, 480, 3000)


def model_for(language: str) -> Model:
    return ENGLISH if language == "en" else MULTILINGUAL


def find_model(model: Model, source: str | None, announce: Callable[[Message], object]) -> Path | None:
    """The folder that holds the model's files, or None when there is none to be had."""
    source = source or os.environ.get("TERMSITE_EMBEDDINGS") or "hub"
    if source.lower() == "off":
        return None
    if source.lower() == "hub":
        return _from_hub(model, announce)
    for folder in (Path(source) / Path(model.repository).name, Path(source)):
        if (folder / TOKENIZER).is_file():
            return folder
    announce(Message("The folder %(folder)s holds no embedding model. Ranking without it.", folder=source))
    return None


def _from_hub(model: Model, announce: Callable[[Message], object]) -> Path | None:
    import huggingface_hub as hub

    paths = [hub.try_to_load_from_cache(model.repository, name) for name in model.files]
    if all(isinstance(path, str) for path in paths):
        return Path(str(paths[0])).parent
    try:
        # A download retries for minutes, so first ask once whether the hub answers at all.
        hub.get_hf_file_metadata(hub.hf_hub_url(model.repository, CONFIGURATION), token=False, timeout=PROBE_SECONDS)
        announce(
            Message(
                "Downloading the embedding model %(model)s (%(size)s MB), once. None of your text is sent. "
                "TERMSITE_EMBEDDINGS=off turns this off.",
                model=model.repository,
                size=model.megabytes,
            )
        )
        downloaded = [hub.hf_hub_download(model.repository, name, token=False) for name in model.files]
    except Exception:  # The hub's client raises the errors of several libraries, with no common base.
        announce(Message("The embedding model can't be downloaded. Ranking without it."))
        return None
    return Path(downloaded[0]).parent
