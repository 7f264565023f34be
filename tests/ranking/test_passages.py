import numpy as np
import pytest

from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.passages import PIECE_TOKENS, passage_features
from extraction.text.corpus import CAPITALISED
from tests.candidates.support import run_of


@pytest.mark.parametrize("reach", PIECE_TOKENS)
def test_the_share_of_capitals_around_a_candidate_is_that_of_five_pieces_of_text(reach):
    words = np.random.default_rng(0).choice(["rotor", "blade", "of", "the", "Vestas", "Denmark", "turns", "."], 301)
    run = run_of(" ".join(words) + " nacelle")
    anatomy, size = Anatomy.of(run), PIECE_TOKENS[reach]
    capitals = run.corpus.flags & CAPITALISED > 0
    pieces = np.arange(len(capitals)) // size
    around = np.array([capitals[abs(pieces - start // size) <= 2].sum() / (5 * size) for start in anatomy.starts])
    expected = [127 * around[anatomy.owners == row].mean() for row in range(len(run))]
    assert dict(passage_features(run, anatomy))[f"capitals {reach}"] == pytest.approx(expected, abs=0.51)
