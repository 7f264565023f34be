import os

import numpy as np
import pytest

from extraction.learning.embeddings import Embeddings, embed_candidates
from extraction.learning.labels import Labels
from extraction.learning.meaning.encoding import encode
from extraction.learning.meaning.models import ENGLISH, MULTILINGUAL, TOKENIZER, find_model
from extraction.learning.ranker import rank
from tests.candidates.support import row_of


def folder_of(model):
    if folder := find_model(model, "hub", print):
        return folder
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{model.repository} can't be downloaded")


@pytest.mark.parametrize(("model", "akin"), [(ENGLISH, "propeller"), (MULTILINGUAL, "pale de rotor")])
def test_texts_of_like_meaning_get_like_vectors_in_any_batch(model, akin):
    vectors = encode(["rotor blade", "the bribery of foreign officials", akin], folder_of(model))
    blade, bribery, relative = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert blade @ relative > 0.4 > 0.2 > blade @ bribery
    assert encode([akin], folder_of(model))[0] == pytest.approx(vectors[2], abs=0.1)


def test_a_model_in_a_folder_lifts_the_fields_words_and_carries_decisions_to_synonyms(run, prepared, tmp_path):
    embed_candidates(run, prepared, str(folder_of(ENGLISH))).save(tmp_path)
    embeddings = Embeddings.load(tmp_path)
    plain, refined = rank(prepared, Labels.of()), rank(prepared, Labels.of(), embeddings)
    assert (str(plain.ranker), str(refined.ranker)) == ("Starter model", "Starter model and word meanings")
    on_topic, off_topic = row_of(run, "windmill"), row_of(run, "project participant")
    assert refined.scores[on_topic] > plain.scores[on_topic]
    assert refined.scores[off_topic] < plain.scores[off_topic]
    rows = [row_of(run, form) for form in ("velocity", "speed", "tower")]
    velocity, speed, tower = embeddings.likeness[embeddings.rows.searchsorted(rows)]
    assert velocity @ speed > velocity @ tower


def test_without_a_usable_model_the_user_is_told_and_there_are_no_embeddings(run, prepared, tmp_path):
    news = []
    assert embed_candidates(run, prepared, "off", news.append) is None
    assert news == []
    assert embed_candidates(run, prepared, str(tmp_path), news.append) is None
    (tmp_path / TOKENIZER).write_text("damaged")
    assert embed_candidates(run, prepared, str(tmp_path), news.append) is None
    assert "holds no embedding model" in str(news[0])
    assert "can't be used" in str(news[1])
