"""Converting between Tiled's XML and the plain values of its JSON."""

from collections.abc import Container
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.writer import to_map
from ropewright._model.fields import read_number
from ropewright._model.level import Level
from ropewright._model.progress import report

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}


def _text(value: Any) -> str:
    return ("false", "true")[value] if type(value) is bool else str(value)


def _attributes(entries: Json, omitted: Container[str]) -> dict[str, str]:
    kept = ((key, value) for key, value in entries.items() if key not in omitted and type(value) not in (list, dict))
    return {key: str(int(value) if type(value) is bool else value) for key, value in kept}


def _tileset(entries: Json) -> Element:
    element = Element("tileset", _attributes(entries, ()))
    for tile in entries["tiles"]:
        size = {side: str(tile[f"image{side}"]) for side in ("width", "height")}
        SubElement(SubElement(element, "tile", id=str(tile["id"])), "image", size, source=tile["image"])
    return element


def _element(entries: Json, tag: str = "object") -> Element:
    """Return the element for a map, a layer or an object. A layer's objects are elements already."""
    omitted = {"visible", "ellipse", "point", *(() if tag == "object" else ("type", "x", "y"))}
    element = Element(tag, _attributes(entries, omitted))
    if not entries.get("visible", True):
        element.set("visible", "0")
    if entries.get("properties"):
        properties = SubElement(element, "properties")
        for entry in entries["properties"]:
            SubElement(properties, "property", entry, value=_text(entry["value"]))
    element.extend([Element(shape) for shape in ("ellipse", "point") if shape in entries])
    for shape in ("polygon", "polyline"):
        if shape in entries:
            SubElement(element, shape, points=" ".join(f"{point['x']},{point['y']}" for point in entries[shape]))
    if "text" in entries:
        SubElement(element, "text", _attributes(entries["text"], ["text"])).text = entries["text"]["text"]
    element.extend([*map(_tileset, entries.get("tilesets", ()))])
    element.extend([_element(layer, layer["type"]) for layer in entries.get("layers", ())])
    element.extend(entries.get("objects", ()))
    return element


def encode_tmx(level: Level, files: ExportFiles) -> bytes:
    root = _element(to_map(level, files, _element), "map")
    indent(root, " ")
    data: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return data + b"\n"


def xml_property(element: Element, attribute: str = "value") -> Json:
    """Return a property, or an item of a list, as Tiled's JSON has it."""
    return {"name": "", "type": "string"} | element.attrib | {"value": _property_value(element, attribute)}


def _property_value(element: Element, attribute: str = "value") -> Any:
    kind, text = element.get("type"), element.get(attribute, element.text or "")
    if kind == "class":
        return {member.get("name"): _property_value(member) for member in element.findall("properties/property")}
    if kind == "list":
        return [xml_property(item) for item in element.findall("item")]
    if kind in ("int", "object", "float"):
        number = read_number(text or 0)
        return number if kind == "float" else int(number)
    return text.strip().lower() not in ("", "0", "false") if kind == "bool" else text


def _tiles(element: Element) -> Any:
    return [tile.get("gid", 0) for tile in element.findall("tile")] or element.text or ""


def from_xml(element: Element) -> Json:
    """Return a map, layer, object, tileset, tile or template as Tiled's JSON has it. Numbers stay as text."""
    report()
    entries: Json = dict(element.attrib)
    entries["properties"] = [xml_property(entry) for entry in element.findall("properties/property")]
    if element.tag in (*_LAYERS, "map"):
        entries["type"] = _LAYERS.get(element.tag, "map")
    for child in element:
        tag = child.tag
        if tag in _LAYERS and element.tag in ("map", "group"):  # a tile's own objects are no part of the map
            entries.setdefault("layers", []).append(from_xml(child))
        elif tag == "objectgroup" or (tag in ("object", "tileset") and element.tag == "template"):
            entries[tag] = from_xml(child)
        elif tag in ("object", "tileset", "tile"):
            entries.setdefault(f"{tag}s", []).append(from_xml(child))
        elif tag in ("polygon", "polyline"):
            entries[tag] = [dict(zip("xy", pair.split(","), strict=True)) for pair in child.get("points", "").split()]
        elif tag in ("ellipse", "point", "capsule"):
            entries[tag] = True
        elif tag == "text":
            entries[tag] = child.attrib | {"text": child.text or ""}
        elif tag in ("tileoffset", "grid"):
            entries[tag] = dict(child.attrib)
        elif tag == "image":
            entries |= {f"image{side}": child.get(side, 0) for side in ("width", "height")}
            entries[tag] = child.get("source")
        elif tag == "data":
            chunks = [chunk.attrib | {"data": _tiles(chunk)} for chunk in child.findall("chunk")]
            entries |= child.attrib | ({"chunks": chunks} if chunks else {"data": _tiles(child)})
    return entries
