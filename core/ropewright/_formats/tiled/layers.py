"""A map's layers, with what they take from their groups and from the choices of the import."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ropewright._formats.imports.choices import Choices, Role, Source
from ropewright._formats.tiled.classes import Classes
from ropewright._formats.tiled.properties import EDITOR_LAYER, EXACT, RESOLVED, Json, read_colour
from ropewright._formats.tiled.source import is_hidden, number
from ropewright._sim.geometry.lattice import XY


class Layer(NamedTuple):
    entries: Json
    names: tuple[str, ...] = ()  # of its groups, then its own
    hidden: tuple[bool, ...] = ()  # for each of those, whether it or a group round it is
    offset: XY = (0, 0)
    class_name: str = ""
    properties: Json = {}  # noqa: RUF012
    colour: str = "#a0a0a4"  # as Tiled draws objects
    has_parallax: bool = False
    is_resolved: bool = False  # one that our export made for games
    is_editor_layer: bool = False  # it lies in a group that our export hid, since that is no part of the game
    role: Role | None = None  # that was chosen for it, or else for its nearest group
    is_left_hidden: bool = False  # and no choice names it

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def holds_tiles(self) -> bool:
        return self.entries.get("type") == "tilelayer"


def _within(group: Layer, entries: Json, classes: Classes, choices: Choices) -> Layer:
    name, properties = str(entries.get("name", "")), classes.shown(entries)
    role, mark = choices.roles.get(name), properties.pop(EXACT, None)
    is_marked = mark == EDITOR_LAYER and not group.names and EXACT in classes.own(group.entries)
    is_shown = is_marked or not is_hidden(entries)
    scrolls = any(key in entries and number(entries, key) != 1 for key in ("parallaxx", "parallaxy"))
    return Layer(
        entries,
        names=(*group.names, name),
        hidden=(*group.hidden, any(group.hidden) or not is_shown),
        offset=(group.offset[0] + number(entries, "offsetx"), group.offset[1] + number(entries, "offsety")),
        class_name=str(entries.get("class") or group.class_name),
        properties=group.properties | properties,
        colour=read_colour(entries.get("color") or entries.get("tintcolor") or group.colour),
        has_parallax=group.has_parallax or scrolls,
        is_resolved=mark == RESOLVED,
        is_editor_layer=group.is_editor_layer or is_marked,
        role=role or group.role,
        is_left_hidden=role is None and (group.is_left_hidden or not is_shown),
    )


def layers_of(group: Layer, classes: Classes, choices: Choices) -> Iterator[Layer]:
    for entries in group.entries.get("layers", ()):
        layer = _within(group, entries, classes, choices)
        yield from layers_of(layer, classes, choices) if entries.get("type") == "group" else [layer]


def hidden_name(thing: Json, layer: Layer) -> str:
    """Return the name by which a choice refers to a hidden object."""
    return str(thing.get("name") or f"{layer.name} (hidden objects)")


def sources_in(layer: Layer, shapes: int, comes_in: bool) -> Iterator[Source]:
    """Yield a source for the layer and each of its groups. `comes_in` says whether it is imported by default."""
    role: Role = "walls" if comes_in and not layer.hidden[-1] else "ignore"
    for name, hidden in dict(zip(layer.names, layer.hidden, strict=True)).items():
        yield Source(name, "layer", shapes, role, hidden)


def merged_sources(sources: Iterable[Source]) -> Iterable[Source]:
    """Merge the sources into one for each name, which comes in or is shown if any of its parts is."""
    merged: dict[tuple[str, str], Source] = {}
    for source in sources:
        first = merged.get(key := (source.sort, source.name), source._replace(shapes=0))
        merged[key] = first._replace(
            shapes=first.shapes + source.shapes,
            role=source.role if first.role == "ignore" else first.role,
            is_hidden=first.is_hidden and source.is_hidden,
        )
    return merged.values()
