import subprocess
import sys

import openpyxl
import polars as pl
import pytest

from extraction.messages import InputError
from review.exchange.lists import read_list
from review.exchange.ranked import write_ranked

TABLE = pl.DataFrame(
    {
        "term": ["Ölkühler", "1,2-Diol", "Jahr"],
        "forms": [["Ölkühler", "Ölkühlers"], ["1,2-Diol"], ["Jahr"]],
        "predicted": [True, False, False],
        "known": [0, 1, 0],
        "score": pl.Series([0.9, 0.2, 0.1], dtype=pl.Float32),
        "count": [7, 2, 1],
        "mi2": [None, float("nan"), 1.5],
    }
)


def test_the_csv_is_plain_utf8_with_undefined_measures_empty(tmp_path):
    write_ranked(TABLE, tmp_path / "ranked.csv", "de")
    assert (tmp_path / "ranked.csv").read_bytes().decode().splitlines() == [
        "term,forms,predicted,known,score,count,mi2",
        "Ölkühler,Ölkühler|Ölkühlers,1,0,0.9,7,",
        '"1,2-Diol","1,2-Diol",0,1,0.2,2,',
        "Jahr,Jahr,0,0,0.1,1,1.5",
    ]


def test_the_workbook_has_numbers_as_numbers(tmp_path):
    write_ranked(TABLE, tmp_path / "ranked.XLSX", "de")
    rows = list(openpyxl.load_workbook(tmp_path / "ranked.XLSX").active.values)
    assert rows[1] == ("Ölkühler", "Ölkühler|Ölkühlers", 1, 0, 0.9, 7, None)


def test_tbx_holds_the_predicted_and_known_terms_in_their_language(tmp_path):
    write_ranked(TABLE, tmp_path / "ranked.tbx", "de")
    data = (tmp_path / "ranked.tbx").read_bytes()
    entries = read_list("ranked.tbx", data, "de").entries
    assert [(each.terms[0].text, each.by_model) for each in entries] == [("Ölkühler", True), ("1,2-Diol", False)]
    assert b'<langSet xml:lang="de">' in data and b'xml:lang="en"' not in data


def test_an_unknown_extension_writes_nothing(tmp_path):
    with pytest.raises(InputError, match=r"\.csv, \.xlsx or \.tbx"):
        write_ranked(TABLE, tmp_path / "ranked.json", "de")
    assert not list(tmp_path.iterdir())


def test_the_command_line_modules_need_no_django():
    code = "import sys, review.exchange.ranked, review.exchange.lists; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_no_term_in_the_csv_is_a_formula(tmp_path):
    write_ranked(pl.DataFrame({"term": ["-OH group", "=A1"], "mi2": [-1.5, 2]}), tmp_path / "ranked.csv", "en")
    assert (tmp_path / "ranked.csv").read_bytes() == b"term,mi2\n'-OH group,-1.5\n'=A1,2.0\n"
