import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.messages import InputError
from review.exchange.headings import read_heading
from review.exchange.language_tags import parse_language
from review.exchange.layout import Column, Layout
from review.exchange.lists import check_languages, read_list, read_terms
from tests.exchange.samples import workbook

PAIRS = [("rotor blade", "pala"), ("gearbox, planetary", "multiplicadora"), ("nacelle", "góndola")]
TERMS = [english for english, _ in PAIRS]


def read(text, name="list.csv", language="en", layout=None):
    return read_list(name, text.encode() if isinstance(text, str) else text, language, layout)


def pairs(found):
    return [tuple(term.text for term in entry.terms) for entry in found.entries]


def table(header, separator=",", rows=PAIRS, between="\n"):
    quoted = [separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in rows]
    return between.join([header, *quoted]) + "\n"


@pytest.mark.parametrize(
    "saved",
    [
        table("English,Spanish"),
        table("EN;ES", ";"),
        table("en\tes", "\t", between="\r\n"),
        table("Term (EN),Término (ES)", between="\r"),
        table("term_en,term_es", between="\n,\n\n"),
        table("INGLÉS;ESPAÑOL", ";").encode("cp1252"),
        table("English\tSpanish", "\t").encode("utf-16"),
        table("sep=;\nEnglish;Spanish", ";").encode("utf-8-sig"),
        table("Wind glossary, 2024\n\nEnglish;Spanish", ";"),
        table("Wind glossary,\nClient: ACME,\nEnglish,Spanish"),
        table("Client,ACME\n,\nEnglish,Spanish"),
        table("English|Spanish", "|"),
        table("| English | Spanish |", " | ", rows=[(f"| {english}", f"{spanish} |") for english, spanish in PAIRS]),
        table("English = Spanish", " = "),
        table("English,Spanish\nEnglish,Spanish"),
        table("English_United_States,Spanish_Spain"),
        table("English,,Spanish,\nTerm,Note,Term,Note", rows=[(english, "", spanish) for english, spanish in PAIRS]),
        table("", rows=[(*pair, "EN", "ES") for pair in PAIRS]),
        table("Source language,Target language,Source,Target", rows=[("en", "es", *pair) for pair in PAIRS]),
        table("Item,Term,Spanish", rows=[(f"A-{number}", *pair) for number, pair in enumerate(PAIRS)]),
        table("Entry,English,Spanish", rows=[(str(number), *pair) for number, pair in enumerate(PAIRS)]),
        table("Spanish,English", rows=[pair[::-1] for pair in PAIRS]),
        table("No.,English,Spanish,", rows=[(str(number), *pair, "") for number, pair in enumerate(PAIRS)]),
        table("English,Spanish", rows=[PAIRS[0], ("English", "Spanish"), *PAIRS[1:]]),
        table(" English , Spanish ", rows=[(f"{english} ", f"\u00a0{spanish}") for english, spanish in PAIRS]),
        workbook(Cover=[["Read me"]], Terms=[["Glossary"], [], [None, "EN", "ES"], *([None, *pair] for pair in PAIRS)]),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(saved):
    found = read(saved)
    assert (pairs(found), found.texts_in("en"), found.texts_in("es")[0]) == (PAIRS, TERMS, "pala")


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(TERMS),
        "Glossary\nTerm\n" + "\n\n".join(TERMS),
        "Wind energy terms\n\n" + "\n".join([*TERMS, "nacelle"]),
        "Wind energy glossary\n\nEnglish\n" + "\n".join(TERMS),
        '# mine\nrotor blade\n"gearbox, planetary"\nnacelle\n',
        "rotor blade;\ngearbox, planetary;\nnacelle;\n",
        "Known terms\n" + "\n".join(TERMS),
        "".join(f"• {term}\n" for term in TERMS),
        "".join(f"{number}. {term}\n" for number, term in enumerate(TERMS, 1)),
        "".join(f"{term}: one part, among others, of a wind turbine\n" for term in TERMS),
        "; ".join([*TERMS, "nacelle"]),
    ],
)
def test_a_list_of_one_column_keeps_its_commas(saved):
    assert read(saved).texts_in("en") == TERMS


