import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.reading.characters import normalise
from extraction.reading.composition import compose
from extraction.reading.wrapping import unwrap
from tests.reading.samples import clutter, lines, read

PARAGRAPHS = [
    "The pitch angle of each rotor blade is set by a hydraulic cylinder in the hub. When the wind speed rises above "
    "the rated value, the controller turns the blades out of the wind, as the Danish Energy Agency recommends.",
    "A yaw drive keeps the nacelle facing the wind. It has an electric motor, a planetary gearbox and a pinion that "
    "engages the ring gear on the tower top.",
]
GERMAN = "Die Ölkühler der Rotorblätter sind „heiß“ – größer als üblich."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"])
def test_text_reads_the_same_in_any_usual_encoding(encoding):
    assert read("a.txt", GERMAN.encode(encoding)).text == GERMAN


def test_another_script_is_read_in_its_windows_encoding():
    assert read("a.txt", "Лопасть ротора вращается.".encode("cp1251")).text == "Лопасть ротора вращается."


def test_an_accent_late_in_a_long_file_decides_its_encoding():
    assert read("a.txt", ("The gear turns.\n" * 20_000 + "Une éolienne.").encode("cp1252")).text.endswith("éolienne.")


def test_look_alike_characters_get_one_spelling():
    text = unicodedata.normalize("NFD", "é") + "olienne\u00a0\ufb02ot\u00adtante\u200b \x1b[32mnon\u2011stop\x1b"
    assert read("a.txt", text).text == "éolienne flottante non-stop"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("width", [40, 55, 70, 100])
def test_wrapped_lines_are_joined(width, line_end):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in ["Pitch control", *PARAGRAPHS])
    assert lines(read("a.txt", text.replace("\n", line_end))) == ["Pitch control", *PARAGRAPHS]


@pytest.mark.parametrize(
    "heading",
    [
        "Pitch control",
        "Pitch control and the protection of the drive train against overload",
        "3.1 Pitch control and the protection of the drive train in a storm",
    ],
)
def test_a_heading_is_not_joined_to_the_wrapped_text_under_it(heading):
    assert lines(read("a.txt", f"{heading}\n{textwrap.fill(PARAGRAPHS[0], 70)}")) == [heading, PARAGRAPHS[0]]


@pytest.mark.parametrize(
    "items",
    [
        ["pitch angle", "yaw drive", "blade tip", "These parts wear."],
        ["inspect the leading edge of each rotor blade", "replace the oil filter of the main gearbox", "test the horn"],
        ["Spare parts for the hydraulic pitch system", "Cylinder seals for the blade root", *PARAGRAPHS],
    ],
)
def test_text_with_an_item_a_line_keeps_its_lines(items):
    assert lines(read("a.txt", "\n".join(items))) == items


def test_list_items_stay_apart_and_lose_their_bullets():
    text = textwrap.fill(PARAGRAPHS[1], 50) + (
        "\n- check the oil level in the planetary gearbox\n  housing\n- grease the teeth of the ring gear and pinion"
        "\nb) test the brake"
    )
    assert lines(read("a.txt", text))[1:] == [
        "check the oil level in the planetary gearbox housing",
        "grease the teeth of the ring gear and pinion",
        "b) test the brake",
    ]


def test_a_hyphen_at_a_line_end_is_left_for_the_corpus_to_settle():
    text = "A variable-speed drive has a trans-\nformer. Each variable-\nspeed drive hums."
    assert read("a.txt", text.replace("\n", " \r\n  ")).text == text


def test_the_cells_of_a_table_stay_apart():
    assert lines(read("a.txt", "Parts.\n1.\tyaw drive\tring gear     pinion")) == [
        "Parts.",
        "1. yaw drive",
        "ring gear",
        "pinion",
    ]


def test_a_million_characters_on_one_line_are_kept():
    assert read("a.txt", "The pitch angle rises. " * 50_000).text.count("pitch angle") == 50_000


@given(st.text(st.sampled_from("ab A1.,-•#\n\r\t\f\xad\x00é)"), max_size=200))
def test_no_letter_is_lost_and_no_line_is_empty(text):
    document = compose("", unwrap(normalise(text)))
    assert list(filter(str.isalnum, document.text)) == list(filter(str.isalnum, text))
    assert not document.text or all(line.strip() for line in lines(document))


@pytest.mark.parametrize(
    ("contents", "bibliography"),
    [
        ("Table of Contents", "References"),
        ("ÍNDICE", "7. Referencias bibliográficas"),
        ("Table des matières", "Bibliographie"),
        ("Inhaltsverzeichnis", "Literaturverzeichnis"),
        ("Inhoudsopgave", "Literatuurlijst"),
        ("Sumário", "Referências"),
    ],
)
def test_contents_lists_and_bibliographies_are_clutter(contents, bibliography):
    front = [contents, "Pitch control 3", "Yaw control 7"]
    back = [bibliography, "Alder, T. (2001). Wind and wear. Leeds.", "Blade Society. 2015. Blade Care. Bonn."]
    body = ["Pitch control", *PARAGRAPHS]
    appendix = ["Appendix", "In 2019 the gearbox was replaced by a lighter one."]
    assert clutter(read("a.txt", "\n".join(front + body + back + appendix))) == front + back


def test_they_are_found_without_their_headings_too():
    entries = [f"{number}.1 Yaw control {number * 4}" for number in range(1, 5)] + ["Index . . . . . . 40"]
    references = [f"[{number}] T. Alder and B. Birch, Wind and Wear, 200{number}." for number in range(4)]
    assert clutter(read("a.txt", "\n".join(entries + PARAGRAPHS + references))) == entries + references


def test_a_contents_list_without_numbers_ends_where_its_first_entry_comes_back():
    front = ["Contents", "Pitch control", "Yaw control", "Brakes"]
    assert clutter(read("a.txt", "\n".join([*front, "Pitch control", *PARAGRAPHS]))) == front


@pytest.mark.parametrize("heading", ["Contents", "References", "Literature"])
def test_prose_under_such_a_heading_is_not_clutter(heading):
    body = ["In 2004 a study of the gearbox found that most of the wear comes from the bearings.", *PARAGRAPHS]
    assert read("a.txt", "\n".join([heading, *body])).clutter == []


def test_a_table_with_a_column_of_contents_is_not_clutter():
    table = ["Contents", "Meaning", "Empty", "No password", "Asterisk", "Account locked", "Days since 1970"]
    assert read("a.txt", "\n".join([*table, "Field", "Meaning", "Name"])).clutter == []


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Łożysko wirnika turbiny wiatrowej jest duże.", "cp1250"),
        ("Rüzgâr türbininin dişli kutusu yağ ile soğutulur. Kanatların açısı değişir.", "cp1254"),
        ("Der Ölkühler gehört zur größten Baugruppe.", "cp850"),
    ],
)
def test_other_latin_code_pages_are_told_from_the_western_one(text, encoding):
    assert read("a.txt", text.encode(encoding)).text == text
