import gc
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages import load_language
from extraction.reading.files import SourceFile
from extraction.reading.reader import read_files
from extraction.text.corpus import ARRAYS, Corpus, map_array
from extraction.text.merging import merge_corpora, merge_saved
from extraction.text.tagging import tag_documents
from tests.candidates.support import corpus_of
from tests.text.support import tags_of, words_of

TEXTS = ["Turbines have a gear-\nbox.", "Large turbines have a gearbox.", "GEARBOX FAULTS", "Let 𝛼 vary. Bell rang."]


def documents_of(*texts, extension="txt"):
    files = [SourceFile(f"{number}.{extension}", text.encode()) for number, text in enumerate(texts)]
    return list(read_files(files, "en"))


@contextmanager
def few_open_files(spare):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + spare, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)


def assert_same(one, other):
    assert one.vocabulary.equals(other.vocabulary)
    assert one.documents.equals(other.documents)
    assert all(np.array_equal(getattr(one, name), getattr(other, name)) for name in ARRAYS)


@settings(max_examples=6)
@given(st.sets(st.integers(1, len(TEXTS) - 1), min_size=1))
def test_a_corpus_does_not_depend_on_how_its_documents_were_batched(cuts):
    documents, english = documents_of(*TEXTS), load_language("en")
    bounds = [0, *sorted(cuts), len(TEXTS)]
    batches = [tag_documents(documents[first:end], english) for first, end in zip(bounds, bounds[1:], strict=False)]
    assert_same(merge_corpora(batches), merge_corpora([tag_documents(documents, english)]))


def test_saved_batches_make_the_same_corpus_however_few_files_may_be_open(tmp_path):
    texts = [f"{TEXTS[number % len(TEXTS)]} Sheet {number}." for number in range(60)]
    whole = tag_documents(documents_of(*texts), load_language("en"))
    batches = [tmp_path / str(number) for number in range(len(texts))]
    for number, folder in enumerate(batches):
        whole.select([number]).save(folder)
    with few_open_files(60):
        merge_saved(batches, tmp_path / "merged").save(tmp_path / "merged")
    assert_same(Corpus.load(tmp_path / "merged"), merge_corpora([whole]))


@pytest.mark.parametrize("texts", [[], [""], ["... --- !"]])
def test_files_without_a_word_make_no_corpus(texts):
    assert corpus_of(*texts) is None


def test_dropping_documents_from_a_batch_equals_never_having_had_them():
    documents, english = documents_of(*TEXTS), load_language("en")
    selected = merge_corpora([tag_documents(documents, english).select([3, 0])])
    assert_same(selected, merge_corpora([tag_documents([documents[3], documents[0]], english)]))


def test_a_saved_corpus_loads_unchanged(tmp_path):
    corpus = corpus_of(*TEXTS)
    corpus.save(tmp_path)
    assert_same(Corpus.load(tmp_path), corpus)


def test_spans_count_code_points_after_wide_characters_and_windows_line_ends():
    corpus = corpus_of("Hub.", "Let 𝛼 vary.\r\nThe pitch angle rises.")
    first = words_of(corpus).index("pitch")
    (start,), (end,) = corpus.character_spans(1, [first], [first + 1])
    assert corpus.text(1)[start:end] == corpus.slice(first, first + 1) == "pitch angle"
    assert corpus.slice(*corpus.sentence_around(first)) == "The pitch angle rises."


def test_punctuation_is_not_counted_as_words():
    assert corpus_of("The hub, the rotor (2).").word_count == 5


def test_a_tagged_file_keeps_its_own_tags():
    rows = [("The", "DET", "DT"), ("rotor", "VERB", "VBG"), ("turns", "ADJ", "_")]
    lines = [f"{n}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t_\n" for n, (word, upos, xpos) in enumerate(rows, start=1)]
    corpus = tag_documents(documents_of("".join(lines), extension="conllu"), load_language("en"))
    assert tags_of(corpus) == ["DT", "VBG", "JJ"]


def test_threads_can_map_arrays_at_once(tmp_path):
    np.save(tmp_path / "words.npy", np.arange(3))

    def read(depth):
        return read(depth - 1) if depth else map_array(tmp_path, "words").tolist()

    def give_way(phase, details):
        time.sleep(0)

    usual = gc.get_threshold()
    gc.set_threshold(5, 10**6)
    gc.callbacks.append(give_way)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(read, range(100))) == [[0, 1, 2]] * 100
    finally:
        gc.callbacks.remove(give_way)
        gc.set_threshold(*usual)
