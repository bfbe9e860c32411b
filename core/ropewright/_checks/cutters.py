"""Warnings about the things that cut the rope."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._game.pressed import pressed_at_first
from ropewright._game.validation import opening_outlines
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.start import Start
from ropewright._kinds.switch import Switch
from ropewright._model.motion import points_at
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor, label
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import centre_of
from ropewright._model.signals import compile_condition
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import near_segment, to_units
from ropewright._sim.geometry.sweep import sight_blocker
from ropewright._sim.rope.contacts import touches
from ropewright._sim.rope.rope import Rope, straight_rope


def _cuts_at_once(thing: LevelObject, rope: Rope, may_send: bool) -> bool:
    """Return whether this surely cuts the first rope in the first tick. `may_send` says that a signal may be on."""
    if isinstance(thing, Solid):
        if not thing.cuts_rope or thing.open_when:
            return False
        outlines = opening_outlines([thing])  # One that is in the rope's way has an error of its own.
        return touches(rope, outlines[0]) and sight_blocker(outlines, rope.pivot.point, rope.point) is None
    radius, when = getattr(thing, "radius", None), getattr(thing, "when", ())
    if not is_cutting_actor(thing) or radius is None:  # A turret has no radius, and cuts only with its bullets.
        return False
    is_on = not (when and may_send) and holds(compile_condition(when), ())
    return is_on and near_segment(rope.pivot.point, rope.point, points_at(thing, 0)[0], to_units(radius)) <= 0


def first_rope_warnings(index: LevelIndex) -> Iterator[Problem]:
    for anchor, start in zip(index.of_kind(Anchor)[:1], index.of_kind(Start), strict=False):
        rope = straight_rope(centre_of(anchor), centre_of(start))
        near = [entry.thing for entry in index.near(rope.box) if not entry.fault]
        may_send = any(isinstance(thing, Solid) and thing.signal for thing in near)
        if any(is_cutting_actor(thing) and getattr(thing, "when", ()) for thing in near):
            may_send = may_send or bool(pressed_at_first(index.of_kind(Switch), index.solids_near))
        for thing in near:
            if _cuts_at_once(thing, rope, may_send):
                yield warning("cut-at-start", f"{label(thing)} lies on the rope at the start, and cuts it", thing)


def cutter_warnings(index: LevelIndex, thing: LevelObject) -> Iterator[Problem]:
    if is_cutting_actor(thing) and not index.has(Anchor):
        yield warning("no-rope", f"{label(thing)} is set to cut the rope, but there is no anchor", thing)
