"""A run's columns against a naive count of small random corpora."""

from collections import Counter
from dataclasses import replace
from math import exp, log2
from statistics import mean

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from extraction.building import Settings, build_run
from extraction.measures.reference import CorpusReference, FrequencyList
from extraction.measures.table import DIMENSIONS, MEASURES
from tests.candidates.support import candidate, tagged_corpus, tagged_run

TAGS = {"hub": "NN", "gear": "NN", "mast": "NN", "red": "JJ", "the": "DT"}
SENTENCES = st.lists(st.sampled_from(list(TAGS)), min_size=1, max_size=7).map(tuple)
DOCUMENTS = st.lists(st.lists(SENTENCES, min_size=1, max_size=5), min_size=1, max_size=4)
REFERENCE = [("the", "red", "hub"), ("the", "gear", "hub", "hub")]


def written(sentences):
    return "\n".join(" ".join(f"{word}/{TAGS[word]}" for word in sentence) for sentence in sentences)


def neighbours(phrase, sentences):
    """The words before and after each occurrence; None at a sentence's edge."""
    return [
        ((None, *sentence)[start], (*sentence, None)[start + len(phrase)])
        for sentence in sentences
        for start in range(len(sentence))
        if sentence[start : start + len(phrase)] == phrase
    ]


def naive_measures(phrase, phrases, documents):
    sentences = [sentence for document in documents for sentence in document]
    size = sum(map(len, sentences))

    def count(words):
        return len(neighbours(words, sentences))

    def weight(word):
        return mean(any(word in pair for pair in neighbours(other, sentences)) for other in phrases)

    having = sum(bool(neighbours(phrase, document)) for document in documents)
    longer = [count(other) for other in phrases if other != phrase and neighbours(phrase, [other])]
    c_value = log2(len(phrase) + 1) * (count(phrase) - mean(longer or [0]))
    left, right = zip(*neighbours(phrase, sentences), strict=True)
    measures = {
        "count": count(phrase),
        "documents": having,
        "nested_in": len(longer),
        "rfr": count(phrase) / size / ((len(neighbours(phrase, REFERENCE)) or 0.5) / 7),
        "ridf": log2(len(documents) / having) + log2(1 - exp(-count(phrase) / len(documents))),
        "entropy_left": stats.entropy(list(Counter(left).values()), base=2),
        "entropy_right": stats.entropy(list(Counter(right).values()), base=2),
        "c_value": c_value,
        "nc_value": 0.8 * c_value + 0.2 * sum(weight(word) for word in left + right if word not in (None, "the")),
    }
    if len(phrase) > 1:
        chance = max(count(phrase[:cut]) * count(phrase[cut:]) for cut in (1, -1))
        measures["mi"] = log2(count(phrase) * size / chance)
        measures["gmi"] = log2(count(phrase) * count(phrase[1:-1]) / count(phrase[:-1]) / count(phrase[1:]))
    return measures


@settings(max_examples=25)
@given(DOCUMENTS)
def test_candidates_and_their_measures_agree_with_a_naive_count(documents):
    reference = CorpusReference(tagged_corpus(written(REFERENCE)))
    run = tagged_run(*map(written, documents), patterns="(JJ | NN)* NN", longest=4, reference=reference)
    phrases = {
        phrase
        for document in documents
        for sentence in document
        for start in range(len(sentence))
        for phrase in (sentence[start : start + length] for length in range(1, 5))
        if "the" not in phrase and phrase[-1] != "red"
    }
    assert {tuple(term.split()) for term in run.table["term"]} == phrases
    for row in run.table.iter_rows(named=True):
        expected = naive_measures(tuple(row["term"].split()), phrases, documents)
        assert {key: row[key] for key in expected} == pytest.approx(expected, rel=1e-5, abs=1e-5)


@pytest.mark.parametrize("measure", MEASURES, ids=lambda measure: measure.key)
def test_each_measure_is_a_column_that_is_null_only_where_undefined(measure, small_run):
    assert measure.dimension in DIMENSIONS
    undefined = (small_run.table["length"] == 1) & measure.multiword_only
    assert small_run.table[measure.key].is_null().to_list() == undefined.to_list()
    assert small_run.table[measure.key].is_finite().all()


@pytest.fixture(scope="module")
def small_run():
    return tagged_run(written(REFERENCE), written([("mast", "mast", "mast")]))


def test_clutter_is_counted_but_moves_no_measure():
    text = written(REFERENCE)
    clean, cluttered = tagged_run(text), tagged_run(text + "\n~ red/JJ hub/NN mast/NN" * 9)
    assert candidate(cluttered, "red hub")["count"] == 10
    for form in ("red hub", "hub"):
        for measure in MEASURES:
            assert candidate(cluttered, form)[measure.key] == candidate(clean, form)[measure.key], measure.key
    assert [candidate(cluttered, "hub mast")[key] for key in ("count", "f", "rfr", "ridf", "mi")] == [
        9,
        0,
        0,
        None,
        None,
    ]


def test_one_long_file_gets_domainhood_from_passages():
    filler = "the/DT " * 99 + "gear/NN\n"
    run = tagged_run("hub/NN\n" * 40 + filler * 40)
    hub, gear = candidate(run, "hub"), candidate(run, "gear")
    assert (hub["count"], hub["documents"]) == (gear["count"], gear["documents"]) == (40, 1)
    assert (hub["idf"], gear["idf"]) == (2, 0)
    assert hub["ridf"] > gear["ridf"] + 1


def test_many_documents_are_never_cut_into_passages():
    long = ("the/DT " * 99 + "gear/NN\n") * 40
    assert candidate(tagged_run(long, *["hub/NN"] * 9), "gear")["idf"] == pytest.approx(log2(10))


def test_rare_words_have_a_higher_rfr_against_the_built_in_frequencies():
    run = tagged_run("nacelle/NN\nthing/NN")
    assert candidate(run, "nacelle")["rfr"] > 100 * candidate(run, "thing")["rfr"]


def test_a_list_gives_phrases_an_estimate_between_chance_and_the_rarest_word():
    entries = pl.DataFrame({"word": ["red", "hub", "hubs", "red mast"], "count": [10_000.0, 60, 40, 77]})
    run = tagged_run("red/JJ hub/NN\nhubs/NNS\nred/JJ mast/NN", reference=FrequencyList(entries, 1_000_000))
    general = [candidate(run, form)["general"] for form in ("hub", "red hub", "red mast", "mast")]
    assert general == pytest.approx([100, np.sqrt(100 * 1), 77, 20])


def test_a_language_without_frequencies_or_grammar_has_null_usage(tmp_path):
    corpus = tagged_corpus("rotor/NOUN nagy/ADJ", language="es")
    run = build_run(replace(corpus, language=replace(corpus.language, code="zz", folder=tmp_path)), Settings())
    found = candidate(run, "rotor nagy")
    assert (found["f"], found["rfr"], found["usage_g2"]) == (500_000, None, None)


def test_an_added_language_groups_forms_by_a_lemma_dictionary(tmp_path):
    corpus = tagged_corpus("tårnene/NOUN\ntårn/NOUN", language="es")
    run = build_run(replace(corpus, language=replace(corpus.language, code="nb", folder=tmp_path)), Settings())
    assert candidate(run, "tårnene")["forms"] == ["tårn", "tårnene"]
