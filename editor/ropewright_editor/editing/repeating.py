"""Copies of the selection in a grid, round a circle or along a line. Each function gives what one undo step puts."""

from collections.abc import Sequence
from functools import partial
from math import atan2, degrees, dist, hypot
from typing import Annotated, Any, NamedTuple

import shapely

from ropewright import Instance, LevelError, LevelObject, Orb, Polygon
from ropewright._api.fields import Flag, Number, Record, Whole
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    XY,
    Box,
    Point,
    box_around,
    subtract,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._api.levels import area_of, require_object_count
from ropewright._api.objects import MAX_SPIN, Region, centre_line, label, motion_of, outline_of, pivot_of, spin_of
from ropewright._api.scene import polar
from ropewright_editor.document.arranging import Placing, copies_by
from ropewright_editor.document.document import Document
from ropewright_editor.document.groups import scope_of
from ropewright_editor.document.spinning import FIRST_SPIN, can_spin, why_no_spin
from ropewright_editor.document.transforms import Traced, altered, bounds_of, middle_of, moved, rotated, with_pivot_at

_PhaseStep = Annotated[float, Number("How much further on in its cycle each copy moves: 1/8 makes a wave.", "", -1, 1)]
_Count = Annotated[int, Whole("How many there will be, with the first.", minimum=2, maximum=1000)]
_Turns = Annotated[bool, Flag("Each copy turns with the line. If not, all face as the first does.")]


class Repetition(Record, frozen=True, kw_only=True):
    """Copies the selection into a row or a grid, of which it is the first cell."""

    columns: Annotated[int, Whole("How many across.", minimum=1, maximum=1000)] = 3
    rows: Annotated[int, Whole("How many down.", minimum=1, maximum=1000)] = 1
    step_across: Annotated[float, Number("From one column to the next.")]
    step_down: Annotated[float, Number("From one row to the next.")]
    phase_step: _PhaseStep = 0.0

    @property
    def count(self) -> int:
        return self.columns * self.rows


class Circle(Record, frozen=True, kw_only=True):
    """Copies the selection round a circle that passes through it."""

    count: _Count = 8
    radius: Annotated[float, Number("From the centre to the middle of each. Changing it moves the centre.", minimum=0)]
    orbit: Annotated[float, Number("How fast all go round the centre, clockwise.", "°/s", -MAX_SPIN, MAX_SPIN)] = 0.0
    phase_step: _PhaseStep = 0.0
    arc: Annotated[float, Number("How much of the circle they fill, clockwise.", "°", -360, 360)] = 360.0
    turn_copies: _Turns = True
    centre_x: Annotated[float, Number("The circle's centre, from the left.")]
    centre_y: Annotated[float, Number("The circle's centre, from the top.")]


class AlongLine(Record, frozen=True, kw_only=True):
    """Spreads the selection and its copies evenly along the line."""

    count: _Count = 8
    phase_step: _PhaseStep = 0.0
    turn_copies: _Turns = True


class _Placement(NamedTuple):
    """The place of one copy's middle in px, and the angle in degrees by which it is turned."""

    at: XY
    angle: float


def _phased(thing: LevelObject, shift: float) -> dict[str, Any]:
    """Return the fields that put the object further on in its cycle."""

    def later(phase: float) -> float:
        return round((phase + shift) % 1, 6) % 1

    if shift and isinstance(thing, Instance):
        return {"phase": later(thing.phase)}
    motion = motion_of(thing)
    return {"motion": altered(motion, phase=later(motion.phase))} if shift and motion and motion.mode != "gate" else {}


def _copied(
    document: Document, things: Sequence[LevelObject], placings: Sequence[Placing], phase_step: float
) -> list[LevelObject]:
    if phase_step and not any(_phased(thing, phase_step) for thing in things):
        raise LevelError("only an instance, or something that follows a path, has a phase")
    return copies_by(document, things, placings, scope_of(document)) if placings else []


def in_grid(document: Document, plan: Repetition) -> list[LevelObject]:
    def place(row: int, column: int, thing: LevelObject, **fields: Any) -> LevelObject:
        fields |= _phased(thing, plan.phase_step * (row + column))
        return moved(thing, (column * across, row * down), **fields)

    require_object_count(len(document.index) + (plan.count - 1) * len(document.selection))
    across, down = to_point((plan.step_across, plan.step_down))
    cells = ((row, column) for row in range(plan.rows) for column in range(plan.columns))
    placings = [partial(place, row, column) for row, column in cells if row * down or column * across]
    return _copied(document, document.selected, placings, plan.phase_step)


def middle_of_all(document: Document, things: Sequence[LevelObject]) -> Point:
    return middle_of(bounds_of(things, document.index.measuring_assets))


def _at_placements(
    document: Document, things: Sequence[LevelObject], placements: Sequence[_Placement], phase_step: float
) -> list[LevelObject]:
    """Put a copy of the objects at each placement. The objects themselves go to the first."""

    def place(number: int, thing: LevelObject, **fields: Any) -> LevelObject:
        at, angle = placements[number]
        turned = rotated(thing, to_pixels(middle), angle)
        return moved(turned, subtract(to_point(at), middle), **fields, **_phased(turned, phase_step * number))

    require_object_count(len(document.index) + (len(placements) - 1) * len(things))
    middle, placings = middle_of_all(document, things), [partial(place, number) for number in range(len(placements))]
    return [*map(placings[0], things), *_copied(document, things, placings[1:], phase_step)]


