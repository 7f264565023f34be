"""Small files in every format, written by hand so that each holds just what a test needs."""

import io
import zipfile
from html import escape

from extraction.reading.files import SourceFile
from extraction.reading.reader import read_files

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:compatibility"'
SLIDE = 'xmlns:p="urn:presentation" xmlns:a="urn:drawing" xmlns:r="urn:relationships"'
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "dc", "meta")
)


def read(name, data, language="en"):
    [result] = read_files([SourceFile(name, data.encode() if isinstance(data, str) else data)], language)
    return result


def lines(document):
    return document.text.split("\n")


def clutter(document):
    return [line for start, end in document.clutter for line in document.text[start:end].split("\n")]


def pages(document):
    ends = [*document.page_starts[1:], None]
    return [document.text[start:end].strip() for start, end in zip(document.page_starts, ends, strict=True)]


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def links(*kinds_and_targets):
    entries = "".join(
        f'<Relationship Id="r{number}" Type="urn:/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(kinds_and_targets)
    )
    return f"<Relationships>{entries}</Relationships>"


def word_paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def docx(body, **parts):
    return zipped(
        {
            "_rels/.rels": links(("officeDocument", "word/document.xml"), ("core-properties", "/core.xml")),
            "core.xml": "<core><title>Manual</title><creator>Service</creator><created>2019-05-01</created></core>",
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": links(*((kind, f"{kind}.xml") for kind in parts)),
            **{f"word/{kind}.xml": f"<w:part {WORD}>{content}</w:part>" for kind, content in parts.items()},
        }
    )


def shape(text, placeholder="body"):
    kind = f'<p:nvSpPr><p:nvPr><p:ph type="{placeholder}"/></p:nvPr></p:nvSpPr>'
    return f"<p:sp>{kind}<a:p><a:r><a:t>{escape(text)}</a:t></a:r></a:p></p:sp>"


def pptx(slides, notes=""):
    """The parts are numbered against the order of the show, as they are after slides have been moved."""
    names = [f"slides/slide{len(slides) - number}.xml" for number in range(len(slides))]
    order = "".join(f'<p:sldId id="{256 + number}" r:id="r{number}"/>' for number in range(len(slides)))
    return zipped(
        {
            "_rels/.rels": links(("officeDocument", "ppt/show.xml")),
            "ppt/show.xml": f"<p:presentation {SLIDE}><p:sldIdLst>{order}</p:sldIdLst></p:presentation>",
            "ppt/_rels/show.xml.rels": links(*(("slide", name) for name in names)),
            "ppt/slides/_rels/slide1.xml.rels": links(("notesSlide", "../notes.xml")),
            "ppt/notes.xml": f"<p:notes {SLIDE}>{notes}</p:notes>",
            **{f"ppt/{name}": f"<p:sld {SLIDE}>{slide}</p:sld>" for name, slide in zip(names, slides, strict=True)},
        }
    )


def odt(body, manifest="<manifest/>"):
    details = "<dc:title>Manual</dc:title><meta:creation-date>2019-05-01</meta:creation-date>"
    return zipped(
        {
            "content.xml": f"<office:content {OPEN_DOCUMENT}><office:text>{body}</office:text></office:content>",
            "meta.xml": f"<office:all {OPEN_DOCUMENT}><office:meta>{details}</office:meta></office:all>",
            "META-INF/manifest.xml": manifest,
        }
    )


def tmx(units):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in unit.items()) + "</tu>"
        for unit in units
    )
    return f'<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="en-US"/><body>{body}</body></tmx>'


def column(texts, left=72, top=700, size=10):
    """Lines for `pdf`, one under another. An empty text leaves a gap."""
    return [(left, top - 1.2 * size * row, size, text) for row, text in enumerate(texts) if text]


def pdf(pages, turned=False):
    """Each page is a list of (left, bottom, size, text) in the order of drawing, or a content stream."""

    def drawn(left, bottom, size, text):
        place = f"0 1 -1 0 {792 - bottom} {left}" if turned else f"1 0 0 1 {left} {bottom}"
        return f"BT /F {size} Tf {place} Tm <{text.encode('cp1252').hex()}> Tj ET\n"

    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >> >>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    box = "[0 0 792 612] /Rotate 90" if turned else "[0 0 612 792]"
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for page in pages:
        content = page if isinstance(page, str) else "".join(drawn(*line) for line in page)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox {box} /Resources {font} /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF".encode()
    )
