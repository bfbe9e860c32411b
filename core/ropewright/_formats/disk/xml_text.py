"""Parsing XML within limits, and making text safe to write as XML."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from ropewright._formats.disk.files import MAX_BYTES, decode_text
from ropewright._model.fields import LevelError
from ropewright._model.progress import report

_MOST_SVG_NUMBERS = 2_000_000  # in all of a drawing's outlines
_NUMBER = re.compile(r"[0-9.][0-9]*+\.?[0-9]*+")
_MOST_DEPTH = 100
_CHUNK = 1 << 18  # bytes at least; another thread gets its turn between chunks


def xml_safe(text: str) -> str:
    """Replace what XML cannot hold: most control characters, and a carriage return, which it reads as a line feed."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text)


def require_few_elements(text: str, most: int) -> None:
    if text.count("<") > most and text.count("<") - text.count("</") - text.count("<?") - text.count("<!") > most:
        raise LevelError(f"the file has more than {most:,} elements")


def attribute_values(text: str, name: str) -> Iterator[str]:
    """Find an attribute's values without parsing, which takes seconds for one of many megabytes."""
    return (match[1] for match in re.finditer(rf"""{name}(?<=\s{name})\s*=\s*("[^"]*|'[^']*)""", text))


def require_few_numbers(count: int) -> None:
    if count > _MOST_SVG_NUMBERS:
        raise LevelError(f"its outlines have more than {_MOST_SVG_NUMBERS:,} coordinates, counting copies")


def count_numbers(outline: str) -> int:
    return _NUMBER.subn("", outline, _MOST_SVG_NUMBERS + 1)[1]


def require_short_outlines(text: str) -> None:
    """Raise LevelError if the outlines of an SVG drawing, which is not parsed yet, have too many numbers."""
    count = 0
    for outline in chain(attribute_values(text, "d"), attribute_values(text, "points")):
        report()
        require_few_numbers(count := count + count_numbers(outline))


def parse_xml(data: bytes, most_elements: int) -> Element:
    """Parse XML. Plain entities, which Illustrator writes, are expanded; nested and external ones are refused."""
    require_few_elements(decode_text(data, "replace"), most_elements)
    references = data.count(b"&")

    def check_entity(name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or "&" in value or len(value) * references > (most_elements if "<" in value else MAX_BYTES):
            raise LevelError(f"the XML entity {name!r} is external, nested or too large, and is not expanded")

    def stop(*_: object) -> None:
        raise StopIteration

    prolog_parser, parser, first = expat.ParserCreate(), ElementTree.XMLParser(), 0
    prolog_parser.EntityDeclHandler = check_entity
    prolog_parser.StartElementHandler = stop  # entities are declared before the root
    try:
        with suppress(StopIteration):
            prolog_parser.Parse(data, True)
        while first < len(data):
            report(first / len(data))
            end = data.find(b"<", first + _CHUNK) + 1 or len(data)  # expat would reread a tag that a chunk cuts
            parser.feed(data[first:end])
            first = end
        root: Element = parser.close()
    except (expat.ExpatError, ElementTree.ParseError, LookupError) as error:
        raise LevelError(f"not valid XML: {error}") from None
    elements = [root]
    for _ in range(_MOST_DEPTH):
        elements = [child for parent in elements for child in parent]
    if elements:
        raise LevelError(f"the file is nested more than {_MOST_DEPTH} levels deep")
    return root
