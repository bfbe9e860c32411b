"""The base classes of all objects, and the solids. Lengths are in pixels, y down; angles in degrees, clockwise."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from ropewright._geometry.polygons import clockwise_ring, outline_fault
from ropewright._geometry.strokes import has_more_crossings
from ropewright._model.fields import (
    IS_UNCHECKED,
    MAX_COORDINATE,
    Choice,
    Color,
    Flag,
    Idle,
    LevelError,
    Many,
    Number,
    Pair,
    Part,
    Points,
    Properties,
    Record,
    Text,
    Timing,
    Whole,
    Wording,
)
from ropewright._model.oriented import Handedness, Offset
from ropewright._model.paths import ImageName
from ropewright._model.signals import SignalName, Terms
from ropewright._sim.geometry.lattice import XY, to_pixels, to_point

MAX_SPEED = 100_000_000  # px/s; more than crosses the largest level in one tick
MAX_SPAN = 2 * MAX_COORDINATE  # px
MAX_LINE_POINTS, MAX_CROSSINGS = 5000, 1000  # of a wall or a corridor
MAX_SPIN = 216_000  # °/s; ten turns a tick, each of which is played in full
MAX_WRAP = 36_000  # degrees, which is a hundred turns


def speed_field(description: str, none_means: str = "", timing: Timing = "rate") -> Number:
    return Number(description, "px/s", 0, MAX_SPEED, none_means, timing=timing)


def seconds_field(description: str, timing: Timing = "duration", **more: Any) -> Number:
    return Number(description, "s", 0, 86_400, timing=timing, **more)


Radius = Annotated[float, Number("The radius of its disc.", minimum=0)]
Angle = Annotated[float, Number("How far it is turned clockwise about its centre.", "°", -36_000, 36_000)]
_OFFSET = Offset("")
_IN_A_GATE = Idle(lambda motion: motion.mode == "gate", "A gate does not pause.")
_ON_A_CRATE = Idle(lambda thing: getattr(thing, "pushable", False), "A crate moves only when it is pushed.")
_WITH_AN_ORDER = Idle(lambda solid: solid.order is not None, "A solid with an order must always be touched.")

_MODES = Choice(
    "pingpong retraces the path; loop goes from its end straight to its start; gate goes to its end and stays.",
    ("pingpong", "loop", "gate"),
    ("gate",),
    wordings=(
        Wording("Back and forth", "It retraces its path."),
        Wording("In a loop", "From the end of its path it goes straight to the start."),
        Wording("Once, as a gate", "It goes to the end of its path, and stays there."),
    ),
)
_PAUSE = seconds_field("How long it waits at each end. A gate does not.", since=2, idle=_IN_A_GATE)
_MOVES_WHEN = Terms("Unless all of these hold it waits, or as a gate goes back.", since=2, title="Moves when")
_PATH = Points("Offsets from the drawn place, after an implied (0, 0).", _OFFSET, title="Points")
_SPIN_SPEED = Number("How fast it turns, clockwise.", "°/s", -MAX_SPIN, MAX_SPIN, timing="rate", title="Spin speed")
SPEEDS = "motion.speed", "spin.speed"


class Motion(Record, frozen=True, kw_only=True):
    """A path that a solid or a marker follows."""

    path: Annotated[tuple[XY, ...], _PATH]
    speed: Annotated[float, speed_field("How fast it follows the path.")] = 60.0
    mode: Annotated[Literal["pingpong", "loop", "gate"], _MODES] = "pingpong"
    phase: Annotated[float, Number("How much of a cycle has passed when play begins.", "", 0, 1)] = 0.0
    pause: Annotated[float, _PAUSE] = 0.0
    ease: Annotated[bool, Flag("It slows down towards each end.", since=2, title="Slow at ends")] = False
    smooth: Annotated[bool, Flag("It follows a curve through the path's points.", since=2)] = False
    when: Annotated[tuple[str, ...], _MOVES_WHEN] = ()


class Spin(Record, frozen=True, kw_only=True):
    """A steady turning of a solid, or the orbit of a marker."""

    speed: Annotated[float, _SPIN_SPEED]
    pivot: Annotated[XY, Pair("What it turns about, as an offset from its centre.", _OFFSET.part)] = (0.0, 0.0)
    when: Annotated[tuple[str, ...], Terms("It turns only while all of these hold.", title="Turns when")] = ()


_WAYS = Handedness(
    "The way that the rope must turn round it, going from the anchor to the player, as seen on the screen.",
    ("either", "clockwise", "anticlockwise"),
    wordings=(
        Wording("Either way", "The rope may pass it on either side."),
        Wording("Clockwise", "From the anchor, the rope must turn clockwise round it."),
        Wording("Anticlockwise", "From the anchor, the rope must turn anticlockwise round it."),
    ),
    title="Rope turns",
)
_WRAP_DEGREES = Number(
    "How far the rope must turn round it. 180 is a U-turn, and 360 is once round.", "°", 0, MAX_WRAP, title="At least"
)


class Wrap(Record, frozen=True, kw_only=True):
    """The turn that the rope must make round a solid before its touch counts."""

    way: Annotated[Literal["either", "clockwise", "anticlockwise"], _WAYS] = "either"
    degrees: Annotated[float, _WRAP_DEGREES] = 0.0


def wrap_words(wrap: Wrap) -> str:
    """Return what a wrap asks for, such as "2 turns clockwise" or "90° either way"."""
    turns, way = wrap.degrees / 360, "either way" if wrap.way == "either" else wrap.way
    if wrap.degrees and turns.is_integer():
        return f"{turns:g} turn{'s' * (turns > 1)} {way}"
    return f"{wrap.degrees:g}° {way}" if wrap.degrees else "any touch" if wrap.way == "either" else f"any turn {way}"


def _wrap_summary(wrap: Wrap) -> str:
    if not wrap.degrees and wrap.way == "either":
        return "Any touch counts, as it would without a wrap."
    return f"A touch counts only while the rope from the anchor makes {wrap_words(wrap)} round it."


OptionalMotion = Annotated[
    Motion | None, Part("The path that it follows.", Motion, optional=True, title="Path", idle=_ON_A_CRATE)
]
OptionalSpin = Annotated[Spin | None, Part("How it turns.", Spin, optional=True, since=2, idle=_ON_A_CRATE)]
MarkerMotion = Annotated[
    Motion | None, Part("The path that it follows.", Motion, optional=True, title="Path", since=3, is_rare=True)
]
MarkerSpin = Annotated[Spin | None, Part("How it turns.", Spin, optional=True, since=3, is_rare=True)]
_ORDER = Whole(
    "The rope must touch it, and before any of a higher order.",
    "",
    0,
    1_000_000,
    "any",
    since=2,
    title="Touch order",
    of_rope=True,
)
_MUST_TOUCH = Flag("The goal only counts while the rope touches it.", idle=_WITH_AN_ORDER, of_rope=True)
_MUST_AVOID = Flag("No goal counts while the rope touches it.", since=3, is_rare=True, of_rope=True)
_WRAP = Part(
    "The rope's touch counts only while it turns round it this far.",
    Wrap,
    optional=True,
    summary=_wrap_summary,
    since=3,
    is_rare=True,
    of_rope=True,
    idle=Idle(
        lambda solid: not (solid.must_touch or solid.order is not None or solid.signal),
        "A wrap matters only on a solid that must be touched or sends a signal.",
    ),
)
_SIGNAL = SignalName("The signal that it sends while the rope touches it.", since=2, title="Sends", of_rope=True)
_OPEN_WHEN = Terms(
    "It is a door, which is gone while all of these hold.", since=2, title="Opens when", idle=_ON_A_CRATE
)
_NOT_OF_A_CRATE = "motion", "spin", "open_when"
_PUSHABLE = Flag(
    "It is a crate, which the player can push.",
    since=3,
    is_rare=True,
    idle=Idle(
        lambda solid: any(getattr(solid, name) for name in _NOT_OF_A_CRATE),
        "A solid that has a path, spins or is a door cannot be a crate.",
    ),
)
_GROUP = Text("The group that it belongs to; outer/inner for one inside another.", since=2, is_detail=True)
_PROPERTIES = Properties("Keys and values for your own game.", is_detail=True)


class LevelObject(Record, frozen=True, kw_only=True):
    """The base of everything that is placed in a level. `type` is its name in the file."""

    type: ClassVar[str]

    id: Annotated[str, Text("Names the object in runs, messages and exports.", required=True, is_detail=True)]
    name: Annotated[str, Text("A name of your own for it.", is_detail=True)] = ""
    layer: Annotated[str, Text("The layer that it belongs to.", is_detail=True)] = ""
    group: Annotated[str, _GROUP] = ""
    color: Annotated[str, Color("A colour in place of the usual one.", since=2, title="Colour")] = ""
    properties: Annotated[dict[str, Any], _PROPERTIES] = {}  # noqa: RUF012


class Solid(LevelObject, frozen=True, kw_only=True):
    """A wall: it stops the player and bullets, and the rope wraps on its corners."""

    leading: ClassVar[tuple[str, ...]] = (*SPEEDS, "deadly", "open_when")

    deadly: Annotated[bool, Flag("Touching it loses the game.")] = False
    cuts_rope: Annotated[bool, Flag("The game is lost when the rope touches it.", of_rope=True)] = False
    must_touch: Annotated[bool, _MUST_TOUCH] = False
    must_avoid: Annotated[bool, _MUST_AVOID] = False
    order: Annotated[int | None, _ORDER] = None
    signal: Annotated[str, _SIGNAL] = ""
    wrap: Annotated[Wrap | None, _WRAP] = None
    open_when: Annotated[tuple[str, ...], _OPEN_WHEN] = ()
    motion: OptionalMotion = None
    spin: OptionalSpin = None
    pushable: Annotated[bool, _PUSHABLE] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pushable:
            _require_only_pushed(self)


def _require_only_pushed(crate: Solid) -> None:
    """Raise LevelError if the crate has another way to move. Bulk reading relies on this, so it always runs."""
    for name in _NOT_OF_A_CRATE:
        if getattr(crate, name):
            raise LevelError(f"pushable: a crate moves only when it is pushed, so it cannot have {name}")


class Rect(Solid, frozen=True, kw_only=True):
    """A solid block."""

    type = "rect"

    x: Annotated[float, Number("Its left edge, before turning.")]
    y: Annotated[float, Number("Its top edge, before turning.")]
    width: Annotated[float, Number("Its width, before turning.", minimum=0, maximum=MAX_SPAN)]
    height: Annotated[float, Number("Its height, before turning.", minimum=0, maximum=MAX_SPAN)]
    angle: Angle = 0.0


def _store_clockwise(shape: "Polygon | Region") -> None:
    """Put the shape's points in clockwise order, and drop those that repeat."""
    ring = clockwise_ring(map(to_point, shape.points))
    msgspec.structs.force_setattr(shape, "points", tuple(map(to_pixels, ring)))


