"""Concordances, relatives and defining sentences."""

import numpy as np
import pytest

from extraction.candidates.acronyms import long_form_length
from extraction.candidates.concordance import concordance, occurrences_of_forms
from extraction.candidates.definitions import defining_sentences
from extraction.candidates.relatives import relatives
from extraction.run import Run
from tests.candidates.support import row_of, run_of, tagged_run, terms

FIRST = "Let 𝛼 vary.\r\nThe pitch angle rises. A small pitch angle helps. Zero Pitch Angles add lift."
SECOND = "Pitch angle errors cost power. The rotor speed is the speed of the rotor."


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run [1]")
    built = run_of(FIRST, SECOND)
    built.save(folder)
    loaded = Run.load(folder)
    assert loaded.table.equals(built.table)
    return loaded


def test_a_concordance_shows_the_text_as_written_and_stays_in_its_document(run):
    lines = concordance(run, row_of(run, "pitch angle"))
    assert [(line.document, line.keyword) for line in lines] == [
        (0, "pitch angle"),
        (0, "pitch angle"),
        (0, "Pitch Angles"),
        (1, "Pitch angle"),
    ]
    assert (lines[0].left, lines[2].right, lines[3].left) == ("Let 𝛼 vary. The ", " add lift.", "")


def test_a_concordance_sorts_by_either_side_and_pages(run):
    row = row_of(run, "pitch angle")
    assert [line.right.split()[0] for line in concordance(run, row, "right")] == ["add", "errors", "helps.", "rises."]
    assert [line.left.split()[-1] for line in concordance(run, row, "left", offset=1, limit=2)] == ["small", "The"]


def test_rows_are_found_by_document(run):
    assert np.isin(run.rows_of_forms(["pitch angle", "rotor", "lift"]), run.rows_in_document(1)).tolist() == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("forms", "count"),
    [(["pitch angles"], 1), (["pitch angle", "Pitch angles"], 4), (["is the", "lift"], 2), (["no such"], 0), ([], 0)],
)
def test_exact_forms_are_found_whether_or_not_they_are_candidates(run, forms, count):
    tokens, lengths = occurrences_of_forms(run, forms)
    assert len(tokens) == len(lengths) == count


def test_clutter_comes_last_and_defines_nothing():
    run = tagged_run("~ hub/NN is/VBZ a/DT big/JJ cast/JJ part/NN\nhub/NN is/VBZ a/DT big/JJ iron/NN part/NN")
    row = row_of(run, "hub")
    assert [line.clutter for line in concordance(run, row)] == [False, True]
    assert [sentence.text for sentence in defining_sentences(run, row)] == ["hub is a big iron part"]


def test_relatives_are_the_longer_and_the_shorter_candidates(run):
    found = relatives(run, row_of(run, "pitch angle"))
    assert {"small pitch angle", "pitch angle errors"} <= set(terms(run, found.longer))
    assert sorted(terms(run, found.shorter)) == ["angle", "pitch"]


@pytest.mark.parametrize(
    ("language", "text", "one", "other", "kinds"),
    [
        ("en", "The rotor speed is the speed of the rotor.", "rotor speed", "speed of the rotor", ["paraphrase"] * 2),
        (
            "de",
            "Das Rotorblatt ist ein Blatt des Rotors. Der Rotor steht.",
            "Rotorblatt",
            "Blatt des Rotors",
            ["paraphrase"] * 2,
        ),
        ("fr", "La vitesse du vent est la vitesse de vent.", "vitesse du vent", "vitesse de vent", ["paraphrase"] * 2),
        ("de", "Die Spitze des Blatts ist die Blattspitze.", "Spitze des Blatts", "Blattspitze", ["paraphrase"] * 2),
        (
            "es",
            "La velocidad del viento es la velocidad de viento.",
            "velocidad del viento",
            "velocidad de viento",
            ["paraphrase"] * 2,
        ),
        (
            "pt",
            "A velocidade do vento é a velocidade de vento.",
            "velocidade do vento",
            "velocidade de vento",
            ["paraphrase"] * 2,
        ),
        ("en", "A large wind turbine generator (WTG) hums.", "wind turbine generator", "WTG", ["acronym", "long form"]),
        ("en", "We measure the TSR (tip speed ratio) here.", "tip speed ratio", "TSR", ["acronym", "long form"]),
    ],
)
def test_acronyms_and_paraphrases_are_suggested_both_ways_but_not_merged(language, text, one, other, kinds):
    run = run_of(text, language=language)
    first, second = row_of(run, one), row_of(run, other)
    assert relatives(run, first).suggested == [(second, kinds[0])]
    assert relatives(run, second).suggested == [(first, kinds[1])]


@pytest.mark.parametrize(("acronym", "length"), [("HAWTs", 3), ("WT", 2), ("UK", 0), ("wt", 0), ("TW", 0)])
def test_an_acronym_needs_its_letters_in_order(acronym, length):
    assert long_form_length(acronym, ["large", "horizontal-axis", "wind", "turbines"]) == length


@pytest.mark.parametrize(("acronym", "words"), [("MG", "metalúrgicos de Betim"), ("NBA", "NBA Award")])
def test_letters_that_meet_by_chance_make_no_long_form(acronym, words):
    assert long_form_length(acronym, words.split()) == 0


def test_the_letters_of_a_link_inside_a_word_make_no_paraphrase():
    run = run_of("A função da fundação é clara.", language="pt")
    assert relatives(run, row_of(run, "função")).suggested == []


@pytest.mark.parametrize(
    ("language", "term", "called", "copula", "other"),
    [
        (
            "en",
            "nacelle",
            "This housing is called the nacelle.",
            "A nacelle is a housing for the machines.",
            "The roof of the nacelle is a good place.",
        ),
        (
            "es",
            "góndola",
            "Esta gran carcasa se denomina góndola.",
            "La góndola es una carcasa para las máquinas.",
            "El techo de la góndola es un buen sitio.",
        ),
        (
            "fr",
            "nacelle",
            "Ce grand abri est appelé nacelle.",
            "La nacelle est un abri pour les machines.",
            "Le toit de la nacelle est un bon endroit.",
        ),
        (
            "pt",
            "nacela",
            "Esta grande caixa é chamada de nacela.",
            "A nacela é uma caixa para as máquinas.",
            "O teto da nacela é um bom lugar.",
        ),
        (
            "nl",
            "gondel",
            "Deze grote behuizing heet de gondel.",
            "De gondel is een behuizing voor de machines.",
            "Het dak van de gondel is een goede plek.",
        ),
        (
            "de",
            "Gondel",
            "Dieses große Gehäuse nennt man Gondel.",
            "Die Gondel ist ein Gehäuse für die Maschinen.",
            "Das Dach der Gondel ist ein guter Platz.",
        ),
    ],
)
def test_defining_sentences_are_offered_the_surest_first(language, term, called, copula, other):
    run = run_of(f"{other} {copula} {called}", language=language)
    assert [sentence.text for sentence in defining_sentences(run, row_of(run, term))] == [called, copula]


def test_a_glossary_line_defines_its_headword_but_a_longer_term_does_not():
    run = run_of("Yaw: the turning of the rotor into the wind.\n\nThis motor is called the yaw drive.")
    assert [sentence.text[:8] for sentence in defining_sentences(run, row_of(run, "yaw"))] == ["Yaw: the"]
