"""Files that other programs wrote."""

import csv
import re

import pytest
from click.testing import CliRunner
from wordfreq import zipf_frequency

from extraction.reading.files import Skipped, find_files
from extraction.reading.reader import read_files
from termsite.commands.extract import command
from tests.reading.samples import clutter

PAPER = "pdf/2020.acl-main.207.pdf"
TEXTS = {
    "LICENSE.OmegaT-GPL-3.0.txt": "copyleft license for software and other kinds of works.",
    "docx/file-OpenXMLFilter-tables.docx": "First Author*, Second Author**",
    "docx/file-OpenXMLFilter.docx": "This is first line.\nThis is second line.",
    PAPER: "scientific documents",
    "pdf/file-PdfFilter.pdf": "This is some text.\nThis is also some text.",
    "srt/file-SrtFilter-mixedEol.srt": "First title\nSecond title\nThird title and again",
    "srt/file-SrtFilter.srt": "First title\nSecond title\nThird title and again",
    "tmx/ImportTest1C.tmx": "Second entry in US English\nThird entry in US English",
    "tmx/ImportTest2A.tmx": "The big black cat sleeps.",
    "tmx/en-US_en-GB_fr_sr.tmx": "XXx",
    "tmx/resegmenting11.tmx": "This is test. Just a test.",
    "tmx/test-SMP.tmx": "𝐀𝐁𝐂",
    "tmx/test-level2.tmx": "First part end.",
    "tmx/test-match-stat-en-ca.tmx": "%{target_username} is now an administrator.",
    "xliff/en-xx.xlf": "Are you satisfied?",
    "xliff/ex.9.5.xlf": "There are many different kinds of birds that thrive\nHigh Altitude Birds",
    "xliff/file-XLIFFFilter-tags.xlf": "About Gandalf",
    "xliff/file-XLIFFFilter.xlf": "test21\nThis is test\ntest2",
}


@pytest.fixture
def samples(shared_data):
    return shared_data / "formats"


def test_every_sample_is_read_or_refused_with_its_true_reason(samples):
    results = {result.name: result for result in read_files(find_files(samples), "en")}
    for name, text in TEXTS.items():
        assert text in results.pop(name).text, name
    assert "encrypted" in str(results.pop("pdf/file-PdfFilter-password.pdf").reason)
    for name, result in results.items():
        assert isinstance(result, Skipped), name
        assert ("unsupported" if name.endswith((".dtd", ".rng", ".sch")) else "term list") in str(result.reason), name


def test_a_two_column_paper_keeps_its_pages_and_loses_their_numbers(samples):
    [paper] = read_files(find_files(samples / PAPER), "en")
    assert (len(paper.page_starts), paper.year) == (13, 2020)
    assert not any(str(number) in paper.text for number in range(2271, 2282))
    assert "ﬁ" not in paper.text
    assert "outperform the state-\nof-the-art" in paper.text
    assert clutter(paper)[0] == "References"
    assert "NeurIPS" in clutter(paper)[-1]


def test_the_papers_first_rows_hold_its_terms_and_no_broken_word(samples, tmp_path):
    [paper] = read_files(find_files(samples / PAPER), "en")
    output = tmp_path / "ranked.csv"
    arguments = [str(samples / PAPER), "--language", "en", "--output", str(output)]
    assert CliRunner().invoke(command, arguments, catch_exceptions=False).exit_code == 0
    with output.open(encoding="utf-8", newline="") as file:
        rows = [row["forms"].lower().split("|") for row in csv.DictReader(file)]
    assert {"document-level", "representations"} <= {form for forms in rows for form in forms}

    assert not [form for forms in rows[:300] for form in forms if re.search(r"\b\d+[a-z]{2}|[a-z]{5}\d+\b", form)]
    # A broken word is one that the paper has only at a line's end, and that isn't a word of the language either.
    unbroken = set(re.findall(r"\w+", re.sub(r"\w+-\n\w+", " ", paper.text.lower())))
    for word in {word for forms in rows[:300] for form in forms for word in re.findall(r"\w+", form)} - unbroken:
        assert word in paper.text.lower().replace("-\n", "") and zipf_frequency(word, "en") > 1.5, word
