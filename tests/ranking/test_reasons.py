from extraction.learning.labels import Labels
from extraction.learning.preparation import prepare
from extraction.learning.reasons import reasons
from tests.candidates.support import row_of, run_of

TEXT = """The rotor blade bends. A rotor blade is long, and each rotor blade has a tip. The rotor hub holds them.
The rotor's weight is great. The rotor's weight grows. We met the rotor's maker. The nacelle is high. The nacelle turns.
The nacelle is heavy. A gasket leaks."""


def line(form, accepted=(), rejected=()):
    run = run_of(TEXT)
    judged = [row_of(run, each) for each in (*accepted, *rejected)]
    labels = Labels.of(judged, [True] * len(accepted) + [False] * len(rejected))
    return "; ".join(map(str, reasons(run, prepare(run), [row_of(run, form)], labels)[0]))


def test_a_typical_word_is_compared_with_general_language():
    assert line("nacelle").endswith(" times more frequent than in general language")


def test_a_phrase_is_explained_by_its_most_typical_word_and_never_by_a_clitic():
    assert line("rotor's weight").startswith("“rotor” is ")


def test_the_most_alike_decision_is_named_but_not_the_candidates_own():
    assert "you accepted “rotor blade”" in line("rotor hub", accepted=["rotor blade", "nacelle", "rotor hub"])
    assert "you rejected “rotor blade”" in line("blade", accepted=["nacelle"], rejected=["rotor blade"])
    assert "you" not in line("gasket", accepted=["rotor blade"])


def test_a_fragment_names_its_whole_and_a_rare_word_claims_no_ratio():
    assert "mostly part of “rotor blade”" in line("blade")
    assert line("gasket") == "occurs only once"
