"""XML in and out."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from ropewright._formats.files import MAX_BYTES
from ropewright._model.fields import LevelError

_MOST_DEPTH = 100


def xml_safe(text: str) -> str:
    """XML cannot hold most control characters at all, and reads a carriage return as a line feed."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text)


def parse_xml(data: bytes) -> Element:
    """Plain entities, which Illustrator writes, are expanded. Nested and external ones are refused."""
    references, depth = data.count(b"&"), 0

    def vet_entity(name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) * references > MAX_BYTES:
            raise LevelError(f"the XML entity {name!r} is external, nested or too large, and is not expanded")

    def descend(levels: int) -> None:
        nonlocal depth
        depth += levels
        if depth > _MOST_DEPTH:
            raise LevelError(f"the file is nested more than {_MOST_DEPTH} levels deep")

    vetter = expat.ParserCreate()
    vetter.EntityDeclHandler = vet_entity
    vetter.StartElementHandler, vetter.EndElementHandler = lambda *_: descend(1), lambda _: descend(-1)
    try:
        vetter.Parse(data, True)
        return ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, LookupError) as error:
        raise LevelError(f"not valid XML: {error}") from None


def xml_bytes(root: Element) -> bytes:
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'.encode()
