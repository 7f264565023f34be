import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.candidates.matching import match_patterns
from extraction.candidates.patterns import GENERIC_PATTERNS, compile_patterns
from extraction.candidates.preview import preview
from extraction.languages import load_language
from extraction.messages import InputError
from tests.candidates.support import run_of, tagged_run, terms

TAGS = {"j": "JJ", "n": "NN", "i": "IN"}
SENTENCES = ["jjnnijn", "nnnnnnnn", "ijinjnnij"]
PATTERNS = st.recursive(
    st.sampled_from("jni"),
    lambda inner: st.one_of(
        st.builds("{} {}".format, inner, inner),
        st.builds("({} | {})".format, inner, inner),
        st.builds("({}){}".format, inner, st.sampled_from("?*+")),
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def lettered_run():
    return tagged_run("\n".join(" ".join(f"{tag}x/{TAGS[tag]}" for tag in sentence) for sentence in SENTENCES))


@given(PATTERNS)
def test_patterns_match_what_regular_expressions_do(lettered_run, pattern):
    automaton = compile_patterns(re.sub("[jni]", lambda letter: TAGS[letter[0]], pattern), load_language("en"))
    spans = match_patterns(lettered_run.corpus, lettered_run.words, automaton, 6)
    text = " ".join(SENTENCES)
    assert {(start, length) for length, starts in spans.items() for start in starts.tolist()} == {
        (start - text.count(" ", 0, start), length)
        for length in range(1, 7)
        for start in range(len(text) - length + 1)
        if re.fullmatch(pattern.replace(" ", ""), text[start : start + length])
    }


@given(st.lists(st.sampled_from([*'()|?*+="#\n', "NN", "x", '"of"', "é", " "]), max_size=12))
def test_any_text_compiles_or_is_refused_in_plain_words(symbols):
    try:
        assert compile_patterns(" ".join(symbols), load_language("en")).final
    except InputError as error:
        assert re.match(r"Line \d+: |There is no pattern", str(error))


@pytest.mark.parametrize(
    ("patterns", "cause"),
    [
        ("JJ NN\nJJ NX", "Line 2: “NX” is neither a tag"),
        ("NN of NN", "a word goes in double quotes"),
        ("head = NX\n\nhead", "Line 1: “NX”"),
        ("(JJ NN", "not closed"),
        ("JJ NN)", "closes no bracket"),
        ('NN "of NN', "quotation mark"),
        ('NN "of the" NN', "one word"),
        ("JJ | | NN", "missing"),
        ("* NN", "“*” can't stand here"),
        ("JJ, NN", "“,” can't stand here"),
        ("NN = JJ", "is taken"),
        ("loop = loop NN", "“loop” is neither"),
        ("# Only a comment", "There is no pattern"),
        ("(" * 500 + "NN" + ")" * 500, "too many brackets"),
        ("a0 = NN\n" + "".join(f"a{n + 1} = a{n} a{n}\n" for n in range(25)), "too long"),
        ("NN\n" * 10_000, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(patterns, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        compile_patterns(patterns, load_language("en"))


def test_patterns_use_names_classes_words_and_endings():
    patterns = 'thing = NOUN  # any noun\r\nthing “OF” thing\r\nVERB"*ing" thing'
    run = tagged_run(
        "angles/NNS of/IN attack/NN in/IN air/NN\nrolling/VBG mill/NN\nrolled/VBN steel/NN", patterns=patterns
    )
    assert terms(run) == ["angles of attack", "rolling mill"]


def test_candidates_nest_and_stop_at_the_longest():
    assert sorted(terms(tagged_run("aa/NN bb/NN cc/NN", longest=2))) == ["aa", "aa bb", "bb", "bb cc", "cc"]
    assert tagged_run(" ".join(f"w{n}/NN" for n in range(8))).table["length"].max() == 6


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The angle of attack sets the lift coefficient.", ["angle of attack", "lift coefficient"]),
        ("es", "La velocidad del viento limita la potencia nominal.", ["velocidad del viento", "potencia nominal"]),
        ("fr", "L’angle d’attaque limite la puissance nominale.", ["angle d'attaque", "puissance nominale"]),
        ("pt", "A velocidade do vento limita a potência nominal.", ["velocidade do vento", "potência nominal"]),
        ("nl", "De windsnelheid bepaalt het nominale vermogen.", ["windsnelheid", "nominale vermogen"]),
        (
            "de",
            "Der Stand der Technik begrenzt die elektrische Leistung.",
            ["Stand der Technik", "elektrische Leistung"],
        ),
    ],
)
def test_each_language_finds_its_kinds_of_phrase(language, text, expected):
    assert set(expected) <= set(terms(run_of(text, language=language)))


def test_the_generic_patterns_take_adjectives_on_either_side():
    run = tagged_run("alta/ADJ tensión/NOUN nominal/ADJ", language="es", patterns=GENERIC_PATTERNS.read_text("utf-8"))
    assert {"alta tensión", "tensión nominal"} <= set(terms(run))


@pytest.mark.parametrize("repeats", [1, 27_000])
def test_a_preview_shows_what_each_line_matches_and_what_changes(repeats):
    run = tagged_run("long/JJ rotor/NN blade/NN\n" * repeats)
    shown = preview(run, "# Draft\nJJ NN\nJJ", current="NN NN\nJJ")
    assert [(line, text, matches.examples) for line, text, matches in shown.lines] == [
        (2, "JJ NN", ["long rotor"]),
        (3, "JJ", ["long"]),
    ]
    assert (shown.total.phrases, shown.gained.examples, shown.lost.examples) == (2, ["long rotor"], ["rotor blade"])
    assert (shown.sampled_share < 1) == (repeats > 1)


def test_patterns_that_overlap_in_thousands_of_ways_are_refused():
    letters = "abcdefghijklm"
    words = ["x" + "".join(chosen) for size in range(len(letters)) for chosen in combinations(letters, size)]
    with pytest.raises(InputError, match="overlap in too many ways"):
        tagged_run(
            "\n".join(f"{word}/NN blade/NN" for word in words),
            patterns="\n".join(f'"*{letter}*" NN' for letter in letters),
        )