@pytest.mark.parametrize(
    "terms",
    [
        ["IT", "ES", "hub"],
        ["word", "term", "English"],
        ["entry", "1,2-diol", "ISO 9001"],
        ["Error term", "-OH group", "1. FC", "t(9;22)", "stress - strain curve"],
    ],
)
def test_terms_that_resemble_headings_are_terms(terms):
    assert read("\n".join(terms)).texts_in("en") == terms


def test_without_a_header_the_languages_are_told_from_the_words():
    rows = [("viento", "wind"), ("torre alta", "high tower"), ("velocidad", "speed"), ("cuchillo", "knife")]
    assert read(table("", rows=rows)).layout.columns == (Column("term", "es"), Column("term", "en"))


def test_a_title_above_a_table_without_a_header_is_reported_not_entered():
    found = read(unicodedata.normalize("NFD", table("Glossary", "\t")))
    assert found.texts_in("en") == TERMS and "“Glossary”" in str(found.remarks[0])


def test_a_mark_for_a_missing_translation_is_no_term():
    assert pairs(read("en,es\nhub,-\ntower,#N/A\nmast,?\n")) == [("hub",), ("tower",), ("mast",)]


def test_a_language_that_cannot_be_told_is_asked_for():
    with pytest.raises(InputError, match="language of column 2"):
        check_languages(read("hub\txyz\n"))
    corrected = Layout(columns=(Column("term", "en"), Column("term", "hu")))
    assert read("hub\tagy\n", layout=corrected).texts_in("hu") == ["agy"]


def test_every_other_column_finds_its_place():
    [hub] = read(
        "Term,Synonyms,Abbreviation,Do not use,POS,Definition,Source,Example,Domain,German,Part no,Comment\n"
        "hub,rotor hub|boss,RH,nave,n.,The centre.,Ode,It turns.,Wind,Nabe,4-1,Check\n"
    ).entries
    assert [(term.text, term.usage) for term in hub.terms] == [
        ("Nabe", "preferred"),
        ("hub", "preferred"),
        *[(text, "admitted") for text in ("rotor hub", "boss", "RH")],
        ("nave", "deprecated"),
    ]
    assert (hub.terms[1].part_of_speech, hub.terms[1].context, hub.terms[4].kind) == ("noun", "It turns.", "acronym")
    assert (hub.definition_in("en").source, hub.subject_field, hub.note) == ("Ode", "Wind", "Part no: 4-1\nCheck")


def test_a_table_with_a_term_a_row_is_grouped_by_its_ids():
    found = read("ID,Language,Term,Status\n1,en,hub,\n1,de,Nabe,\n1,en,nave,forbidden\n2,en,tower,\n3,??,x,\n")
    assert pairs(found) == [("Nabe", "hub", "nave"), ("tower",)]
    assert found.entries[0].terms[2].usage == "deprecated"
    assert [str(each) for each in found.skipped] == ["Row 6 names no known language."]


def test_a_tables_terms_may_start_with_numbers_or_look_like_another_header():
    assert read("de,en\n1. Gang,EN;1\n2. Gang,second gear\n").texts_in("de") == ["1. Gang", "2. Gang"]


def test_semicolons_part_synonyms_in_a_cell():
    assert pairs(read("en,es\nwind turbine,aerogenerador; turbina eólica\n")) == [
        ("wind turbine", "aerogenerador", "turbina eólica")
    ]


@pytest.mark.parametrize("saved", ["Status,es,Status\nhub,,cubo,obsolete", "Forbidden,es,Forbidden\nhub,no,cubo,TRUE"])
def test_a_status_column_for_each_language_speaks_of_that_language(saved):
    [hub] = read(f"en,{saved}").entries
    assert [(term.text, term.usage) for term in hub.terms] == [("hub", "preferred"), ("cubo", "deprecated")]


def test_a_heading_among_language_codes_is_one():
    assert read("No,EN,NO,ID\n1,hub,nav,poros\n").entries[0].languages == ["en", "id", "no"]


def test_a_book_index_loses_its_page_numbers():
    index = "B\nblade, rotor, 12, 40–42\n  icing of, 7\nBetz limit, 3\nCD28, 5f\nwindmill, see turbine\n"
    assert read(index, "index.txt").texts_in("en") == ["rotor blade", "Betz limit", "CD28", "windmill"]