class Polygon(Solid, frozen=True, kw_only=True):
    """A solid of any shape, drawn corner by corner."""

    type = "polygon"

    points: Annotated[tuple[XY, ...], Points("Its corners, clockwise.")]
    smooth: Annotated[bool, Flag("Its outline is a curve through its points.", since=2)] = False

    def __post_init__(self) -> None:
        if IS_UNCHECKED.get():
            if self.pushable:
                _require_only_pushed(self)
            return
        super().__post_init__()
        _store_clockwise(self)


class Piece(Polygon, frozen=True, kw_only=True):
    """A polygon that is all or part of a resolved solid. No level file holds one."""

    whole: str  # the solid's id
    called: str  # its type


class Pillar(Solid, frozen=True, kw_only=True):
    """A solid post with equal sides."""

    type = "pillar"
    leading = (
        *("must_touch", "must_avoid", "order", "signal", "wrap", "wrap.way", "wrap.degrees", *SPEEDS),
        *("radius", "sides", "deadly", "cuts_rope", "open_when"),
    )

    x: Annotated[float, Number("Its centre, from the left.")]
    y: Annotated[float, Number("Its centre, from the top.")]
    radius: Annotated[float, Number("From its centre to a corner.", minimum=0)]
    sides: Annotated[int, Whole("How many sides it has.", minimum=3, maximum=1000)] = 4
    angle: Angle = 0.0


