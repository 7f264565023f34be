"""Sentences, and the repairs of hyphens and case."""

import pytest

from extraction.text.corpus import CLUTTER
from tests.candidates.support import corpus_of
from tests.text.support import repaired, sentences_of, tags_of, words_of


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Smith used a 2.5 MW turbine (see Fig. 3).", "It failed!", "Did it?", '"Yes."', "The end."]),
        ("en", ["It has blades, hubs, etc.", "The tower is tall."]),
        ("en", ["The blade cracked.", "pH was low."]),
        ("es", ["El Sr. Ruiz mide.", "¿Cómo gira?"]),
        ("de", ["Sie steht z. B. am 3. Mai still.", "Die Nabe bricht."]),
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(language, sentences):
    assert sentences_of(corpus_of(" ".join(sentences), language=language)) == sentences


def test_a_document_opens_a_sentence_and_mends_no_word_of_the_one_before():
    assert sentences_of(corpus_of("the trans-", "former hums")) == ["the trans-", "former hums"]


@pytest.mark.parametrize("usual", ["gearbox", "gear-box"])
def test_a_broken_word_takes_the_spelling_that_other_documents_have(usual):
    assert repaired("It has a gear-\nbox inside.", f"Two {usual} faults.").split().count(usual) == 2


@pytest.mark.parametrize(
    ("language", "broken", "mended"),
    [
        ("en", "repre-\nsentations", "representations"),
        ("en", "document-\nlevel", "document-level"),
        ("en", "interleukin-\n2", "interleukin-2"),
        ("de", "Rotor-\nblattlager", "Rotorblattlager"),
        ("nl", "EU-\nbegroting", "EU-begroting"),
    ],
)
def test_a_broken_word_that_occurs_once_is_mended_by_its_look(language, broken, mended):
    assert mended in repaired(f"in {broken} in", language=language).split()


@pytest.mark.parametrize(
    ("language", "text", "result"),
    [
        ("en", "Turbines turn. We like turbines.", "turbines turn . we like turbines ."),
        ("en", "Bell rang. We met Bell and Bell left.", "Bell rang . we met Bell and Bell left ."),
        ("en", "New York has NASA. It is new.", "New York has NASA . it is new ."),
        ("en", "ROTOR BLADE DESIGN", "rotor blade design"),
        ("en", "Blade Design for HAWT Rotors", "blade design for HAWT rotors"),
        ("nl", "Lagertemperatuur", "lagertemperatuur"),
        ("de", "Rotorblätter vereisen. Große Anlagen laufen.", "Rotorblätter vereisen . große Anlagen laufen ."),
    ],
)
def test_a_capital_that_is_due_to_a_word_s_place_is_undone(language, text, result):
    assert repaired(text, language=language) == result


def test_a_word_that_loses_its_capital_is_no_name():
    corpus = corpus_of("Zorblat Design\n\nWe turn the zorblat.")
    assert {tag for word, tag in zip(words_of(corpus), tags_of(corpus), strict=True) if word == "zorblat"} == {"NN"}


def test_repairs_leave_the_text_as_it_was_written():
    corpus = corpus_of("Turbines have a gear-\nbox. Large turbines have a gearbox.")
    assert sentences_of(corpus)[0] == "Turbines have a gear-\nbox."


def test_a_line_that_recurs_with_other_numbers_is_clutter():
    bodies = ["The rotor turns in a light wind today.", "The tower sways when a storm comes.", "A hub holds them all."]
    corpus = corpus_of(*(f"{body}\n\nPrinted for internal use, sheet {n}." for n, body in enumerate(bodies)))
    cluttered = {word for word, flags in zip(words_of(corpus), corpus.flags, strict=True) if flags & CLUTTER}
    assert {"internal", "sheet"} <= cluttered
    assert cluttered.isdisjoint({"rotor", "tower", "hub"})


def test_the_first_of_several_versions_of_a_document_is_no_clutter():
    corpus = corpus_of(*(f"The rotor turns in a light wind.\n\nDraft {n}" for n in range(3)))
    flags = [flags for word, flags in zip(words_of(corpus), corpus.flags, strict=True) if word == "rotor"]
    assert [bool(each & CLUTTER) for each in flags] == [False, True, True]
