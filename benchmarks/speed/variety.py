"""`termsite extract` on the same text in other formats, and on corpora in other languages."""

from collections.abc import Callable, Iterator
from html import escape
from textwrap import wrap

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.rows import Row
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.reader import read_files
from tests.reading import samples

WORDS = 100_000
PAGE_LINES = 50


def _pdf(paragraphs: list[str]) -> bytes:
    lines = [line for text in paragraphs for line in [*wrap(text.encode("ascii", "ignore").decode(), 78), ""]]
    return samples.pdf([samples.column(lines[top : top + PAGE_LINES]) for top in range(0, len(lines), PAGE_LINES)])


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "html": lambda paragraphs: "".join(f"<p>{escape(text)}</p>" for text in paragraphs).encode(),
    "docx": lambda paragraphs: samples.docx("".join(map(samples.word_paragraph, paragraphs))),
    "odt": lambda paragraphs: samples.odt("".join(f"<text:p>{escape(text)}</text:p>" for text in paragraphs)),
    "pptx": lambda paragraphs: samples.pptx(["".join(map(samples.shape, paragraphs))]),
    "tmx": lambda paragraphs: samples.tmx([{"en": escape(text), "es": escape(text)} for text in paragraphs]).encode(),
    "pdf": _pdf,
}


def format_rows(inputs: Inputs) -> Iterator[Row]:
    sources = [SourceFile(path.name, path.read_bytes()) for path in inputs.sample(WORDS)]
    documents = [read.text.split("\n") for read in read_files(sources, "en") if isinstance(read, Document)]
    for extension, write in WRITERS.items():
        folder = inputs.new_folder()
        for number, paragraphs in enumerate(documents):
            (folder / f"{number}.{extension}").write_bytes(write(paragraphs))
        result = inputs.extract(folder)
        yield Row(f"`termsite extract`, {result.words:,} words as {extension.upper()}", result.seconds, "s")


def other_rows(inputs: Inputs) -> Iterator[Row]:
    for language, path in inputs.others:
        result = inputs.extract(path, language)
        yield Row(f"`termsite extract`, {result.words:,} words in {language}", result.seconds, "s")
