import csv
import io
import subprocess
import sys

import openpyxl
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from rdflib.namespace import SKOS

from extraction.messages import InputError
from review.exchange.entry import Definition, Designation, Entry, clean_line, join_notes
from review.exchange.formats.table import FORMATS
from review.exchange.lists import read_list
from review.exchange.tables import csv_bytes, unguard, xlsx_bytes
from tests.exchange.samples import entry, full_entry, read_back, written

lines = st.text(st.sampled_from("ab =-'\"|\\<&,;#\tÖ\n\x0b𝛼")).map(clean_line).filter(lambda text: text.strip("- "))


@pytest.mark.parametrize("key", ["tbx2", "tbx3"])
class TestTbx:
    def test_a_round_trip_loses_nothing(self, key):
        entries = [full_entry(), entry("c2", en="hub"), entry("c3", en="hub")]
        entries[1].by_model, entries[2].status = True, "unaccepted"
        assert read_back(key, entries) == entries

    @given(term=lines, definition=lines, note=lines)
    def test_any_text_survives(self, key, term, definition, note):
        original = Entry([Designation("en", term, note=note)], [Definition("en", definition, note)], identifier="c1")
        original.note = join_notes(note, definition)
        assert read_back(key, [original.settle()]) == [original]

    def test_the_official_schema_accepts_it(self, key, shared_data, tmp_path):
        astronomy = read_list("a.tbx", (shared_data / "formats/tbx3/basic_good.tbx").read_bytes(), "en").entries
        (tmp_path / "out.tbx").write_bytes(written(key, [full_entry(), *astronomy])[0])
        validator = [sys.executable, shared_data.parent / "tools/validate-tbx", tmp_path / "out.tbx"]
        result = subprocess.run(validator, capture_output=True, text=True)
        assert (result.stdout, result.stderr) == ("valid\n", "")

    def test_a_control_character_becomes_a_space(self, key):
        seal = entry(en="seal")
        seal.definitions = [Definition("en", "upper\x0bbearing & seal")]
        assert etree.fromstring(written(key, [seal])[0]).findtext(".//{*}descrip") == "upper bearing & seal"


@pytest.mark.parametrize("key", ["xlsx", "csv", "csv-semicolon"])
def test_a_spreadsheet_brings_back_all_but_what_it_says_it_left_out(key):
    expected = full_entry()
    for term in expected.terms:
        term.note, term.gender, term.kind = "", "", "acronym" if term.kind == "acronym" else ""
    expected.terms[2].part_of_speech = ""
    assert read_back(key, [full_entry()]) == [expected]
    assert written(key, [full_entry()])[1][0].endswith(": 4.")


@given(texts=st.lists(lines, min_size=1, max_size=3, unique=True), language=st.sampled_from(["de", "zh-Hans", "aaa"]))
def test_any_terms_survive_a_csv_file(texts, language):
    terms = [Designation("en", texts[0]), *(Designation(language, text) for text in texts)]
    original = Entry(terms, identifier="c1").settle()
    assert read_back("csv", [original]) == [original]


@pytest.mark.parametrize("key", ["tbx2", "tbx3", "xlsx", "csv"])
def test_terms_that_look_like_formulas_or_markup_come_back_unchanged(key):
    entries = [entry(f"c{number}", en=text) for number, text in enumerate(["=SUM(A1)", "-OH group", "<b>", "'=x"])]
    assert read_back(key, entries) == entries


def test_no_spreadsheet_cell_is_a_formula():
    rows = [["=SUM(A1)", -1.5], ["-OH group", float("nan")], ["@x", None]]
    cells = list(openpyxl.load_workbook(io.BytesIO(xlsx_bytes(["=a", "b"], rows))).active["A"])
    assert [(cell.value, cell.data_type) for cell in cells] == [
        (text, "s") for text in ["=a", "=SUM(A1)", "-OH group", "@x"]
    ]
    assert csv_bytes(["=a", "b"], rows).decode("utf-8-sig") == "'=a,b\r\n'=SUM(A1),-1.5\r\n'-OH group,\r\n'@x,\r\n"


@given(st.text("'=+-@ a", min_size=1))
def test_the_formula_guard_is_reversible(text):
    [[cell]] = csv.reader([csv_bytes([text], []).decode("utf-8-sig")])
    assert unguard(cell) == text and not cell.lstrip().startswith(("=", "+", "-", "@"))


def test_a_text_too_long_for_a_cell_is_refused_rather_than_cut():
    with pytest.raises(InputError, match="Row 2"):
        xlsx_bytes(["note"], [["x" * 40_000]])


def test_excel_gets_a_byte_order_mark_deepl_does_not_and_both_import():
    cooler = [entry(de="Ölkühler", en="oil cooler")]
    for_excel, for_deepl = (written(key, cooler, "de", "en")[0] for key in ("csv", "deepl"))
    assert for_excel.startswith("\ufeffGerman,English".encode()) and for_deepl == "Ölkühler\toil cooler\n".encode()
    assert [read_list("t", data, "de").texts_in("de") for data in (for_excel, for_deepl)] == [["Ölkühler"]] * 2


def test_an_entry_without_the_target_language_never_borrows_another():
    entries = [entry(en="hub", de="Nabe", es="buje"), entry("c2", en="tower", de="Turm")]
    assert written("omegat", entries)[0] == b"hub\tbuje\ntower\t\tNo equivalent\n"
    assert written("deepl", entries) == (
        b"hub\tbuje\n",
        ["Entries with no usable equivalent in the target language: 1."],
    )


def test_a_deprecated_term_is_looked_up_but_never_a_target():
    only_deprecated = Entry([Designation("en", "hub"), Designation("es", "cubo", "deprecated")]).settle()
    pairs = written("deepl", [full_entry(), only_deprecated])[0].decode().splitlines()
    assert pairs == [f"{source}\trodamiento de pala" for source in ("pitch bearing", "PB", "blade ring")]
    assert written("omegat", [only_deprecated])[0] == b"hub\t\tAvoid: cubo\n"


def test_deepl_gets_each_source_once_and_no_overlong_phrase():
    entries = [entry(en="bank", es="banco"), entry(en="bank", es="orilla"), entry(en="x", es="𝛼" * 257)]
    entries[1].status = "approved"
    assert written("deepl", entries) == (
        b"bank\torilla\n",
        ["Second translations of one source term: 1.", "Pairs longer than DeepL allows: 1."],
    )


def test_omegat_says_that_it_left_out_a_term_that_would_be_a_comment():
    data, left_out = written("omegat", [entry(en="#define|macro", es="macro")])
    assert data == b"macro\tmacro\n" and left_out[0].startswith("Terms that start with #")


def test_skos_has_one_preferred_label_a_language_and_disjoint_labels():
    original = full_entry()
    original.terms.append(Designation("de", 'Lager "X\\"', "preferred"))
    graph = rdflib.Graph().parse(data=written("skos", [original])[0], format="turtle")
    preferred, alternative, hidden = (
        {(str(label), label.language) for label in graph.objects(None, kind)}
        for kind in (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel)
    )
    assert preferred == {("pitch bearing", "en"), ("Blattlager", "de"), ("rodamiento de pala", "es-MX")}
    assert alternative == {("PB", "en"), ('Lager "X\\"', "de")}
    assert hidden == {("blade ring", "en"), ("corona", "es-MX")}


@pytest.mark.parametrize("key", FORMATS)
def test_a_writer_leaves_its_entries_as_they_were(key):
    entries = [full_entry()]
    assert written(key, entries)[0] and entries == [full_entry()]
