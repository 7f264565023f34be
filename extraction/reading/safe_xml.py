"""The one XML parser: it resolves no entity and fetches nothing."""

import io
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


def parse_xml(data: bytes) -> Element:
    """The root element, without comments or processing instructions. Raises InputError for anything but plain XML."""
    with _reporting_damage():
        root = etree.fromstring(data, etree.XMLParser(**SAFE))
    _refuse_entities(root)
    return root


def stream_xml(data: bytes, *names: str) -> Iterator[Element]:
    """The elements of these local names, each whole and under its ancestors, and forgotten after its turn."""
    with _reporting_damage():
        for _, element in etree.iterparse(io.BytesIO(data), tag=[f"{{*}}{name}" for name in names], **SAFE):
            _refuse_entities(element)
            yield element
            element.clear()
            while (parent := element.getparent()) is not None and element.getprevious() is not None:
                del parent[0]


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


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