@dataclass(frozen=True)
class _Line(Points):
    """The spec of a centre line. Its limits bound the time that the line's area takes to work out."""

    def clean(self, raw: Any) -> Any:
        points: Any = super().clean(raw)
        if not 0 < len(points) <= MAX_LINE_POINTS:
            raise LevelError(f"has {len(points):,} points; a centre line has from 1 to {MAX_LINE_POINTS:,}")
        if has_more_crossings(points, MAX_CROSSINGS):
            raise LevelError(f"meets itself more often than the limit of {MAX_CROSSINGS:,} times")
        return points


_CentreLine = Annotated[tuple[XY, ...], _Line("The points of its centre line.")]
_Smooth = Annotated[bool, Flag("Its centre line is a curve through its points.")]
_WIDTHS = Many(
    "How wide it is at each of its points, in px, if that varies.",
    Number("", minimum=0.1, maximum=MAX_SPAN),
    MAX_LINE_POINTS,
    since=3,
)
_Widths = Annotated[tuple[float, ...], _WIDTHS]
_WITH_WIDTHS = Idle(lambda line: bool(line.widths), "It has a width of its own at each point.")


def _require_a_width_for_each_point(line: "Wall | Corridor") -> None:
    if line.widths and len(line.widths) != len(line.points):
        raise LevelError(f"widths: must have one for each of the {len(line.points):,} points, not {len(line.widths):,}")


