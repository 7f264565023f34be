from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.languages import load_language
from extraction.text.chunks import cut_at_spaces
from extraction.text.words import LONGEST_TOKEN, tokenise

LANGUAGES = st.sampled_from(["en", "es", "fr", "de", "nl", "pt"])
FRAGMENTS = [*"aZé9𝛼-.,'’/()+#&²_ \n\t", "n't", "l'", "-se", "e.g.", "etc.", "www.", "blade", "-\n"]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)


def split_words(text, language):
    tokens = tokenise(text.encode(), language)
    return tokens.vocabulary[tokens.words].to_list()


@pytest.mark.parametrize(
    "word",
    [
        *("variable-speed", "CD28", "interleukin-2", "1,2-dichloroethane", "α-synuclein", "Navier–Stokes", "Ca2+"),
        *("C++", "C#", "R&D", "I/O", "Node.js", "km²", "CO₂", "2.5", "1,000", "e.g.", "U.S.", "Fig.", "pre-"),
        *("https://a.example/x?y=1", "me@a.example"),
    ],
)
def test_a_word_stays_whole(word):
    assert split_words(f"({word} too)", load_language("en")) == ["(", word, "too", ")"]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "Betz’s law isn't new.", "Betz 's law is n't new ."),
        ("en", "the rotor—a drag/lift test", "the rotor — a drag / lift test"),
        ("en", "the blade¹ and hub[2]", "the blade ¹ and hub [ 2 ]"),
        ("en", "trans\u00adformer non\u2011linear", "transformer non-linear"),
        ("fr", "L’arbre qu'il tourne-t-elle", "L' arbre qu' il tourne -t-elle"),
        ("fr", "aujourd'hui main-d'œuvre rendez-vous", "aujourd'hui main-d'œuvre rendez-vous"),
        ("es", "¿Gira el Sr. del rotor?", "¿ Gira el Sr. del rotor ?"),
        ("pt", "Mede-se o guarda-chuva", "Mede -se o guarda-chuva"),
        ("nl", "auto's, zonne- en windenergie", "auto's , zonne- en windenergie"),
        ("de", "bzw. Ein- und Ausgang", "bzw. Ein- und Ausgang"),
    ],
)
def test_clitics_and_punctuation_are_split_off(language, text, words):
    assert split_words(text, load_language(language)) == words.split()


def test_a_run_of_garbage_is_cut_into_bounded_tokens():
    words = split_words("x" * 100_000, load_language("en"))
    assert max(map(len, words)) == LONGEST_TOKEN
    assert "".join(words) == "x" * 100_000


@given(TEXTS, LANGUAGES)
def test_tokens_cover_the_text_in_order_and_are_spelled_as_their_spans(text, language):
    encoded = text.encode()
    tokens = tokenise(encoded, load_language(language))
    spans = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    written = [encoded[start:end].decode() for start, end in spans]
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert "".join("".join(written).split()) == "".join(text.split())
    assert tokens.vocabulary[tokens.words].to_list() == [word.replace("’", "'") for word in written]


@given(st.text("abé𝛼 \n\t", max_size=60))
def test_chunks_are_what_splitting_at_spaces_gives(text):
    distinct, ids, _ = cut_at_spaces(text.encode())
    assert distinct[ids].to_list() == text.split()
    assert distinct.is_unique().all()
