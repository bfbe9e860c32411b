"""The choice of a layer's walls: the tiles that the designer chose, and else those that their tileset marks so."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ropewright._formats.imports.choices import Role, Source
from ropewright._formats.tiled.layers import Layer
from ropewright._formats.tiled.object_reader import ObjectReader
from ropewright._formats.tiled.properties import GID_MASK, Json
from ropewright._formats.tiled.source import LinkedFiles, number
from ropewright._formats.tiled.things import ObjectResolver, has_collision
from ropewright._formats.tiled.tile_data import Census
from ropewright._formats.tiled.tiles import Tile
from ropewright._model.progress import reported

_WALL_WORD = re.compile(
    r"(is|has)?(solid|walls?|collides?|collidable|collider|collisions?|block(s|ed|ing)?|obstacle|impassable)"
)
_FLOOR_WORD = re.compile(r"(is)?(floor|walkable|passable)")
_KIND_WORD = re.compile(r"(tile)?(type|kind|class)")  # The value of such a property is read as a class.
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_STRONGEST_FIRST: tuple[Role, ...] = ("deadly", "walls", "decoration", "ignore")


def _word(value: Any) -> str:
    return re.sub(r"[\W_]", "", str(value).lower())


def _says_wall(name: str, value: Any) -> bool | None:
    """Return whether a property says that its tile is a wall, or None if it is about something else."""
    name, word = _word(name), _word(value)
    if _KIND_WORD.fullmatch(name):
        name, word = word, "true"
    if (truth := _TRUTH.get(word)) is None:
        return None
    if _WALL_WORD.fullmatch(name):
        return truth
    return not truth if _FLOOR_WORD.fullmatch(name) else None


def _trait(name: str, value: Any) -> str:
    return f"{name}={value if isinstance(value, str) else json.dumps(value)}"


class TileFacts(NamedTuple):
    name: str  # This is the tileset's name and the tile's id in it, as in "cave:12".
    traits: tuple[str, ...]  # These are its class and its properties, as in "class=wall" and "solid=true".
    is_wall: bool | None  # Its class or a property says so. None means that none says anything.
    has_body: bool  # It has collision shapes, or is deadly.
    is_marker: bool
    tile: Tile


class TileCatalogue:
    """The facts about a map's tiles, by which they are chosen."""

    def __init__(self, tiled: Json, things: ObjectResolver, objects: ObjectReader) -> None:
        self._things, self._objects = things, objects
        self._names: dict[int, str] = {}  # These are the tilesets' names, by their first gid.
        for reference in tiled.get("tilesets", ()):
            file = PurePosixPath(str(reference.get("source", "tiles")).replace("\\", "/"))
            name, first = str(reference.get("name") or file.stem), int(number(reference, "firstgid"))
            self._names[first] = f"{name}@{first}" if name in self._names.values() else name

    def facts(self, gid: int, layer: Layer) -> TileFacts:
        thing, bare = self._things.of_cell(gid, layer), self._things.of_cell(gid, Layer({}))
        first = max((each for each in self._names if each <= gid), default=0)
        listed = {"class": bare["class"]} if bare["class"] else {}
        listed |= {name: value for name, value in bare["properties"].items() if not isinstance(value, list | dict)}
        # What the tile itself says comes before what it takes from its layer.
        said = (*bare["properties"].items(), ("class", bare["class"]), *thing["properties"].items())
        verdicts = (_says_wall(*each) for each in (*said, ("class", thing["class"])))
        is_deadly = any(_word(name) == "deadly" and _TRUTH.get(_word(value)) for name, value in said)
        return TileFacts(
            f"{self._names.get(first, 'tiles')}:{gid - first}",
            tuple(_trait(*each) for each in listed.items()),
            next((each for each in verdicts if each is not None and (each or not is_deadly)), None),
            is_deadly or has_collision(thing["tile"]),
            not self._objects.is_solid(thing),
            thing["tile"],
        )


class TileRoles:
    """The role of each tile of one layer."""

    def __init__(self, layer: Layer, census: Census, catalogue: TileCatalogue, chosen: Mapping[str, Role]) -> None:
        self._layer, self._catalogue, self._chosen, self.census = layer, catalogue, chosen, census
        self._facts = {gid: catalogue.facts(gid, layer) for gid in reported(list(census.counts))}
        solids = [each for each in self._facts.values() if not each.is_marker]
        # A layer of walls may hold floor too. It does if some tiles are marked as walls and others are not. Collision
        # shapes show that only in a layer without gaps, since plain blocks often lie among slopes that have them.
        self._holds_floor = any(each.is_wall or (each.has_body and census.is_full) for each in solids)
        self._is_shut = layer.role == "ignore" or layer.is_left_hidden
        self._comes_in = layer.role is not None or any(self._role(each) != "ignore" for each in solids)
        self._comes_in |= any(self._choice_for(each) not in (None, "ignore") for each in self._facts.values())

    def _choice_by_trait(self, facts: TileFacts) -> Role | None:
        roles = {self._chosen.get(trait) for trait in facts.traits}
        return next((role for role in _STRONGEST_FIRST if role in roles), None)

    def _choice_for(self, facts: TileFacts) -> Role | None:
        return self._chosen.get(facts.name) or self._choice_by_trait(facts)

    def _default(self, facts: TileFacts) -> Role:
        role = self._layer.role
        if facts.is_marker:
            return (role or "walls") if self._comes_in else "ignore"
        if role not in (None, "walls"):
            return role
        if facts.is_wall is not None:
            return "walls" if facts.is_wall else "ignore"
        return "walls" if facts.has_body or (role and not self._holds_floor) else "ignore"

    def _role(self, facts: TileFacts) -> Role:
        return "ignore" if self._is_shut else self._choice_for(facts) or self._default(facts)

    def role_of(self, gid: int) -> Role:
        gid &= GID_MASK
        return self._role(self._facts.get(gid) or self._catalogue.facts(gid, self._layer))

    @property
    def roles(self) -> list[Role]:
        """The roles in which tiles come in, with the floor first. Without a census, a chosen layer may have any."""
        found = {self._layer.role, *map(self._role, self._facts.values())}
        if self._layer.role and not self.census.counts:
            found.update(self._chosen.values())
        return [] if self._is_shut else [role for role in ("decoration", "walls", "deadly") if role in found]

    @property
    def left_out(self) -> int:
        return sum(count for gid, count in self.census.counts.items() if self.role_of(gid) == "ignore")

    @property
    def has_marked_walls(self) -> bool:
        """Whether any of the layer would come in without a choice."""
        return any((each.is_wall is None and each.has_body) or each.is_wall for each in self._facts.values())

    @property
    def is_one_block(self) -> bool:
        """Whether the layer has no gap, and every tile of it becomes a wall from edge to edge."""
        return self.census.is_full and all(
            self._role(each) in ("walls", "deadly") and not (each.is_marker or has_collision(each.tile))
            for each in self._facts.values()
        )

    def sources(self, files: LinkedFiles) -> Iterator[Source]:
        for gid, facts in self._facts.items():
            count, default = self.census.counts[gid], "ignore" if self._is_shut else self._default(facts)
            for trait in facts.traits:
                yield Source(trait, "property", count, default)
            role = (not self._is_shut and self._choice_by_trait(facts)) or default
            try:
                picture = facts.tile.picture(files)
            except (OSError, ValueError):  # Only the picture needs the tileset's image and layout.
                picture = None
            yield Source(facts.name, "tile", count, role, picture=picture)
