"""Simpler forms of a level to plan on. Only a replay of the level itself confirms what is found in them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ropewright._game.validation import find_errors
from ropewright._geometry.arrays import meeting
from ropewright._kinds import kind_of
from ropewright._model.level import Level, area_of, with_checked_objects
from ropewright._model.motion import points_at
from ropewright._model.objects import LevelObject, Piece, Solid, whole_id
from ropewright._model.shapes import centre_of, is_crate, is_mover, must_be_touched, stops_of
from ropewright._model.signals import Term, compile_condition, read_term
from ropewright._model.table import table_of
from ropewright._model.wiring import signal_of
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import ORIGIN, Point, add, box_around, subtract, to_pixels
from ropewright._solver.figures import halted_marker

_KEPT = ("id", "name", "deadly", "cuts_rope", "must_touch", "must_avoid", "wrap", "order", "signal", "open_when")
_LARGE, _SURROUNDINGS = 500, 40_000  # objects; units
_FAR_END = " at its far end"


def is_hazard(thing: LevelObject) -> bool:
    rules = kind_of(thing).rules
    return bool(rules and rules.loss)


def is_moving(thing: LevelObject) -> bool:
    """Return whether the object is a solid or a target that moves."""
    return is_mover(thing) and (isinstance(thing, Solid) or kind_of(thing).is_target)


def is_gate(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and bool(thing.motion and thing.motion.mode == "gate" and thing.motion.when)


def halted(solid: Solid, tick: int = 0, step: Point = ORIGIN, **changes: Any) -> Solid:
    """Return a still copy of the solid, where it is at this tick and shifted by this step."""
    fields = {name: getattr(solid, name) for name in _KEPT}
    fields |= {"whole": whole_id(solid), "called": getattr(solid, "called", solid.type)} | changes
    return Piece(points=tuple(to_pixels(add(point, step)) for point in points_at(solid, tick)), **fields)


def _far_end(gate: Solid) -> Iterator[Solid]:
    """Yield a door that stands for the gate at the end of its path, if one term can say when it is there."""
    assert gate.motion is not None
    need, signal = read_term(gate.motion.when[0])
    if len(gate.motion.when) == 1 and need != "all" and not (gate.spin or gate.open_when or gate.motion.phase):
        names = {"id": gate.id + _FAR_END, "whole": whole_id(gate) + _FAR_END}
        opposite = (str(Term("some" if need == "not" else "not", signal)),)
        step = stops_of(gate.motion)[-1]
        yield halted(gate, 0, step, open_when=opposite, must_touch=False, order=None, signal="", **names)


def _stand_ins(solid: Solid, halt_at: int | None) -> Iterator[Solid]:
    """Yield what stands for a mover: a still solid, nothing, or a door that is open while its signal runs it."""
    waits = [drive.when for drive in (solid.motion, solid.spin) if drive]
    if must_be_touched(solid) or solid.signal or (halt_at is not None and not is_gate(solid)):
        yield halted(solid, 0 if any(waits) else halt_at or 0)
    elif not solid.open_when and (is_gate(solid) or not any(holds(compile_condition(when), ()) for when in waits)):
        yield halted(solid, open_when=waits[0])


def relaxed(level: Level, halt_at: int | None) -> Level:
    """Return the level with no hazard or time limit, a cursor, gates as doors, and other movers absent or halted.

    Solids halt at the tick `halt_at`, and targets after that many hundredths of their way. Crates are then absent too,
    in the hope that the player pushes them out of the way.
    """

    def build(has_far_ends: bool) -> Level:
        things: list[LevelObject] = []
        for thing in level.objects:
            if isinstance(thing, Solid) and is_moving(thing):
                things += _stand_ins(thing, halt_at)
                things += _far_end(thing) if has_far_ends and is_gate(thing) else ()
            elif is_moving(thing):
                things.append(halted_marker(thing, halt_at or 0))
            elif is_crate(thing) and halt_at is not None and not (must_be_touched(thing) or signal_of(thing)):
                continue
            elif not is_hazard(thing):
                things.append(thing)
        settings = replace(level, objects=(), player=replace(level.player, speed=None), time_limit=None)
        return with_checked_objects(settings, things)

    full = build(has_far_ends=True)
    return build(has_far_ends=False) if any(map(is_gate, level.objects)) and any(find_errors(full)) else full


def cropped(level: Level) -> Level | None:
    """Return the surroundings of the start and the targets, if they are a small part of a large level."""
    table, area = table_of(level.objects), area_of(level)
    places = [centre_of(thing) for thing in table.at(table.dynamic_rows) if _is_landmark(thing)]
    window = box_around(places, _SURROUNDINGS)
    is_kept = meeting(table.swept_boxes, window)
    if len(table) < _LARGE or 4 * is_kept.sum() > len(table):
        return None
    corner, far = (max(area[0], window[0]), max(area[1], window[1])), (min(area[2], window[2]), min(area[3], window[3]))
    if corner[0] >= far[0] or corner[1] >= far[1]:
        return None
    frame = replace(level, objects=(), origin=to_pixels(corner), size=to_pixels(subtract(far, corner)))
    return with_checked_objects(frame, table.where(is_kept))


def _is_landmark(thing: LevelObject) -> bool:
    return kind_of(thing).is_single or kind_of(thing).is_target or must_be_touched(thing)
