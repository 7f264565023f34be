"""J48's and PART's accuracy beside Weka's, by 10 × stratified 10-fold cross-validation on Weka's folds.

Usage: python benchmarks/classifiers.py WEKA.jar DATA.arff...
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.io import arff

from extraction.evaluation.validation import REPEATS, cross_validate
from extraction.learning.classifiers.examples import Attribute, Examples
from extraction.learning.classifiers.table import CLASSIFIERS

WEKA_CLASSES = {"j48": "weka.classifiers.trees.J48", "part": "weka.classifiers.rules.PART"}


def read_arff(path: Path) -> Examples:
    """The last attribute is the class."""
    with path.open(encoding="utf-8") as file:
        records, header = arff.loadarff(file)
    *attributes, target = (Attribute(name, tuple(header[name][1] or ())) for name in header.names())
    *columns, classes = (
        [np.nan if value == b"?" else categories.index(value.decode()) for value in records[name]]
        if categories
        else records[name]
        for name, categories in (*attributes, target)
    )
    return Examples(tuple(attributes), np.column_stack(columns).astype(float), np.array(classes), target.categories)


def weka(jar: str, *arguments: object) -> str:
    command = ["java", "-cp", jar, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def accuracies(key: str, examples: Examples, jar: str, numbered: Path, seed: int) -> tuple[float, float]:
    """Ours and Weka's. Weka lists its predictions fold by fold, each with the example's number, which it can't see."""
    hidden = ("weka.classifiers.meta.FilteredClassifier", "-F", "weka.filters.unsupervised.attribute.Remove -R 1")
    listing = weka(jar, *hidden, "-t", numbered, "-s", seed, "-p", 1, "-W", WEKA_CLASSES[key])
    lines = re.findall(r"^ *(\d+) +(\d+):.* (\d+):.*\((\d+)\)$", listing, re.MULTILINE)
    place_in_fold, actual, predicted, number = np.array(lines, int).T
    folds = np.cumsum(place_in_fold == 1)[number.argsort()]

    def classify(training: np.ndarray, test: np.ndarray) -> np.ndarray:
        return CLASSIFIERS[key].fit(examples.select(training)).probabilities(examples.values[test]).argmax(axis=1)

    return np.mean(cross_validate(classify, folds) == examples.classes), np.mean(actual == predicted)


def main(jar: str, *paths: str) -> None:
    print("| Data | J48 | Weka's J48 | PART | Weka's PART |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        numbered = Path(folder, "numbered.arff")
        for path in map(Path, paths):
            weka(jar, "weka.filters.unsupervised.attribute.AddID", "-i", path, "-o", numbered)
            examples, cells = read_arff(path), [path.stem]
            for key in WEKA_CLASSES:
                repeats = [accuracies(key, examples, jar, numbered, seed) for seed in range(REPEATS)]
                cells += [f"{100 * accuracy:.1f}" for accuracy in np.mean(repeats, axis=0)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