def test_rows_that_give_no_entry_are_named():
    found = read(f"Term,Status,Note\nhub,,\n,,stray\nyear,rejected,\n{'x' * 301},,\n")
    assert pairs(found) == [("hub",)]
    assert [str(each)[:16] for each in found.skipped] == ["Row 3 has no ter", "Row 4 is marked ", "“" + "x" * 15]


def test_tbx_entries_count_as_tig_or_ntig_and_with_a_source_term_only():
    found = read(
        """<martif type="TBX" xml:lang="en"><text><body>
        <termEntry id="1"><langSet xml:lang="EN_gb"><tig><term>hub</term></tig></langSet></termEntry>
        <termEntry><langSet xml:lang="en"><ntig><termGrp><term>CO<hi>2</hi></term>
          <termNote type="partOfSpeech">properNoun</termNote></termGrp></ntig></langSet></termEntry>
        <termEntry><langSet xml:lang="en"><tig><term> </term></tig></langSet></termEntry>
        </body></text></martif>"""
    )
    [hub], [gas] = (entry.terms for entry in found.entries)
    assert (hub.language, gas.text, gas.note) == ("en-GB", "CO2", "partOfSpeech: properNoun")
    assert [str(each) for each in found.skipped] == ["The entry at line 5 has no term."]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\n \n", "no terms"),
        (b"English,Spanish\n", "no terms"),
        (bytes(range(256)) * 9, "binary"),
        (b"%PDF-1.7", "a document"),
        (workbook(Terms=[["hub"]])[:900], "damaged"),
        (b"<?xml version='1.0'?><tmx/>", "not TBX"),
        (b"<!DOCTYPE martif [<!ENTITY a 'b'>]><martif>&a;</martif>", "entities"),
        (b'English,Spanish\nhub,buje\n"tower,torre\nwind,viento\n', "Row 3 has a quotation mark"),
        (b"German,Spanish\nNabe,buje\n", "only in: de, es"),
        (b"hub\n" * 200_001, "200000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_list_is_refused_with_its_reason(tmp_path, data, reason):
    (tmp_path / "list.csv").write_bytes(data)
    with pytest.raises(InputError, match=reason):
        read_terms(tmp_path / "list.csv", "en")


WORDS = ["Term", "es", "EN", "ID", "no", "language", "source", "forbidden", "hub", "1. ", " - "]


@given(st.lists(st.sampled_from([*WORDS, *'#,;\t"\n\r| '])).map("".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        assert all(term.text for entry in read(text).entries for term in entry.terms)


@pytest.mark.parametrize(
    ("text", "tag"),
    [("EN_us", "en-US"), ("ger", "de"), ("Inglés", "en"), ("English (UK)", "en-GB"), ("Nederlands", "nl"), ("x y", "")],
)
def test_languages_are_known_by_code_or_name(text, tag):
    assert parse_language(text) == tag


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("Definición (ES)", ("definition", "es")),
        ("pt-BR term", ("term", "pt-BR")),
        ("No.", ("ignored", "")),
        ("Price", None),
    ],
)
def test_a_heading_gives_a_role_and_a_language(heading, column):
    assert read_heading(heading) == column


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tbx2/sampleTBXfile.tbx", (1, 2)),
        *[(f"tbx3/{name}.tbx", (45, 113)) for name in ("basic_good", "basic_bad", "min_good", "core_structure_good")],
        ("tbx3/Example_Astronomy_DCA_VALID.tbx", (45, 113)),
        ("tbx3/core_structure_bad.tbx", (45, 114)),
        ("glossary/test.csv", (7, 14)),
        ("glossary/test.tab", (4, 8)),
        ("glossary/testUTF16LE.txt", (2, 4)),
        ("glossary/test-magiccomment-bom.tab", "no terms"),
        ("tbx3/poorly_formed_xml.tbx", "not well formed"),
        ("tbx3/TBXcoreStructV03.rng", "not TBX"),
        ("tbx2/TBXcoreStructV02.dtd", "not well formed"),
    ],
)
def test_public_samples_are_read_whole_or_refused(shared_data, name, expected):
    path = shared_data / "formats" / name
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            read_terms(path, "en")
    else:
        entries = read(path.read_bytes(), path.name).entries
        assert (len(entries), sum(len(entry.terms) for entry in entries)) == expected