def _centre_beside(middle: Point, radius: int, margin: int, area: Box) -> Point:
    """Return the centre below the middle, or on whichever side keeps the most of the ring in the level."""

    def overhang(centre: Point) -> int:
        ring = box_around([centre], radius + margin)
        return sum(max(0, area[axis] - ring[axis]) + max(0, ring[axis + 2] - area[axis + 2]) for axis in (0, 1))

    x, y = middle
    return min(((x, y + radius), (x, y - radius), (x + radius, y), (x - radius, y)), key=overhang)


def first_circle(document: Document) -> Circle:
    """Propose a circle about the pivot of what orbits already, or else beside the selection. Still orbs will orbit."""
    things = document.selected
    middle = middle_of_all(document, things)
    left, top, right, bottom = bounds_of(things, document.index.measuring_assets)
    spin = spin_of(things[0])
    if spin and all(map(can_spin, things)) and (radius := dist(pivot_of(things[0]), middle)) > UNITS_PER_PIXEL:
        x, y = to_pixels(pivot_of(things[0]))
        return Circle(radius=round(radius) / UNITS_PER_PIXEL, orbit=spin.speed, centre_x=x, centre_y=y)
    span = max(right - left, bottom - top)
    radius = max(60, round(1.5 * span / UNITS_PER_PIXEL, -1))
    x, y = to_pixels(_centre_beside(middle, to_units(radius), span // 2, area_of(document.settings)))
    orbit = FIRST_SPIN.speed if all(isinstance(thing, Orb) and not thing.motion for thing in things) else 0
    return Circle(radius=radius, orbit=orbit, centre_x=x, centre_y=y)


def circle_through(middle: Point, proposed: Circle, plan: Circle, edited: str) -> Circle:
    """Return the circle with its centre moved to suit an edited radius, or with the radius that its centre gives."""
    x, y = to_pixels(middle)
    if edited != "radius":
        return altered(plan, radius=round(dist((x, y), (plan.centre_x, plan.centre_y)), 2))
    guide = proposed if (plan.centre_x, plan.centre_y) == (x, y) else plan
    dx, dy = polar(plan.radius, degrees(atan2(guide.centre_y - y, guide.centre_x - x)))
    centre_x, centre_y = to_pixels(to_point((x + dx, y + dy)))
    return altered(plan, centre_x=centre_x, centre_y=centre_y)


def round_circle(document: Document, plan: Circle) -> list[LevelObject]:
    things, centre = document.selected, (plan.centre_x, plan.centre_y)
    if plan.orbit and (still := next((thing for thing in things if not can_spin(thing)), None)):
        raise LevelError(f"{label(still)} cannot orbit: {why_no_spin([still])}")
    dx, dy = to_pixels(subtract(middle_of_all(document, things), to_point(centre)))
    radius, first = hypot(dx, dy), degrees(atan2(dy, dx))
    pitch = plan.arc / (plan.count - (abs(plan.arc) < 360))
    placements = []
    for turn in (number * pitch for number in range(plan.count)):
        x, y = polar(radius, first + turn)
        placements.append(_Placement((centre[0] + x, centre[1] + y), turn * plan.turn_copies))
    placed = _at_placements(document, things, placements, plan.phase_step)
    if not plan.orbit:
        return placed
    spun = (altered(thing, spin=altered(spin_of(thing) or FIRST_SPIN, speed=plan.orbit)) for thing in placed)
    return [with_pivot_at(thing, to_point(centre)) for thing in spun]


def guide_in(document: Document) -> tuple[list[LevelObject], list[Point]] | None:
    """Return the rest of the selection and the line to follow, if a lone line or outline was selected last."""
    guide = document.thing(document.selection[-1])
    rest = [thing for thing in document.selected if thing is not guide]
    if not (rest and isinstance(guide, Traced)) or (guide.group and guide.group == rest[0].group):
        return None
    if isinstance(guide, Polygon | Region):
        return rest, [*outline_of(guide), *outline_of(guide)[:1]]
    return rest, [*centre_line(guide)]


def along_line(
    document: Document, things: Sequence[LevelObject], line: Sequence[Point], plan: AlongLine
) -> list[LevelObject]:
    if len(set(line)) < 2:
        raise LevelError("the line has no length")
    track = shapely.LineString(line)
    pitch = track.length / (plan.count - (line[0] != line[-1]))

    def spot(distance: float) -> XY:
        x, y = track.interpolate(min(max(distance, 0), track.length)).coords[0]
        return x, y

    def heading(distance: float) -> float:
        (x, y), (next_x, next_y) = spot(distance - 1), spot(distance + 1)
        return degrees(atan2(next_y - y, next_x - x))

    placements = [
        _Placement(to_pixels((round(x), round(y))), round(heading(gone) - heading(0), 2) * plan.turn_copies)
        for gone in (number * pitch for number in range(plan.count))
        for x, y in [spot(gone)]
    ]
    return _at_placements(document, things, placements, plan.phase_step)
