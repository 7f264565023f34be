"""Faults that users report in similar tools, from the text file to the candidates."""

import textwrap

import pytest

from tests.candidates.support import candidate, run_of, terms


def test_a_capital_inside_a_word_is_kept():
    found = candidate(run_of("The pH sensor failed. We replaced the pH sensor."), "ph sensor")
    assert (found["term"], found["count"]) == ("pH sensor", 2)


def test_a_french_phrase_is_cited_in_an_attested_form_that_agrees():
    run = run_of("Les éoliennes flottantes dérivent. Une éolienne flottante coûte cher.", language="fr")
    found = candidate(run, "éoliennes flottantes")
    assert found["term"] == "éolienne flottante"
    assert found["forms"] == ["éolienne flottante", "éoliennes flottantes"]
    assert "éolien flottant" not in terms(run)


@pytest.mark.parametrize("keep", [[], ["or gate"], ["OR gate"]])
def test_a_function_word_in_capitals_is_another_word(keep):
    found = candidate(run_of("The AND gate and the OR gate switch. Open the valve or gate.", keep=keep), "or gate")
    assert (found["term"], found["count"]) == ("OR gate", 1)


@pytest.mark.parametrize("keep", [[], ["Rotorblatt"]])
def test_a_known_german_noun_is_found_in_its_inflections_alone(keep):
    run = run_of("Die Rotorblätter vereisen. Die Spitze des Rotorblatts bricht.", language="de", keep=keep)
    (row,) = run.match(["Rotorblatt"])
    assert row >= 0
    assert sorted(run.table["forms"][int(row)]) == ["Rotorblatts", "Rotorblätter"]
    assert run.table["count"][int(row)] == 2


def test_words_broken_at_a_line_end_are_mended():
    run = run_of("A variable-speed drive has a trans-\nformer. Each variable-\nspeed drive hums.")
    assert candidate(run, "transformer")["count"] == 1
    assert candidate(run, "variable-speed drive")["count"] == 2


def test_words_with_digits_and_hyphens_stay_whole():
    assert {"NF-kappa B", "CD28", "interleukin-2"} <= set(terms(run_of("NF-kappa B binds CD28 and interleukin-2.")))


def test_a_term_broken_by_wrapping_is_found():
    text = (
        "When the wind is very strong the controller has to increase the pitch angle so that the rotor does not turn "
        "too fast, and when the wind drops again it brings the blades back to where they give the most power."
    )
    wrapped = textwrap.fill(text, 70)
    assert "pitch\nangle" in wrapped
    assert candidate(run_of(wrapped), "pitch angle")["count"] == 1


def test_no_term_spans_a_heading_and_the_next_line():
    run = run_of("Rotor design\nBlade length matters most.\n\n- yaw drive\n- pitch bearing\n- main shaft\n")
    assert (run.rows_of_forms(["design blade", "drive pitch", "bearing main"]) == -1).all()
    assert (run.rows_of_forms(["rotor design", "blade length", "pitch bearing"]) >= 0).all()


def test_one_sentence_repeated_past_a_million_characters_has_the_right_count():
    assert candidate(run_of("The rotor blade bends in a storm. " * 33_000), "rotor blade")["count"] == 33_000


@pytest.mark.parametrize("text", ["the", "Of the."])
def test_a_text_without_candidates_gives_an_empty_run(text, tmp_path):
    run = run_of(text, keep=["rotor"])
    run.save(tmp_path)
    run = type(run).load(tmp_path)
    assert len(run) == 0
    assert run.match(["rotors"]).tolist() == [-1]
