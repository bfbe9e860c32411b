"""A stage: what is known about a level's picture before play. `_drawing` builds it, and it travels as data."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._scene.primitives import Figure, GlyphPart
from ropewright._sim.conditions import Condition
from ropewright._sim.geometry.lattice import Box, Point

Glyph = tuple[GlyphPart, ...]


class Colours(NamedTuple):
    """The colours of a game that belong to no single object."""

    floor: str
    grid: str  # It is empty for a floor that the designer has coloured.
    ink: str  # It stands out from the floor.
    danger: str
    goal: str
    bullet: str
    player: str
    rope: Sequence[str]  # These run from a slack rope to a taut one.


class AreaLooks(NamedTuple):
    """The area of a marker at its drawn place, with a look for each state."""

    box: Box  # This holds every place that it can be in.
    symbol: Point  # The marker's symbol is here, since its centre may lie outside the area.
    shift: Point  # This leads from the centre to the symbol.
    plain: Sequence[Any]
    lit: Sequence[Any]
    dim: Sequence[Any]


class Actor(NamedTuple):
    """A marker that has rules, and so may move, light up or vanish."""

    id: str
    radius: int
    colour: str
    glyphs: tuple[Glyph, Glyph]  # The second is shown while it is alert, or sends its signal.
    system: str = ""  # The name of the system that gives it overlays, or empty if it has none.
    row: int = 0  # Its place in that system's table.
    orbit: int = 0  # The radius of an orbit that travels along a path, or else 0.
    area: AreaLooks | None = None


class Body(NamedTuple):
    """A solid that moves, opens or lights up, or several that touch and do so as one. It has a look for each state."""

    id: str
    box: Box  # This holds every place that it can be in.
    plain: Sequence[Any]
    lit: Sequence[Any]
    open: Sequence[Any]
    colour: str  # This one colour stands for it.
    own_box: Box | None = None  # This holds it at its drawn place, if it can be pushed anywhere.


class Tag(NamedTuple):
    """A badge or a number that an object wears. `shows` says which of its glyphs is the one to draw.

    "sending" and "touch" have a glyph for off and one for on, and "touch" a third for being out of order.
    "forbidden" is on while the rope is on its own must-avoid solid, and "barred" while it is on any.
    "condition" has one for each step from none of `senders` being on to all, and the last is for when it holds.
    """

    shows: str
    glyphs: Sequence[Glyph]
    condition: Condition = ()
    senders: Sequence[str] = ()


class Spot(NamedTuple):
    """A point that goes wherever an object goes."""

    id: str  # It is empty for a junction of wires, which stays put.
    place: Point  # Where it is while the object is at its drawn place.
    radius: int  # A marker's radius, or 0.


class Dial(NamedTuple):
    """The curved arrow of a solid's wrap. It stays upright while the solid spins."""

    way: int  # It is 1 for clockwise, -1 for anticlockwise, and 0 for either.
    degrees: int
    radius: int
    colour: str
    floor: str
    danger: str
    counts: Sequence[Glyph]  # A wrap of a turn or more has one for each number of whole turns, and one for all.
    count_size: float = 1.0  # Their figure is this many times as large as its digits, so that a long number fits.


class Label(NamedTuple):
    """An object's row of tags, and the number under it."""

    spot: Spot
    tags: Sequence[Tag]
    shifts: Sequence[tuple[float, float]]  # Each tag's place in the row, as in a Figure.
    caption: Glyph = ()
    caption_size: float = 1.0  # Its figure is this many times as large as a tag's, so that a long number fits.
    dial: Dial | None = None


class Wire(NamedTuple):
    """A wire, which is lit while any of `senders` is on."""

    colour: str
    start: Spot
    end: Spot
    senders: Sequence[str]


class Pattern(NamedTuple):
    """The marks on a floor. They stand in rows, and travel along them."""

    id: str
    outline: Sequence[Point]
    box: Box
    origin: Point  # One mark is here at tick 0.
    step: Point  # This points along the rows, and is as long as a mark's radius.
    radius: int
    pace: int
    glyphs: Sequence[Glyph]  # These take turns.
    idle_glyphs: Sequence[Glyph]  # These take their place while the floor is off.


class Stage(NamedTuple):
    """The data that a scene needs besides the game. The still walls and art are apart, for painters to cache."""

    colours: Colours
    background: Sequence[Any]
    player: Glyph
    anchor: Figure | None
    actors: Sequence[Actor]
    bodies: Sequence[Body]
    labels: Sequence[Label]
    wires: Sequence[Wire]
    bullet_saws: Sequence[tuple[str, Figure]] = ()  # These lie under cutting bullets, by the id of what fires them.
    patterns: Sequence[Pattern] = ()
