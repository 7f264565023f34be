"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from extraction.reading.composition import describe
from extraction.reading.document import Document
from extraction.reading.files import SourceFile
from extraction.reading.html import read_html
from extraction.reading.plain import decode

FRONT_MATTER = re.compile(r"---\s*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.) *\n", re.DOTALL)
FIELD = re.compile(r"^(title|author|date):[ \t]*[\"']?(.{0,300}?)[\"']? *$", re.MULTILINE)
FOOTNOTE_MARK = re.compile(r"\[\^\w{1,30}\](?:: *)?")


def read(file: SourceFile, language: str | None) -> Document:
    source = "\n".join(decode(file.data).splitlines())
    details = {}
    if front_matter := FRONT_MATTER.match(source):
        details = dict(FIELD.findall(front_matter[1]))
        source = source[front_matter.end() :]
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(FOOTNOTE_MARK.sub("", source))
    return describe(
        read_html(file.name, page), title=details.get("title"), author=details.get("author"), date=details.get("date")
    )
