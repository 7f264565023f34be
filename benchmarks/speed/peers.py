"""Time a peer on a folder of text files, without its imports. A script, since JATE has an environment of its own."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path


def prepare(peer: str) -> Callable[[list[str]], object]:
    if peer == "count":
        from sklearn.feature_extraction.text import CountVectorizer

        return CountVectorizer(input="filename", decode_error="replace", ngram_range=(1, 4)).fit_transform
    import jate
    import spacy

    spacy.load("en_core_web_sm")
    return partial(jate.extract_corpus, algorithm="cvalue")


if __name__ == "__main__":
    work = prepare(sys.argv[1])
    files = [str(path) for path in sorted(Path(sys.argv[2]).rglob("*.txt"))]
    start = time.perf_counter()
    work(files)
    print("seconds:", time.perf_counter() - start)
