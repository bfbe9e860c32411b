"""The declarations that a kind of object makes beside its fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from ropewright._kinds.glyph import Colour, Glyph, glyph_radius
from ropewright._model.fields import Flag
from ropewright._model.motion import compile_motion, compile_spin
from ropewright._model.objects import LevelObject, Marker
from ropewright._model.problems import Problem
from ropewright._model.shapes import area_outline, area_points, centre_of, is_mover
from ropewright._sim.data import Disc, FigureData
from ropewright._sim.geometry.lattice import XY, Point, to_units
from ropewright._sim.leg import Plug
from ropewright._sim.world import SystemType

NeedsSight = Annotated[bool, Flag("It acts only while no solid hides the player from it.", since=2)]


class Tool(NamedTuple):
    """The editor's tool for placing objects of a kind."""

    key: str
    group: Literal["rooms", "solids", "hazards", "markers", "items", "signals", "art", "reuse"]  # in the tool bar
    # box: corner to corner. outline: corner by corner. radial: a drag sets `field`. patrol: a drag sets a path.
    # link: a drag sets the offset `field`. point: a click. own: the editor has a tool for this kind alone.
    gesture: Literal["box", "outline", "radial", "patrol", "link", "point", "own"]
    field: str = ""
    synonyms: str = ""  # other words by which the command palette finds it
    values: Mapping[str, Any] = {}  # what the first one drawn takes, and an imported one that lacks a required field


class FieldHandle(NamedTuple):
    """A handle on the canvas that sets one field of a selected object. It is hidden while that field is idle."""

    field: str
    # length: px from the centre. offset: a place, stored as an `Offset`. direction: a `Direction`.
    # spread: the degrees of a fan about the kind's direction handle. velocity: a `Velocity`.
    gesture: Literal["length", "offset", "direction", "velocity", "spread"]
    hint: str = ""  # replaces "Drag to set the FIELD." in the status line


RADIUS_HANDLE = FieldHandle("radius", "length")


class Counter(NamedTuple):
    """The words by which the page counts a kind's `required` objects, which the goal waits for."""

    name: str  # of the counter
    lack: str  # what the player has yet to do; {} stands for the number


class Subtype(NamedTuple):
    """A name that an object goes by because of its fields, as a solid that can be pushed is a crate."""

    name: str
    about: str
    icon: str = ""  # replaces its kind's icon in the editor


class Rules(NamedTuple):
    """The rules of a kind: its system, and how an object becomes a row of that system's table."""

    system: SystemType
    compile: Callable[[Any], Any]  # from an object to its row
    loss: str = ""  # how a loss to it is told; {} stands for the object
    event: tuple[str, Literal["◆", "▼", "▲", "●"]] | None = None  # the name and the symbol of its mark on a timeline
    applies: Callable[[Any], bool] = lambda _: True  # false for an object whose fields make it only scenery
    is_ordered: bool = False  # which of two overlapping objects counts depends on their order in the file
    version: Callable[[Any], int] = lambda _: 1  # of the rules that a row needs, if it uses a newer field
    moves_itself: bool = False  # its row holds its path and its spin, so it needs no figure
    counter: Counter | None = None


class Freedom(NamedTuple):
    """The ways in which an object lets the player do more than walk among the static solids on the level's own rope.

    Proofs already allow for solids that are not static, and for every signal that the player can cause. So an object
    that only blocks, pushes, kills, sends a signal or holds back the goal adds no freedom.
    """

    exits: tuple[Point, ...] = ()  # the places to which it may send the player, where the rope is then tied anew
    changes_rope: bool = False  # it may lengthen the rope, or tie it anywhere else


def only_restricts(_: LevelObject) -> Freedom:
    """Declare, as a kind's `freedom`, that its objects can only take freedom away."""
    return Freedom()


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of object, as the engine and the editor know it. docs/architecture.md says how to add one."""

    record: type[LevelObject]
    tool: Tool
    colour: Colour
    glyph: Glyph = ()  # a solid has none, since it is drawn by its outline
    rules: Rules | None = None
    pattern: tuple[tuple[XY, ...], ...] = ()  # the polygons of a unit square that repeats across an area of it
    version: int = 1  # of the level format that first has it
    is_single: bool = False  # a level has at most one
    needs_room: bool = False  # it is a mistake for its centre to lie in a solid
    is_target: bool = False  # the player is meant to get to it
    zone_field: str = ""  # the field that holds the radius within which it notices the player
    bullet_field: str = ""  # the field that holds the radius of its bullets, if it fires any
    vary: Callable[[Any, bool], Glyph] | None = None  # its glyph, given one of these and whether it is sending
    caption: Callable[[Any], str] | None = None  # the number under one of these, of digits, + and ., or empty
    subtype: Callable[[Any], Subtype | None] = lambda _: None  # what one of these is called, if not by its type
    plug: Callable[[Any], Plug] | None = None  # where one of these ties the rope at a touch, and with what limit
    check_start: Callable[[Any, Marker], Problem | None] | None = None  # given one of these and the level's start
    handles: tuple[FieldHandle, ...] = ()  # its lengths and offsets also say how far its drawing reaches
    # What one of these means for proofs, given its fields. None says that it may do anything, so nothing is proved.
    freedom: Callable[[Any], Freedom | None] = lambda _: None

    @property
    def name(self) -> str:
        return self.record.type


def figure_of(thing: LevelObject, rules: Rules) -> FigureData | None:
    """Return the compiled path, spin and area of an object with these rules, or None if it has none of them."""
    if rules.moves_itself or not (is_mover(thing) or area_points(thing)):
        return None
    return FigureData(compile_motion(thing), compile_spin(thing), list(area_outline(thing)) or None)


def disc_of(thing: Any) -> Disc:
    """Return the disc of a marker that has a radius. That of one with an area is only its symbol's."""
    return Disc(thing.id, centre_of(thing), to_units(glyph_radius(thing)))
