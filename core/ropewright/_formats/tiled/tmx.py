"""Between Tiled's XML and the plain values of its JSON."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from ropewright._formats.tiled.plain_solids import Batch, plain_solids
from ropewright._formats.tiled.writer import EXACT, Json, to_map
from ropewright._formats.xml_text import xml_bytes
from ropewright._model.fields import read_number
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._model.table import table_of

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\t": "&#09;"}  # in an attribute
_BREAK = "\n   "  # before an object, which is in a layer in a group in the map
_MARK = "written"


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _properties(entries: list[Json]) -> list[Element]:
    return [Element("property", {key: _text(value) for key, value in entry.items()}) for entry in entries]


def _element(tag: str, entries: Json, runs: list[list[bytes]]) -> Element:
    """Each run of objects that are written already goes to `runs`, and leaves a mark in its place."""
    report()
    unsaid = {"visible", "ellipse", "point", *(() if tag == "object" else ("type", "x", "y"))}
    element = Element(tag, {k: _text(v) for k, v in entries.items() if k not in unsaid and not isinstance(v, list)})
    if tag == "map":
        element.set("infinite", "0")
    if entries.get("properties"):
        SubElement(element, "properties").extend(_properties(entries["properties"]))
    element.extend(Element(shape) for shape in ("ellipse", "point") if entries.get(shape))
    for shape in ("polygon", "polyline"):
        if shape in entries:
            SubElement(element, shape, points=" ".join(f"{point['x']},{point['y']}" for point in entries[shape]))
    element.extend([_element(layer["type"], layer, runs) for layer in entries.get("layers", ())])
    for kind, things in groupby(entries.get("objects", ()), type):
        if kind is bytes:
            runs.append(list(things))
            SubElement(element, _MARK)
        else:
            element.extend([_element("object", thing, runs) for thing in things])
    return element


def _escaped(text: str) -> str:
    for character, entity in _ENTITIES.items():
        text = text.replace(character, entity)
    return text


def _entries(batch: Batch) -> list[bytes]:
    def fields_of(entries: list[Json]) -> str:
        return "".join(f"{_BREAK}  {tostring(element, encoding='unicode')}" for element in _properties(entries))

    lines, names = _escaped("\0".join(batch.lines)).split("\0"), _escaped("\0".join(batch.names)).split("\0")
    polygons = batch.polygons(f'{_BREAK} <polygon points="', "%s,%s", " ", '" />')
    columns = zip(batch.ids, names, batch.boxes, polygons, batch.properties(fields_of), batch.rows, lines, strict=True)
    return [
        f'<object id="{number}" type="{batch.kind}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}" '
        f'rotation="0">{_BREAK} <properties>{fields}{_BREAK}  <property name="{EXACT}" type="string" '
        f'value="{{&quot;order&quot;: {row}, &quot;object&quot;: {line}}}" />'
        f"{_BREAK} </properties>{polygon}{_BREAK}</object>".encode()
        for number, name, (x, y, width, height), polygon, fields, row, line in columns
    ]


def encode_tmx(level: Level) -> list[bytes]:
    """In pieces, since it may be tens of megabytes."""
    runs: list[list[bytes]] = []
    root = _element("map", to_map(level, plain_solids(table_of(level.objects), _entries)), runs)
    first, *others = xml_bytes(root).split(f"<{_MARK} />".encode())
    pieces, gap = [first], _BREAK.encode()
    for run, following in zip(runs, others, strict=True):
        pieces += [piece for entry in run for piece in (gap, entry)][1:]
        pieces.append(following)
    return pieces


def _property_value(element: Element) -> Any:
    kind, text = element.get("type"), element.get("value", element.text or "")
    if kind == "class":
        return {member.get("name"): _property_value(member) for member in element.findall("properties/property")}
    if kind == "list":
        return [_property_value(item) for item in element.findall("item")]
    if kind in ("int", "object", "float"):
        number = read_number(text or 0)
        return number if kind == "float" else int(number)
    return text == "true" if kind == "bool" else text


def _tiles(element: Element) -> Any:
    return [tile.get("gid", 0) for tile in element.findall("tile")] or element.text or ""


def from_xml(element: Element) -> Json:
    """A map, layer, object, tileset, tile or template. Numbers stay as text."""
    report()
    entries: Json = dict(element.attrib)
    entries["properties"] = [
        {"name": entry.get("name", ""), "type": entry.get("type"), "value": _property_value(entry)}
        for entry in element.findall("properties/property")
    ]
    if element.tag in (*_LAYERS, "map"):
        entries["type"] = _LAYERS.get(element.tag, "map")
    for child in element:
        tag = child.tag
        if tag in _LAYERS and element.tag in ("map", "group"):  # a tile's own objects are no part of the map
            entries.setdefault("layers", []).append(from_xml(child))
        elif tag in ("object", "tileset") and element.tag == "template":
            entries[tag] = from_xml(child)
        elif tag in ("object", "tileset", "tile"):
            entries.setdefault(f"{tag}s", []).append(from_xml(child))
        elif tag in ("polygon", "polyline"):
            entries[tag] = [dict(zip("xy", pair.split(","), strict=True)) for pair in child.get("points", "").split()]
        elif tag in ("ellipse", "point", "capsule", "text"):
            entries[tag] = True
        elif tag == "tileoffset":
            entries[tag] = dict(child.attrib)
        elif tag == "image":
            entries |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
        elif tag == "data":
            chunks = [chunk.attrib | {"data": _tiles(chunk)} for chunk in child.findall("chunk")]
            entries |= child.attrib | ({"chunks": chunks} if chunks else {"data": _tiles(child)})
    return entries
