import gzip
import io

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from extraction.measures.comparison import rfr_by_subcorpus
from extraction.measures.frequency_lists import read_frequency_list
from extraction.measures.reference import CorpusReference
from extraction.measures.reference_files import load_reference, make_reference, read_reference, save_reference
from extraction.messages import InputError
from extraction.reading.files import SourceFile
from tests.candidates.support import candidate, row_of, tagged_run

COUNTS = {"the": 6_187_267, "of": 2_941_444, "café": 12_050, "rotor": 999, "hub": 420, "yaw": 31, "of course": 7}
LAYOUTS = {
    "word and count": ("", "{word}\t{count}"),
    "count first, as uniq -c": ("", "  {count} {joined}"),
    "BNC, all.num": ("", "{count} {joined} nn1 {files}"),
    "BNC, lemma.num": ("", "{rank} {count} {joined} n"),
    "Leech, Rayson and Wilson": ("\tWord\tPoS\tFreq\n\n", "\t{word}\tNoC\t{count}"),
    "the same, by lemma": ("", "\tx{rank}\tNoC\t%\t{count}\t99\t0.97\n\t@\t@\t{word}\t{count}\t99\t0.97"),
    "AntConc": ("#Word Types: 7\n#Search Hits: 0\n", "{rank}\t{count}\t{word}\t"),
    "Sketch Engine": (
        '"corpus","bnc"\n"subcorpus","-"\n"Item","Frequency","Relative frequency"\n',
        '"{word}",{count},{relative}',
    ),
    "AntConc 4": ("Type\tPOS\tHeadword\tRank\tFreq\tRange\n", "{word}\t\t\t{rank}\t{count}\t{files}"),
    "SUBTLEX": ("Word\tFREQcount\tCDcount\tSUBTLWF\n", "{word}\t{count}\t{files}\t{relative}"),
    "Lexique": ("1_ortho\t4_cgram\t7_freqlemfilms2\t9_freqfilms2\n", "{word}\tNOM\t9{count}\t{count}"),
    "Leipzig": ("", "{number}\t{word}\t{count}"),
    "CREA": ("Orden\tFrec.absoluta\tFrec.normalizada\n", "  {rank}.\t{word}\t{count:,} \t {relative}"),
    "Excel in German": ("Wort;Häufigkeit;%\n", "{word};{dotted};0,5\n;;"),
    "Excel in English": ("N,Word,Freq.,Texts\n", '{rank},{upper},"{count:,}",{files}'),
}


def list_text(layout):
    header, line = LAYOUTS[layout]
    lines = [
        line.format(
            word=word,
            count=count,
            rank=rank,
            number=100 + rank,
            files=9 - rank,
            relative=count / 1e8 + 5,
            joined=word.replace(" ", "_"),
            upper=word.upper(),
            dotted=f"{count:,}".replace(",", "."),
        )
        for rank, (word, count) in enumerate(COUNTS.items(), start=1)
    ]
    return header + "\n".join(lines) + "\n"


