"""The corpus that the benchmark was given, and the inputs made from it."""

import re
import shutil
import sys
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np

from benchmarks.speed.rows import run_program

TERMSITE = (sys.executable, "-m", "termsite")
SMALL_CORPUS_WORDS = 50_000


class Extraction(NamedTuple):
    seconds: float
    gigabytes: float
    words: int


@dataclass
class Inputs:
    corpus: Path
    scratch: Path
    jate_python: Path | None
    others: Sequence[tuple[str, Path]]
    team_seconds: int

    @cached_property
    def files(self) -> list[Path]:
        return sorted(self.corpus.rglob("*.txt"))

    @cached_property
    def headless(self) -> Extraction:
        """Timed once. An installation's first run also compiles code, so a small one goes before."""
        self.extract(self.folder_of(self.sample(SMALL_CORPUS_WORDS)))
        return self.extract(self.corpus)

    def extract(self, corpus: Path, language: str = "en") -> Extraction:
        output = self.scratch / "ranked.csv"
        finished = run_program(*TERMSITE, "extract", corpus, "--language", language, "--output", output)
        output.unlink()
        words = re.findall(r"Words: ([\d,]*\d)", finished.output)[-1]
        return Extraction(finished.seconds, finished.gigabytes, int(words.replace(",", "")))

    def sample(self, words: int) -> list[Path]:
        """Files drawn at random, the same every time, with about this many words between them."""
        chosen, missing = [], words
        for index in np.random.default_rng(0).permutation(len(self.files)):
            if (size := len(self.files[index].read_bytes().split())) <= missing:
                chosen.append(self.files[index])
                missing -= size
            if missing < words / 100:
                break
        return chosen

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def folder_of(self, files: Sequence[Path]) -> Path:
        folder = self.new_folder()
        for number, path in enumerate(files):
            shutil.copyfile(path, folder / f"{number}.txt")
        return folder


def zipped(files: Sequence[Path]) -> dict[str, bytes]:
    """As an upload."""
    with BytesIO() as buffer:
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for number, path in enumerate(files):
                archive.write(path, f"{number}.txt")
        return {"corpus.zip": buffer.getvalue()}
