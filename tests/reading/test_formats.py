import textwrap
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.messages import InputError
from extraction.reading import conllu, srt
from extraction.reading.files import SourceFile
from extraction.reading.formats import FORMATS, format_of
from extraction.reading.reader import read_files
from tests.reading.samples import clutter, column, docx, lines, odt, pages, pdf, pptx, read, shape, tmx, word_paragraph

TEXT = [
    "Pitch control",
    "The pitch angle of each rotor blade is set by a hydraulic cylinder in the hub & its “accumulator”.",
    "Each variable-speed drive of the éolienne has a transformer, which stands at the foot of the tower.",
]


def tagged_line(number, form, upos="X", misc="_"):
    return f"{number}\t{form}\t_\t{upos}\t_\t_\t_\t_\t_\t{misc}\n"


def test_the_same_text_gives_the_same_document_in_every_format():
    units = "".join(f"<trans-unit><source>{escape(line)}</source></trans-unit>" for line in TEXT)
    samples = {
        "txt": "\n\n".join(textwrap.fill(line, 60) for line in TEXT),
        "md": "# " + "\n\n".join(textwrap.fill(line, 60) for line in TEXT).replace("rotor", "*rotor*"),
        "pdf": pdf([column([row for line in TEXT for row in [*textwrap.wrap(line, 60), ""]])]),
        "docx": docx("".join(map(word_paragraph, TEXT))),
        "odt": odt("".join(f"<text:p>{escape(line)}</text:p>" for line in TEXT)),
        "pptx": pptx([shape(line) for line in TEXT]),
        "html": "".join(f"<p>{textwrap.fill(escape(line), 30, break_on_hyphens=False)}" for line in TEXT),
        "tmx": tmx({"en": escape(line)} for line in TEXT),
        "xlf": f'<xliff><file source-language="en">{units}</file></xliff>',
        "srt": "\n\n".join(f"1\n00:00:01,000 --> 00:00:02,000\n{textwrap.fill(line, 40)}" for line in TEXT),
        "conllu": "\n".join("".join(tagged_line(1, word) for word in line.split()) for line in TEXT),
    }
    files = [
        SourceFile(f"a.{end}", data if isinstance(data, bytes) else data.encode()) for end, data in samples.items()
    ]
    assert {format_of(file) for file in files} == set(FORMATS)
    assert {document.name: lines(document) for document in read_files(files, "en")} == {
        file.name: TEXT for file in files
    }


def test_word_documents_read_with_changes_accepted_and_nothing_missed():
    body = """
        <w:p><w:pPr><w:pStyle w:val="TOC1"/><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Brakes</w:t></w:r></w:p>
        <w:p><w:r><w:t>The ya</w:t></w:r><w:r><w:t xml:space="preserve">w </w:t></w:r>
          <w:del><w:r><w:delText>motor</w:delText></w:r></w:del><w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom>
          <w:r><mc:AlternateContent>
            <mc:Choice><w:txbxContent><w:p><w:r><w:t>In a box</w:t></w:r></w:p></w:txbxContent></mc:Choice>
            <mc:Fallback><w:txbxContent><w:p><w:r><w:t>In a box</w:t></w:r></w:p></w:txbxContent></mc:Fallback>
          </mc:AlternateContent></w:r>
          <w:ins><w:r><w:t>drive</w:t></w:r></w:ins><w:r><w:instrText>PAGEREF x</w:instrText></w:r>
          <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
          <w:r><w:t> is fail</w:t><w:noBreakHyphen/><w:t>safe.</w:t></w:r></w:p>"""
    table = f"<w:tbl><w:tr><w:tc>{word_paragraph('ring')}</w:tc><w:tc>{word_paragraph('gear')}</w:tc></w:tr></w:tbl>"
    document = read("a.docx", docx(body + table, footnotes=word_paragraph("A note."), header=word_paragraph("Draft")))
    assert lines(document) == ["Brakes", "The yaw drive is fail-safe.", "In a box", "ring", "gear", "A note.", "Draft"]
    assert clutter(document) == ["Brakes", "Draft"]
    assert (document.title, document.author, document.year) == ("Manual", "Service", 2019)


def test_an_open_document_footnote_does_not_split_its_sentence():
    body = """<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>
        <text:table-of-content><text:p>Brakes</text:p></text:table-of-content>
        <text:p>The yaw<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p>
        </text:note-body></text:note><text:s/>dr<text:span>ive</text:span> turns.</text:p>"""
    document = read("a.odt", odt(body))
    assert lines(document) == ["Brakes", "The yaw drive turns.", "A note."]
    assert (clutter(document), document.title, document.year) == (["Brakes"], "Manual", 2019)


def test_slides_are_pages_in_the_order_of_the_show():
    slides = [shape("First") + shape("Draft", "ftr"), "", shape("Last")]
    assert pages(read("a.pptx", pptx(slides, notes=shape("Say this")))) == ["First", "", "Last\nSay this"]


