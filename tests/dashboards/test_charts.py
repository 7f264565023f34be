import numpy as np
import polars as pl

from extraction.evaluation.zipf import luhn_cutoffs
from review.charts.drawing import line, thinned


def test_users_text_stays_text_in_a_chart():
    assert line('<a href="x">R&D</a>', [0], [np.nan]) | {"line": None} == {
        "type": "scatter",
        "mode": "lines",
        "name": '&lt;a href="x"&gt;R&amp;D&lt;/a&gt;',
        "x": [0],
        "y": [None],
        "line": None,
    }


def test_a_thinned_curve_keeps_its_ends():
    assert thinned(pl.DataFrame({"step": range(1001)}), 3)["step"].to_list() == [0, 500, 1000]


def test_luhns_cutoffs_leave_out_the_commonest_words_and_the_rarest():
    assert luhn_cutoffs(np.array([25, 15, 14, 13, 12, 10, 5, 3, 2, 1])) == (3, 8)
    assert luhn_cutoffs(np.array([1])) == (1, 1)
