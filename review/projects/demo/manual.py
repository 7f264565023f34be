"""The prose of scikit-learn's docstrings, read from the installed package (BSD licence)."""

import ast
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

AUTHOR = "The scikit-learn developers"
CHAPTERS = {
    "cluster": "Clustering",
    "covariance": "Covariance estimation",
    "decomposition": "Matrix decomposition",
    "ensemble": "Ensembles",
    "feature_extraction": "Feature extraction",
    "feature_selection": "Feature selection",
    "gaussian_process": "Gaussian processes",
    "linear_model": "Linear models",
    "manifold": "Manifold learning",
    "metrics": "Metrics",
    "mixture": "Mixture models",
    "model_selection": "Model selection",
    "neighbors": "Nearest neighbours",
    "neural_network": "Neural networks",
    "preprocessing": "Preprocessing",
    "svm": "Support vector machines",
    "tree": "Decision trees",
}
END_OF_PROSE = re.compile(r"^(Examples|References)\n-+$", re.MULTILINE)
# A parameter's name and type, a section's heading, or a "See also" entry's name.
NOT_PROSE = re.compile(r"^\S[^\n]* : [^\n]*$|^[^\n]+\n-{3,}$", re.MULTILINE)
CODE = re.compile(r"[`_=\\{}\[\]<>*|^]|\.\. |::|https?:|\w\(")
SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
FEWEST_WORDS = 6


def chapters() -> Iterator[tuple[str, str]]:
    """The title and text of each. A sentence that the docstrings repeat is given once."""
    seen: set[str] = set()
    for package, title in CHAPTERS.items():
        folder = Path(str(distribution("scikit-learn").locate_file(f"sklearn/{package}")))
        paragraphs = []
        for docstring in _docstrings(folder):
            for paragraph in NOT_PROSE.sub("", END_OF_PROSE.split(docstring)[0]).split("\n\n"):
                sentences = SENTENCE_END.split(" ".join(paragraph.split()))
                if fresh := [sentence for sentence in sentences if _is_prose(sentence) and sentence not in seen]:
                    seen.update(fresh)
                    paragraphs.append(" ".join(fresh))
        yield title, "\n\n".join(paragraphs)


def _docstrings(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("*.py")):
        for node in ast.parse(path.read_bytes()).body:
            is_public = isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_")
            if is_public and (docstring := ast.get_docstring(node)):  # type: ignore[arg-type]
                yield docstring


def _is_prose(sentence: str) -> bool:
    is_whole = sentence[:1].isupper() and sentence.endswith(".")
    return is_whole and sentence.count(" ") + 1 >= FEWEST_WORDS and not CODE.search(sentence)
