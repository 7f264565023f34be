"""J48's and PART's accuracy beside Weka's, by 10 × stratified 10-fold cross-validation. Each draws its own folds.

Usage: python benchmarks/classifiers.py WEKA.jar DATA.arff...
"""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.io import arff

from extraction.evaluation.validation import REPEATS, cross_validate, stratified_folds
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


def our_accuracy(key: str, examples: Examples, seed: int) -> float:
    def classify(training: np.ndarray, test: np.ndarray) -> np.ndarray:
        return CLASSIFIERS[key].fit(examples.select(training)).probabilities(examples.values[test]).argmax(axis=1)

    return 100 * np.mean(cross_validate(classify, stratified_folds(examples.classes, seed)) == examples.classes)


def weka_accuracy(key: str, jar: str, path: Path, seed: int) -> float:
    command = ["java", "-Duser.language=en", "-cp", jar, WEKA_CLASSES[key], "-t", str(path), "-s", str(seed)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"Correctly Classified Instances\s+\d+\s+([\d.]+)", output)[-1])


def main(jar: str, *paths: str) -> None:
    print("| Data | J48 | Weka's J48 | PART | Weka's PART |\n|---|---|---|---|---|")
    for path in map(Path, paths):
        examples, cells = read_arff(path), [path.stem]
        for key in WEKA_CLASSES:
            cells.append(f"{np.mean([our_accuracy(key, examples, seed) for seed in range(REPEATS)]):.1f}")
            cells.append(f"{np.mean([weka_accuracy(key, jar, path, seed) for seed in range(REPEATS)]):.1f}")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
