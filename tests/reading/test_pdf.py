import textwrap

import pytest

from tests.reading.samples import column, lines, pages, pdf, read

FIRST = "The pitch angle of each rotor blade is set by a hydraulic cylinder that sits in the hub of the wind turbine."
SECOND = "A yaw drive keeps the nacelle facing the wind and has an electric motor with a small planetary gearbox."


def test_running_heads_and_page_numbers_go_and_a_sentence_crosses_the_page():
    rows = textwrap.wrap(FIRST, 40)
    bodies = [rows[:2], rows[2:], [], ["Yaw control"]]
    sheets = [
        [(72, 750, 10, f"Service manual, sheet {number}"), *column(body), (300, 40, 10, f"- {number} -")]
        for number, body in enumerate(bodies, start=1)
    ]
    document = read("a.pdf", pdf(sheets))
    assert lines(document) == [FIRST, "Yaw control"]
    assert pages(document) == [" ".join(body) for body in bodies]


@pytest.mark.parametrize("drawn_across", [False, True])
def test_columns_are_read_one_after_the_other(drawn_across):
    rows = textwrap.wrap(f"{FIRST} {SECOND}", 32)
    body = column(rows[:4]) + column(rows[4:], left=320)
    if drawn_across:
        body.sort(key=lambda line: -line[1])
    title = "Pitch and yaw control of a wind turbine"
    assert lines(read("a.pdf", pdf([[(72, 730, 16, title), *body]]))) == [title, f"{FIRST} {SECOND}"]


def test_a_word_broken_around_a_footnote_is_put_together():
    first = column(["The pitch angle of each rotor blade is", "set by a cylinder beside the trans-"], top=200)
    footnote = column(["1 See the drawing."], top=150, size=7)
    document = read("a.pdf", pdf([first + footnote, column(["former in the hub."])]))
    assert pages(document) == [
        "1 See the drawing.\nThe pitch angle of each rotor blade is set by a cylinder beside the trans-",
        "former in the hub.",
    ]
    assert "trans-\nformer" in document.text


def test_headings_items_and_cells_stay_apart():
    texts = ["Pitch control", *textwrap.wrap(FIRST, 60), "• yaw drive", "• blade tip", "", "ring gear"]
    document = read("a.pdf", pdf([[*column(texts), (300, 628, 10, "steel")]]))
    assert lines(document) == ["Pitch control", FIRST, "yaw drive", "blade tip", "ring gear", "steel"]


def test_a_turned_page_reads_like_an_upright_one():
    assert read("a.pdf", pdf([column(textwrap.wrap(FIRST, 40))], turned=True)).text == FIRST


def test_pages_that_are_all_alike_keep_their_text():
    assert lines(read("a.pdf", pdf([column(["Yaw drive"])] * 3))) == ["Yaw drive"] * 3


def test_a_loose_accent_joins_its_letter():
    assert read("a.pdf", pdf([column(["Une ´eolienne"])])).text == "Une éolienne"


def test_a_running_head_that_names_each_pages_section_goes():
    bodies = ["The hub is cast.", "The tower is welded.", "The blade is glued."]
    heads = ["1.1 Hub 7", "8 Chapter 2", "2.2 Blade 9"]
    sheets = [[(72, 760, 10, head), *column([body])] for head, body in zip(heads, bodies, strict=True)]
    assert lines(read("a.pdf", pdf(sheets))) == bodies


def test_a_line_of_the_body_that_ends_two_pages_stays():
    feet = ["Return values:"] * 2 + [f"The {part} is checked." for part in ("hub", "tip", "mast", "gear", "shaft")]
    sheets = [[*column(["The yaw drive turns."], top=400), (72, 100, 10, foot)] for foot in feet]
    assert read("a.pdf", pdf(sheets)).text.count("Return values:") == 2


def test_a_footnotes_number_is_parted_from_its_first_word():
    footnote = "BT 72 300 Td /F 6 Tf 3 Ts (12) Tj /F 9 Tf 0 Ts (See the drawing.) Tj 0 -30 Td (5MW turbine) Tj ET"
    assert lines(read("a.pdf", pdf([footnote]))) == ["12 See the drawing.", "5MW turbine"]
