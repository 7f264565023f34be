"""The one XML parser: it resolves no entity and fetches nothing."""

from lxml import etree

from extraction.messages import InputError, Message

Element = etree._Element


def parse_xml(data: bytes) -> Element:
    """The root element, without comments or processing instructions. Raises InputError for anything but plain XML."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            Message("The file is damaged: its XML is not well formed (%(cause)s).", cause=error.msg)
        ) from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and (declarations.entities() or next(root.iter(etree.Entity), None) is not None):
        raise InputError(Message("The file uses XML entities of its own, which are not read. Export it without them."))
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace."""
    return str(element.tag).rpartition("}")[2]
