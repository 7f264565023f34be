"""The one XML parser: it resolves no entity and fetches nothing."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from extraction.messages import InputError, Message

Element = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}
# XML forbids these, but translation tools pass them on from Word's manual line breaks and optional hyphens.
CONTROL = re.compile(rb"&#(?:x0*(?:1?[0-8bcef]|1[9ad])|0*(?:[0-8]|1[124-9]|2\d|3[01]));|[\x0b\x0c\x1e\x1f]", re.I)
WORD_HYPHENS = {0x1E: b"-", 0x1F: b""}


def parse_xml(data: bytes) -> Element:
    """The root element, without comments or processing instructions. Raises InputError for anything but plain XML."""
    with _reporting_damage():
        root = etree.fromstring(_without_controls(data), etree.XMLParser(**SAFE))
    _refuse_entities(root)
    return root


def stream_xml(data: bytes, *names: str) -> Iterator[Element]:
    """The elements of these local names, each whole and under its ancestors, and forgotten after its turn."""
    with _reporting_damage():
        # Trados embeds the whole original document in its XLIFF, as one huge text.
        source, tags = io.BytesIO(_without_controls(data)), [f"{{*}}{name}" for name in names]
        for _, element in etree.iterparse(source, tag=tags, huge_tree=True, **SAFE):
            _refuse_entities(element)
            yield element
            element.clear()
            while (parent := element.getparent()) is not None and element.getprevious() is not None:
                del parent[0]


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _without_controls(data: bytes) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _without_controls(data.decode("utf-16", "replace").encode()).decode().encode("utf-16")
    return data if b"\0" in data[:4] else CONTROL.sub(_stand_in, data)


def _stand_in(control: re.Match[bytes]) -> bytes:
    digits = control[0][2:-1].lower()
    code = int(digits[1:], 16) if digits.startswith(b"x") else int(digits) if digits else control[0][0]
    return WORD_HYPHENS.get(code, b" ")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise InputError(
            Message("The file is damaged: its XML is not well formed (%(cause)s).", cause=error.msg)
        ) from error


def _refuse_entities(element: Element) -> None:
    """Left unresolved, an entity would be a silent hole in the text."""
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and (declarations.entities() or next(element.iter(etree.Entity), None) is not None):
        raise InputError(Message("The file uses XML entities of its own, which are not read. Export it without them."))