def test_a_web_page_gives_what_a_reader_sees():
    page = """<html><head><meta charset="windows-1252"><title>Manual</title><meta name="author" content="Service">
        <style>p {}</style></head><body><nav><a>Home</a></nav><script>let a;</script><p hidden>secret</p>
        <h1>Öl</h1>The <b>yaw</b>
        dr<!-- x -->ive<sup><a>[1]</a></sup> turns.<br>Stop<table><tr><td>ring<td>gear</table>"""
    document = read("a.html", page.encode("cp1252"))
    assert lines(document) == ["Home", "Öl", "The yaw drive turns.", "Stop", "ring", "gear"]
    assert (clutter(document), document.title, document.author) == (["Home"], "Manual", "Service")


def marked_up(plain, raised):
    return plain.format("The gearbox") + raised.format("12,13") + plain.format(" has 5 cm") + raised.format("2")


WORD_RUN, SLIDE_RUN = "<w:r>{}<w:t>{{}}</w:t></w:r>", "<a:r>{}<a:t>{{}}</a:t></a:r>"
IN_WORD = marked_up(WORD_RUN.format(""), WORD_RUN.format('<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'))
ON_A_SLIDE = marked_up(SLIDE_RUN.format(""), SLIDE_RUN.format('<a:rPr baseline="30000"/>'))
RAISED_STYLE = '<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style>'
WITH_SUPERSCRIPTS = {
    "a.html": marked_up("{}", "<sup>{}</sup>"),
    "a.docx": docx(f"<w:p>{IN_WORD}</w:p>"),
    "a.pptx": pptx([f"<a:p>{ON_A_SLIDE}</a:p>"]),
    "a.odt": odt(RAISED_STYLE + marked_up("{}", '<text:span text:style-name="T1">{}</text:span>')),
    "a.pdf": pdf(["BT 72 700 Td " + marked_up("/F 10 Tf 0 Ts ({}) Tj ", "/F 7 Tf 3.5 Ts ({}) Tj ") + "ET"]),
}


@pytest.mark.parametrize("name", WITH_SUPERSCRIPTS)
def test_a_raised_citation_is_no_part_of_its_word_but_an_exponent_is(name):
    assert read(name, WITH_SUPERSCRIPTS[name]).text == "The gearbox has 5 cm2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_words_control_characters_do_not_spoil_a_translation_memory(encoding):
    memory = tmx([{"en": "A variable&#x1E;speed trans&#31;former&#xB;hums\x0bloudly&#x21;"}])
    assert read("a.tmx", memory.encode(encoding)).text == "A variable-speed transformer hums loudly!"


def test_a_large_file_embedded_in_another_is_passed_over():
    embedded = "A" * 11_000_000
    unit = "<trans-unit><source>Yaw drive</source></trans-unit>"
    assert read("a.sdlxliff", f"<xliff><internal-file>{embedded}</internal-file>{unit}</xliff>").text == "Yaw drive"
    assert read("a.html", f'<img src="data:{embedded}"><p>Yaw drive').text == "Yaw drive"


def test_a_page_that_never_closes_its_tags_is_read():
    assert len(lines(read("a.html", "<div><font>Yaw drive" * 1000))) == 1000


def test_a_page_too_deep_to_parse_is_refused_rather_than_cut_short():
    assert "nested too deeply" in str(read("a.html", "<p>Start</p>" + "<div>" * 5000 + "End").reason)


def test_markdown_loses_its_marks_and_gives_its_front_matter():
    source = "---\ntitle: 'Manual'\ndate: 2019-05-01\n---\n- a [yaw](http://x) drive[^1]\n- pin\n\n|a|b|\n|-|-|\n"
    document = read("a.md", source.replace("\n", " \r"))
    assert (lines(document), document.title, document.year) == (["a yaw drive", "pin", "a", "b"], "Manual", 2019)


def sides(document):
    return [(document.text[start:end], language, text) for start, end, language, text in document.translations]


def test_a_translation_memory_is_read_in_the_language_asked_for():
    memory = tmx(
        [
            {
                "ES-es": 'El <bpt i="1">&lt;b></bpt>buje<ept i="1">&lt;/b></ept>',
                "en-US": "The<ph>{br}</ph><hi>hub</hi>",
            },
            {"en-US": "- A &lt;b>blade&lt;/b>"},
        ]
    )
    assert lines(read("a.tmx", memory)) == lines(read("a.tmx", memory, None)) == ["The hub", "A blade"]
    assert sides(read("a.tmx", memory.encode("utf-16"), "es")) == [("El buje", "en", "The hub")]
    assert "segments in en, es, and none in de" in str(read("a.tmx", memory, "de").reason)


