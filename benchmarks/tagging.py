"""The shipped taggers' accuracy, beside that of `nltk.tag.TnT` trained on the same sentences.

Usage: python benchmarks/tagging.py TREEBANKS

TREEBANKS has a folder for each language code, with `train-*` and `test-*` files in CoNLL-U.
"""

import sys
from pathlib import Path

from nltk.tag import TnT

from extraction.languages import Language, load_language
from extraction.text.tnt.model import load_tagger
from extraction.text.tnt.training import accuracy
from extraction.text.tnt.treebank import Sentence, as_tokenised, read_treebank


def read_all(folder: Path, kind: str, language: Language) -> list[Sentence]:
    return [sentence for path in sorted(folder.glob(f"{kind}-*")) for sentence in read_treebank(path, language.tagset)]


def as_pairs(sentences: list[Sentence]) -> list[list[tuple[str, str]]]:
    return [[(word.form, word.tag) for word in sentence] for sentence in sentences]


def best_of_nltk(train: list[Sentence], test: list[Sentence]) -> float:
    """With or without its states for capitals, whichever does better."""
    taggers = [TnT(C=False), TnT(C=True)]
    for tagger in taggers:
        tagger.train(as_pairs(train))
    return max(tagger.accuracy(as_pairs(test)) for tagger in taggers)


def main(root: Path) -> None:
    print("| Language | Training words | Test words | Termsite | On its own tokens | `nltk.tag.TnT` |")
    print("|---|---|---|---|---|---|")
    for folder in sorted(filter(Path.is_dir, root.iterdir())):
        language = load_language(folder.name)
        train, test = read_all(folder, "train", language), read_all(folder, "test", language)
        ours = [accuracy(each, load_tagger(language), language) for each in (test, as_tokenised(test, language))]
        sizes = [f"{sum(map(len, sentences)):,}" for sentences in (train, test)]
        figures = [f"{figure:.4f}" for figure in (*ours, best_of_nltk(train, test))]
        print("|", " | ".join([language.name, *sizes, *figures]), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