class Wall(Solid, frozen=True, kw_only=True):
    """A solid line, which can curve and taper."""

    type = "wall"
    leading = (*SPEEDS, "thickness", "widths", "deadly", "open_when")

    points: _CentreLine
    thickness: Annotated[float, Number("How thick it is.", minimum=0.1, maximum=MAX_SPAN, idle=_WITH_WIDTHS)] = 12.0
    widths: _Widths = ()
    smooth: _Smooth = False
    closed: Annotated[bool, Flag("Its line goes on from the last point to the first.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_a_width_for_each_point(self)


class Corridor(LevelObject, frozen=True, kw_only=True):
    """A passage, which is cut out of the still solids beneath it."""

    type = "corridor"

    points: _CentreLine
    width: Annotated[float, Number("How wide it is.", minimum=0.1, maximum=MAX_SPAN, idle=_WITH_WIDTHS)] = 60.0
    widths: _Widths = ()
    smooth: _Smooth = False

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_a_width_for_each_point(self)


class Region(LevelObject, frozen=True, kw_only=True):
    """An object that covers a polygon, and is no obstacle."""

    points: Annotated[tuple[XY, ...], Points("Its corners, clockwise.")]

    def __post_init__(self) -> None:
        if IS_UNCHECKED.get():
            return
        super().__post_init__()
        _store_clockwise(self)


class Room(Region, frozen=True, kw_only=True):
    """An open space, which is cut out of the still solids beneath it."""

    type = "room"


Carver = Corridor | Room  # the kinds that cut their area out of the static solids that are listed before them
Shaped = Solid | Corridor | Region  # the kinds that have an outline in place of a centre and a symbol


class Placed(LevelObject, frozen=True, kw_only=True):
    """An object that stands at one point and is no obstacle."""

    x: Annotated[float, Number("Its centre, from the left.")]
    y: Annotated[float, Number("Its centre, from the top.")]


class Marker(Placed, frozen=True, kw_only=True):
    """A placed object that is drawn as a symbol."""

    sprite: Annotated[str, ImageName("An image in place of its symbol.", since=2)] = ""


@dataclass(frozen=True)
class Area(Points):
    """The spec of a simple polygon of offsets, or of None. The corners stay in the order in which they are given."""

    each: Pair = _OFFSET
    optional: ClassVar[bool] = True

    def clean(self, raw: Any) -> Any:
        if raw is None:
            return None
        points: Any = super().clean(raw)
        if len(points) < 3:
            raise LevelError(f"must have at least 3 points, not {len(points)}; leave it out for a disc")
        ring = clockwise_ring(map(to_point, points))
        if fault := "encloses nothing" if len(ring) < 3 else outline_fault(ring):
            raise LevelError("encloses nothing" if fault == "has no area" else fault)
        return points


_AREA = Area("A polygon in place of its disc, as offsets from its centre.", since=3, is_rare=True, title="Shape")
_WITH_AN_AREA = Idle(lambda marker: marker.area is not None, "It has an area in place of a disc.")
OptionalArea = Annotated[tuple[XY, ...] | None, _AREA]
DiscRadius = Annotated[float, Number("The radius of its disc.", minimum=0, idle=_WITH_AN_AREA)]


class Decoration(Placed, frozen=True, kw_only=True):
    """A placed object that is only there to be seen."""

    angle: Angle = 0.0
    opacity: Annotated[float, Number("How much it hides what is behind it.", "", 0, 1)] = 1.0
    in_front: Annotated[bool, Flag("It is drawn over the solids. If not, it lies on the floor.")] = True

    @property
    def extent(self) -> XY:
        """The width and height in px, before turning."""
        raise NotImplementedError


def is_cutting_actor(thing: LevelObject) -> bool:
    """Return whether this is a marker that cuts the rope, or whose bullets do."""
    return isinstance(thing, Marker) and getattr(thing, "cuts_rope", False)


def whole_id(thing: LevelObject) -> str:
    """Return the id by which the rules know the object. A piece has that of its solid."""
    return thing.whole if isinstance(thing, Piece) else thing.id


def label(thing: LevelObject) -> str:
    """Return the words by which messages refer to an object."""
    name, kind = whole_id(thing), thing.called if isinstance(thing, Piece) else thing.type
    called = name if name.rstrip("0123456789") == kind else f"{kind} {name}"
    return f"{called} ({thing.name})" if thing.name else called
