"""A whole level."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from copy import copy
from itertools import count
from typing import Annotated, Any

import msgspec

from ropewright._geometry.arrays import lying_within
from ropewright._model.assets import NO_ASSETS, Assets
from ropewright._model.fields import (
    MAX_COORDINATE,
    MAX_OBJECTS,
    Flag,
    LevelError,
    Many,
    Number,
    Pair,
    Part,
    Properties,
    Record,
    Text,
    show,
)
from ropewright._model.objects import (
    MAX_SPAN,
    Corridor,
    LevelObject,
    Pillar,
    Placed,
    Polygon,
    Rect,
    Region,
    Wall,
    label,
    speed_field,
)
from ropewright._model.shapes import WORLD, require_in_world
from ropewright._model.table import ObjectTable, table_of
from ropewright._sim.geometry.lattice import XY, Box, add, box_contains, to_point

DEFAULT_SPEED = 240.0  # px/s
HINT = "hint"  # the key of the one custom property that the game itself shows
_PLACEABLE = (Rect, Polygon, Pillar, Wall, Corridor, Region, Placed)


class PlayerSettings(Record, frozen=True, kw_only=True):
    """The player's body and pace."""

    radius: Annotated[float, Number("The radius of the player's disc; 0 makes it a point.", minimum=0)] = 8.0
    speed: Annotated[
        float | None,
        speed_field("How fast the player moves. Without a speed it is the mouse pointer.", "pointer", timing=""),
    ] = DEFAULT_SPEED


class RopeSettings(Record, frozen=True, kw_only=True):
    """The rope, which exists when the level has an anchor."""

    length: Annotated[float | None, Number("How much rope there is.", "px", 0, 1e9, "no limit")] = None
    can_cross: Annotated[
        bool, Flag("It may cross itself. If not, it stops the player like a wall.", since=2, title="Crosses itself")
    ] = True


_SIZE = Pair("The area that the player stays within.", Number("", "px", 0.01, MAX_SPAN), ("width", "height"))
_TIME_LIMIT = Number(
    "The game is lost unless it is won within this time.",
    "s",
    0.01,
    86_400,
    "no limit",
    since=3,
    is_rare=True,
    timing="timer",
)
_PROPERTIES = Properties("Keys and values for your own game.", 1, is_detail=True)
_EDITOR_LAYERS = Many("The layers that are seen in the editor alone, and are no part of the game.", Text(""), since=3)


class Level(Record, frozen=True, kw_only=True):
    """An immutable level. The order of `objects` is the order in which they are drawn and moved."""

    leading = ("name", "hint", "size", "time_limit")  # The hint is a custom property.

    name: Annotated[str, Text("The level's title.")] = ""
    size: Annotated[XY, _SIZE]
    origin: Annotated[XY, Pair("The top left corner of that area.", is_detail=True)] = (0.0, 0.0)
    player: Annotated[PlayerSettings, Part("The player.", PlayerSettings)] = PlayerSettings()
    rope: Annotated[RopeSettings, Part("The rope.", RopeSettings, of_rope=True)] = RopeSettings()
    time_limit: Annotated[float | None, _TIME_LIMIT] = None
    prefab: Annotated[
        bool, Flag("It is only a prefab, and needs no start or goal.", since=2, title="Only a prefab", is_detail=True)
    ] = False
    editor_layers: Annotated[tuple[str, ...], _EDITOR_LAYERS] = ()
    properties: Annotated[dict[str, Any], _PROPERTIES] = {}  # noqa: RUF012
    objects: tuple[LevelObject, ...] = ()
    _assets: Assets | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        objects = table_of(self.objects)
        msgspec.structs.force_setattr(self, "objects", objects)
        if not box_contains(WORLD, area_of(self)):
            raise LevelError(f"size: the level reaches beyond ±{MAX_COORDINATE:,} px")
        require_object_count(len(objects))
        if not objects.are(_PLACEABLE).all() or len(objects.rows) < len(objects):
            _refuse(objects)
        require_all_in_world(objects)


def _refuse(objects: Iterable[object]) -> None:
    """Raise LevelError for the first item that is no level object, or whose id is used twice."""
    ids = set()
    for thing in objects:
        if not isinstance(thing, _PLACEABLE):
            raise LevelError(f"objects: {show(thing)} is not a level object")
        if thing.id in ids:
            raise LevelError(f"objects: the id {show(thing.id)} is used twice")
        ids.add(thing.id)


def require_all_in_world(objects: ObjectTable) -> None:
    for thing in objects.where(~lying_within(objects.loose_boxes, WORLD)) if objects else ():
        try:
            require_in_world(thing)
        except LevelError as error:
            raise LevelError(f"{label(thing)}: {error}") from None


def with_checked_objects(settings: Level, objects: Iterable[LevelObject]) -> Level:
    """Return the level with these objects, which the caller has already held to every limit."""
    level = copy(settings)
    msgspec.structs.force_setattr(level, "objects", table_of(objects))
    return level


def assets_of(level: Level) -> Assets:
    return level._assets or NO_ASSETS


def with_assets(level: Level, assets: Assets) -> Level:
    level = copy(level)
    msgspec.structs.force_setattr(level, "_assets", None if assets is NO_ASSETS else assets)
    return level


def require_object_count(count: int) -> None:
    if count > MAX_OBJECTS:
        raise LevelError(f"objects: {count:,} are too many; the limit is {MAX_OBJECTS:,}")


def area_of(level: Level) -> Box:
    corner = to_point(level.origin)
    return (*corner, *add(corner, to_point(level.size)))


def hint_of(level: Level) -> str:
    hint = level.properties.get(HINT)
    return hint.strip() if isinstance(hint, str) else "" if hint is None else json.dumps(hint, ensure_ascii=False)


class IdSource:
    """A source of ids such as rect1 and rect2, which are neither taken nor reserved. It gives none twice."""

    def __init__(self, taken: Container[str], reserved: Iterable[str] = ()) -> None:
        self._taken, self._reserved = taken, set(reserved)
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def new(self, stem: str) -> str:
        names = (f"{stem}{number}" for number in self._numbers[stem])
        return next(name for name in names if name not in self._taken and name not in self._reserved)