def reference_from(data, name="list.txt", beside=(), skip=lambda skipped: None):
    return make_reference([SourceFile(name, data), *beside], "en", skip)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_frequency_list_is_read_in_the_layouts_that_people_have(layout):
    reference = reference_from(list_text(layout).encode())
    assert dict(reference.entries.iter_rows()) == COUNTS
    assert reference.size == sum(COUNTS.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_frequency_list_is_read_as_windows_saves_it(encoding):
    data = list_text("Excel in German").replace("\n", "\r\n").encode(encoding)
    assert dict(reference_from(data, "list.csv").entries.iter_rows()) == COUNTS


def test_a_workbook_gives_its_longest_sheet():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        workbook.add_worksheet("Notes").write_row(0, 0, ["Counted in", 2020])
        sheet = workbook.add_worksheet("Words")
        for row, cells in enumerate([("word", "freq", "note"), *COUNTS.items()], start=2):
            sheet.write_row(row, 1, cells)
    assert dict(reference_from(file.getvalue(), "words.xlsx").entries.iter_rows()) == COUNTS


def test_old_mac_line_ends_and_a_row_of_totals_change_nothing():
    text = f"{list_text('word and count')}Total\t{sum(COUNTS.values())}\n".replace("\n", "\r")
    assert dict(reference_from(text.encode()).entries.iter_rows()) == COUNTS
    assert dict(reference_from(b"the 90\ntotal 8\n").entries.iter_rows()) == {"the": 90, "total": 8}


def test_a_line_without_a_count_is_reported_and_an_error_in_another_column_is_harmless():
    text, skipped = list_text("SUBTLEX").replace("\t420\t", "\tn/a\t").replace("\t999\t5\t", "\t999\t#N/A\t"), []
    words = dict(reference_from(text.encode(), skip=skipped.append).entries.iter_rows())
    assert words == {word: count for word, count in COUNTS.items() if word != "hub"}
    assert "left out: 1. The first is “hub n/a 4" in str(skipped[0].reason)


def test_a_list_may_come_with_its_readme_but_is_never_tagged_as_text():
    data, prose, skipped = list_text("Leipzig").encode(), b"These words were counted in the papers of one year.", []
    assert reference_from(data, beside=[SourceFile("a.zip/README.txt", prose)]).size == sum(COUNTS.values())
    assert reference_from(data, beside=[SourceFile("news.txt", prose)], skip=skipped.append).size == 10
    assert [(name, "on its own" in str(reason)) for name, reason in skipped] == [("list.txt", True)]


def test_the_bncs_packed_list_states_its_size_and_its_word_classes_add_up():
    text = "100106029 !!WHOLE_CORPUS !!ANY 4124\n900 rotor nn1 80\n99 rotor np0 3\n50 hub nn1 9\n7 yaw vvi 2\n"
    reference = reference_from(gzip.compress(text.encode()), "all.num.gz")
    assert (dict(reference.entries.iter_rows()), reference.size) == ({"rotor": 999, "hub": 50, "yaw": 7}, 100_106_029)


def test_shares_keep_their_proportions_and_the_rarest_counts_once():
    assert dict(reference_from(b"the;6,5\nrotor;0,5\nhub;0,25\n").entries.iter_rows()) == {
        "the": 26,
        "rotor": 2,
        "hub": 1,
    }


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("words.txt", b"the\nof\nrotor\n", "each line needs a word and how often"),
        ("ranks.csv", b"1,the\n2,of\n3,rotor\n", "ranks, but no frequencies"),
        ("tags.csv", b"noun,900\nverb,70\n" * 30, "each line needs a word"),
        ("logs.tsv", b"the\t-1.2\nof\t-1.5\n", "not logarithms"),
        ("list.xlsx", b"PK\x03\x04", "damaged"),
        ("list.gz", b"\x1f\x8b\x08 cut short", "damaged"),
        ("empty.txt", b"", "no readable document"),
    ],
)
def test_a_faulty_list_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        reference_from(data, name)


@given(st.text('ab10.,;"-e@ \t\n\r', min_size=1, max_size=40))
def test_any_text_gives_positive_counts_or_a_clear_error(text):
    try:
        reference = read_frequency_list(SourceFile("list.txt", text.encode()))
    except InputError as error:
        assert "list" in str(error) or "binary" in str(error)
    else:
        assert 1 <= reference.entries["count"].min() <= reference.size


def test_one_file_of_running_text_is_a_corpus():
    assert isinstance(reference_from(b"In 1990, 20 people came.\nThey stayed for 3 days, and left.\n"), CorpusReference)


def test_a_reference_corpus_gives_true_phrase_counts_for_each_folder(tmp_path):
    texts = {
        "general/news/a.txt": "The wind farm opened. Two Wind Farms closed.",
        "general/news/late/b.txt": "A wind-farm hums.",
        "general/fiction/c.txt": "She felt the wind. Farm life was hard.",
    }
    for name, text in texts.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    save_reference(read_reference(tmp_path, "en"), tmp_path / "stored")
    reference = load_reference(tmp_path / "stored")
    run = tagged_run("wind/NN farm/NN\nwind/NN farms/NNS", reference=reference)
    ratios = rfr_by_subcorpus(run, reference, np.array([row_of(run, "wind farm")]))
    assert [(name, words) for name, words, _ in ratios] == [("", 19), ("fiction", 8), ("news", 11)]
    assert [rfr[0] for _, _, rfr in ratios] == pytest.approx([0.5 / (3 / 19), 0.5 / (0.5 / 8), 0.5 / (3 / 11)])
    assert candidate(run, "wind farm")["rfr"] == pytest.approx(ratios[0].rfr[0])