def test_xliff_pairs_its_segments_and_leaves_out_suggestions():
    first = """<xliff><file source-language="en" target-language="es"><trans-unit><source>Hub. Blade.</source>
        <seg-source><mrk mtype="seg" mid="1">Hub.</mrk> <mrk mtype="seg" mid="2"><g>Blade</g>.</mrk></seg-source>
        <target><mrk mtype="seg" mid="2">Pala.</mrk> <mrk mtype="seg" mid="1">Buje.</mrk></target>
        <alt-trans><source>Tip.</source></alt-trans></trans-unit></file></xliff>"""
    second = """<xliff srcLang="en" trgLang="es"><file><unit><matches><match><source>Tip.</source></match></matches>
        <segment><source><pc id="1">Hub</pc>.</source><target>Buje.</target></segment>
        <segment><source>Blade.</source><target>Pala.</target></segment></unit></file></xliff>"""
    for source in first, second:
        document = read("a.xml", source)
        assert (document.text, sides(document)) == (
            "Hub.\nBlade.",
            [("Hub.", "es", "Buje."), ("Blade.", "es", "Pala.")],
        )


def test_a_sentence_runs_on_across_subtitles():
    cues = ["<i>The pitch</i>", "{\\an8}angle is\n42", "- Why?\n- Wind."]
    source = "\n\n".join(f"{number}\n00:00:01,000 --> 00:00:02,000\n{cue}" for number, cue in enumerate(cues))
    assert lines(read("a.srt", source)) == ["The pitch angle is 42", "Why?", "Wind."]


def test_pre_tagged_words_keep_their_tags_and_contractions():
    rows = [(1, "Eje", "NOUN"), ("2-3", "del", "_"), (2, "de", "ADP"), (3, "el", "DET"), ("3.1", "_")]
    source = "# text\n" + "".join(tagged_line(*row) for row in [*rows, (4, "rotor", "NOUN", "SpaceAfter=No"), (5, ".")])
    document = read("a.conllu", source + "\n" + tagged_line(1, "Fin", "NOUN"), "es")
    assert document.text == "Eje del rotor.\nFin"
    assert [(document.text[word.start : word.end], word.upos, word.opens_sentence) for word in document.tagged] == [
        ("Eje", "NOUN", True),
        ("del", "ADP", False),
        ("rotor", "NOUN", False),
        (".", "X", False),
        ("Fin", "NOUN", True),
    ]


FRAGMENTS = ["1", "2-3", "-", ".", "\n", "\t", " ", "a", "<i>", "0:1 --> 0:2", "\tb\t_\tX\t_\t_\t_\t_\t_\t_\n"]


@pytest.mark.parametrize("parser", [srt, conllu])
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=20))
def test_our_own_parsers_read_or_refuse_whatever_they_get(parser, fragments):
    try:
        document = parser.read(SourceFile("a", "".join(fragments).encode()), "en")
    except InputError as refusal:
        assert "CoNLL-U" in str(refusal) or "timings" in str(refusal)
    else:
        assert "\n\n" not in document.text
        assert all(document.text[word.start : word.end].strip() for word in document.tagged)


def test_each_refusal_gives_its_true_reason_and_the_rest_are_read():
    reasons = {
        SourceFile("empty.pdf", b""): "empty",
        SourceFile("marks.txt", b"\xef\xbb\xbf 12 ..."): "no words",
        SourceFile("program.txt", bytes(range(256)) * 4): "binary",
        SourceFile("cut.docx", docx(word_paragraph("Hub"))[:200]): "damaged",
        SourceFile("cut.pdf", b"%PDF-1.4\n1 0 obj"): "damaged",
        SourceFile("cut.tmx", b"<tmx><body><tu>"): "damaged",
        SourceFile("scan.pdf", pdf(["612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"])): "scanned",
        SourceFile("blank.pdf", pdf([[]])): "no words",
        SourceFile("locked.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")): "encrypted",
        SourceFile("locked.odt", odt("", "<manifest><encryption-data/></manifest>")): "encrypted",
        SourceFile("old.docx", b"\xd0\xcf\x11\xe0 WordDocument"): "save it as DOCX",
        SourceFile("book.epub", b"PK"): ".epub is unsupported",
        SourceFile("terms.xml", b'<?xml version="1.0"?>\n<martif/>'): "term list",
        SourceFile("glossary.txt", b"hub\tbuje\nblade\tpala\tOf a rotor.\n"): "term list",
        SourceFile("spaces.conllu", b"# a\n1 Hub _ NOUN"): "Line 2",
    }
    *refusals, last = read_files([*reasons, SourceFile("misnamed.txt", pdf([column(["Hub"])]))], "en")
    for refusal, reason in zip(refusals, reasons.values(), strict=True):
        assert reason in str(refusal.reason), refusal.name
    assert last.text == "Hub"
