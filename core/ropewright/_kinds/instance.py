"""A placed prefab."""

from typing import Annotated

from ropewright._kinds.glyph import Colour, Shape, polygon
from ropewright._kinds.kind import Kind, Tool, only_restricts
from ropewright._model.fields import Flag, Number
from ropewright._model.objects import Angle, Placed
from ropewright._model.overrides import Overrides, OverridesSpec
from ropewright._model.paths import FileName

_TEMPO = Number("The paths and spins inside run this many times as fast.", "", 0.01, 100, since=3, timing="rate")
_OVERRIDES = OverridesSpec("Values in place of the prefab's, by the id of an object there and then by field.", since=3)


class Instance(Placed, frozen=True, kw_only=True):
    """A copy of a prefab, which follows every change to it."""

    type = "instance"
    leading = ("prefab", "tempo", "phase")
    prefab: Annotated[str, FileName("The level file that it shows.", required=True)]
    angle: Angle = 0.0
    flip: Annotated[bool, Flag("Left and right change places, before it is turned.")] = False
    phase: Annotated[float, Number("It is added to the phase of every motion inside.", "", 0, 1)] = 0.0
    tempo: Annotated[float, _TEMPO] = 1.0
    overrides: Annotated[Overrides, _OVERRIDES] = {}  # noqa: RUF012


_GLYPH = (Shape(polygon((0, -1), (1, 0), (0, 1), (-1, 0)), "tint", "own"),)
KIND = Kind(Instance, Tool("", "reuse", "own"), Colour("#7fd0ff", "#1479b8"), _GLYPH, version=2, freedom=only_restricts)
