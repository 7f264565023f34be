"""`termsite extract` beside its peers, and on ten times the corpus."""

import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from benchmarks.speed.inputs import SMALL_CORPUS_WORDS, TERMSITE, Inputs
from benchmarks.speed.rows import Row, run_program

PEERS = Path(__file__).with_name("peers.py")
COPY_PREFIXES = ("ba", "ce", "di", "fo", "gu", "ka", "le", "mi", "no")
COMMON_WORDS = 300
_LONG_WORD = re.compile(rb"([A-Za-z]{4,})")


def extract_rows(inputs: Inputs) -> Iterator[Row]:
    ours = inputs.headless
    yield Row(f"`termsite extract`, {ours.words:,} words", ours.seconds, "s", at_most=40)
    yield Row("Its memory", ours.gigabytes, "GB", at_most=2.5)
    small = inputs.extract(inputs.folder_of(inputs.sample(SMALL_CORPUS_WORDS)))
    yield Row(f"`termsite extract`, {small.words:,} words", small.seconds, "s")
    yield Row("`termsite --help`", run_program(*TERMSITE, "--help").seconds, "s", at_most=0.5)


def peer_rows(inputs: Inputs) -> Iterator[Row]:
    ours = inputs.headless
    counting = _peer_seconds(sys.executable, "count", inputs.corpus)
    yield Row("`CountVectorizer(ngram_range=(1, 4))`, the same corpus", counting, "s")
    yield Row("Termsite's time over CountVectorizer's", ours.seconds / counting, "times", at_most=0.5)
    if inputs.jate_python is None:
        print("JATE was not timed: give --jate-python.", file=sys.stderr)
        return
    sample = inputs.folder_of(inputs.sample(SMALL_CORPUS_WORDS))
    words = inputs.extract(sample).words
    speed = words / _peer_seconds(inputs.jate_python, "jate", sample)
    yield Row(f"JATE, C-value alone, {words:,} words", speed, "words a second")
    yield Row("Termsite's words a second over JATE's", ours.words / ours.seconds / speed, "times", at_least=50)


def _peer_seconds(python: str | Path, peer: str, folder: Path) -> float:
    return float(re.findall(r"seconds: (\S+)", run_program(python, PEERS, peer, folder).output)[-1])


def tenfold_rows(inputs: Inputs) -> Iterator[Row]:
    once = inputs.headless
    folder = _tenfold_corpus(inputs)
    tenfold = inputs.extract(folder)
    shutil.rmtree(folder)
    yield Row(f"`termsite extract`, {tenfold.words:,} words", tenfold.seconds, "s")
    yield Row("Its time over that of a tenth", tenfold.seconds / once.seconds, "times", at_most=12)
    yield Row("Its memory", tenfold.gigabytes, "GB", at_most=8)


def _tenfold_corpus(inputs: Inputs) -> Path:
    """The corpus and nine copies. Each copy gives a prefix of its own to another half of the less common words."""
    counts: Counter[bytes] = Counter()
    for path in inputs.files:
        counts.update(_LONG_WORD.findall(path.read_bytes()))
    common = {word.lower() for word, _ in counts.most_common(COMMON_WORDS)}
    respellings = [
        {word: word if word.lower() in common else _respell(word, prefix.encode()) for word in counts}
        for prefix in COPY_PREFIXES
    ]
    folder = inputs.folder_of(inputs.files)
    for number, path in enumerate(inputs.files):
        pieces = _LONG_WORD.split(path.read_bytes())
        words = pieces[1::2]
        for prefix, respelling in zip(COPY_PREFIXES, respellings, strict=True):
            pieces[1::2] = map(respelling.__getitem__, words)
            (folder / f"{prefix}-{number}.txt").write_bytes(b"".join(pieces))
    return folder


def _respell(word: bytes, prefix: bytes) -> bytes:
    if crc32(prefix + word.lower()[:4]) % 97 % 2:
        return word
    if word.isupper():
        return prefix.upper() + word
    return (prefix + word).title() if word.istitle() else prefix + word
