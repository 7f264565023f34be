from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.languages import load_language
from extraction.text.tnt.counts import Counts
from extraction.text.tnt.model import load_tagger
from extraction.text.tnt.training import accuracy, train
from extraction.text.tnt.transitions import transition_table
from extraction.text.tnt.treebank import read_treebank
from extraction.text.tnt.viterbi import LONGEST_STRETCH, best_states, working_space
from tests.candidates.support import corpus_of
from tests.text.support import tags_of

LEAST_ACCURACY = {"en": 0.951, "es": 0.930, "fr": 0.951, "de": 0.904, "nl": 0.937, "pt": 0.956}
SEEDS = st.integers(0, 2**32 - 1)


def treebanks(shared_data, language, kind):
    paths = sorted((shared_data / "treebanks" / language.code).glob(f"{kind}-*"))
    return [sentence for path in paths for sentence in read_treebank(path, language.tagset)]


@pytest.mark.parametrize("code", LEAST_ACCURACY)
def test_the_shipped_tagger_is_accurate_on_sentences_that_it_has_not_seen(shared_data, code):
    language = load_language(code)
    assert accuracy(treebanks(shared_data, language, "test"), load_tagger(language), language) >= LEAST_ACCURACY[code]


@pytest.mark.parametrize("code", ["de", "nl"])
def test_the_shipped_model_is_what_training_gives(shared_data, code):
    language = load_language(code)
    trained = train(treebanks(shared_data, language, "train"), language)
    assert [table.rows() for table in trained] == [table.rows() for table in Counts.load(language.folder)]


@pytest.mark.parametrize(
    ("language", "text", "tags"),
    [
        ("en", "We can control the control", "PRP MD VB DT NN"),
        ("en", "The zorbulous flimmerations were quickly grozzled", "DT JJ NNS VBD RB VBN"),
        ("es", "La velocidad del viento aumenta", "DET NOUN ADP NOUN VERB"),
        ("fr", "La vitesse du vent augmente", "DET NOUN ADP NOUN VERB"),
        ("fr", "Il ne règle pas le pas de la vis", "PRON ADV VERB ADV DET NOUN ADP DET NOUN"),
        ("fr", "Un abus de pouvoir", "DET NOUN ADP NOUN"),
        ("fr", "Il est utile de pouvoir mesurer", "PRON AUX ADJ ADP VERB VERB"),
        ("de", "Das neue Rotorblattlager liegt im Turm", "DET ADJ NOUN VERB ADP NOUN"),
        ("nl", "De nieuwe rotorbladen draaien", "DET ADJ NOUN VERB"),
        ("pt", "A velocidade do vento aumenta", "DET NOUN ADP NOUN VERB"),
    ],
)
def test_words_are_tagged_by_their_context_and_spelling(language, text, tags):
    assert tags_of(corpus_of(text, language=language)) == tags.split()


def test_a_sentence_longer_than_the_working_space_is_tagged_to_its_end():
    assert tags_of(corpus_of("the rotor of " * LONGEST_STRETCH)) == ["DT", "NN", "IN"] * LONGEST_STRETCH


@given(SEEDS, st.integers(1, 5))
def test_the_search_finds_the_path_that_trying_all_of_them_finds(seed, length):
    """The scores differ too little for the beam to drop the best path."""
    random, size = np.random.default_rng(seed), 4
    transitions = -random.random((size * size, size), dtype=np.float32)
    rows = np.arange(size * size, dtype=np.int32).reshape(size, size)
    emissions = -random.random((length, size - 1))

    def score(path):
        padded = [0, 0, *path, 0]
        steps = zip(padded, padded[1:], padded[2:], strict=False)
        emitted = emissions[np.arange(length), np.subtract(path, 1)].sum()
        return emitted + sum(float(transitions[rows[first, second], third]) for first, second, third in steps)

    chosen = np.empty(length, dtype=np.int32)
    options = np.arange(length + 1) * (size - 1), np.tile(np.arange(1, size, dtype=np.int32), length), emissions.ravel()
    entries, sentences = np.arange(length, dtype=np.int32), np.array([0, length])
    best_states(entries, sentences, *options, rows, transitions, chosen, *working_space())
    assert score(chosen) == pytest.approx(max(map(score, product(range(1, size), repeat=length))))


@given(SEEDS)
def test_after_any_two_states_every_state_is_possible_and_the_probabilities_add_up(seed):
    sequence = np.append(np.arange(6), np.random.default_rng(seed).integers(0, 6, 200))
    trigrams, counts = np.unique(
        np.column_stack([np.roll(sequence, 2), np.roll(sequence, 1), sequence]), axis=0, return_counts=True
    )
    rows, table = transition_table(trigrams, counts.astype(np.float32), np.arange(6) // 2, np.arange(6) // 4)
    assert np.isfinite(table[rows]).all()
    assert np.exp(table[rows]).sum(axis=2) == pytest.approx(np.ones((6, 6)), abs=1e-4)
