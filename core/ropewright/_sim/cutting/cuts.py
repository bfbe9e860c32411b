"""The cuts that the rules ask about, one for each way in which the rope comes to a new place."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

from ropewright._sim.cutting.sweeps import BladeFinder, Cut, first_cut, funnel_phases
from ropewright._sim.cutting.tightening import is_passed_over
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_around,
    segment_box,
    squared_distance,
    subtract,
)
from ropewright._sim.geometry.sweep import END, is_buried, obstruction
from ropewright._sim.rope.pegs import FINISH, Phase, Ratio
from ropewright._sim.rope.pushing import RopeLost
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.tighten import Pull
from ropewright._sim.state import GameState
from ropewright._sim.world import World

Result = TypeVar("Result")


def blades_near(world: World, state: GameState, box: Box) -> list[Disc]:
    """Return the blades that are switched on, and whose boxes meet this one."""
    (left, top, right, bottom), names = box, world.cutting
    return [
        disc
        for system in (() if world.is_harmless else world.active)
        for disc in system.hazards(world, state, box)
        if disc.id in names
        and left - disc.radius <= disc.centre[0] <= right + disc.radius
        and top - disc.radius <= disc.centre[1] <= bottom + disc.radius
    ]


def _is_spent(world: World, state: GameState, blade: Disc) -> bool:
    """Return whether the blade is a bullet that a solid has run into in this tick, and is about to be removed."""
    _, centre, radius = blade
    box = segment_box(centre, centre, radius)
    if not any(system.bullet_count(state) and blade in system.hazards(world, state, box) for system in world.active):
        return False
    for outline in world.obstacles.ever_near(box):
        key, gone = outline.key, ORIGIN
        if key in world.movers and key not in world.crates:
            course = world.movers[key].course(state)
            gone = (
                subtract(world.poses[key][0], course.pose(0)[0])
                if course.times() == [END] and not course.is_turning
                else ORIGIN
            )
        is_hit = is_buried([outline], centre, radius) or obstruction([outline], centre, add(centre, gone), radius)
        if is_hit and key not in world.obstacles.absent:
            return True
    return False


def _true_cut(world: World, state: GameState, search: Callable[[BladeFinder], Cut | None]) -> Cut | None:
    """Return the first cut that a search finds among the blades which are not spent."""
    spent: list[Disc] = []
    while True:
        cut = search(lambda box: [blade for blade in blades_near(world, state, box) if blade not in spent])
        if cut is None or not _is_spent(world, state, cut.blade):
            return cut
        spent.append(cut.blade)


def blade_on(world: World, state: GameState, rope: Rope) -> str | None:
    """Return the id of a blade that lies on the rope. One that also touches the player kills them instead."""
    names = [
        name
        for name, centre, radius in blades_near(world, state, rope.box)
        if world.stretches.is_within(rope, centre, radius)
        and squared_distance(centre, state.player) > (radius + world.radius) ** 2
    ]
    return min(names, default=None)


def cut_on_leg(world: World, state: GameState, before: Rope, after: Rope) -> Cut | None:
    """Return the first cut while the player makes the straight move that takes one rope to the other."""
    if before.point == after.point:
        return None
    return _true_cut(world, state, lambda near: first_cut(funnel_phases(before, after), FINISH, near, False))


def push_past_blades(world: World, state: GameState, key: int, push: Callable[[list[Phase]], Result]) -> Result:
    """Return the result of a push of the rope by the solid with this key. Raises RopeLost, for a blade too.

    `push` is given the list in which to note its phases.
    """
    phases: list[Phase] = []

    def require_uncut(end: Ratio) -> None:
        if cut := _true_cut(world, state, lambda near: first_cut(phases, end, near, True)):
            cutting = RopeLost("cut", key, Ratio(cut.time, END))
            cutting.by = cut.blade.id
            raise cutting

    try:
        result = push(phases)
    except RopeLost as loss:
        require_uncut(loss.time)
        raise loss
    require_uncut(FINISH)
    return result


def is_blade_near_change(world: World, state: GameState, earlier: Rope | None, margin: int) -> bool:
    """Return whether a blade is within the margin of the box round the stretches that have changed since `earlier`."""
    if earlier is None or state.rope is None or earlier is state.rope:
        return False
    old, new = list(pairwise(earlier.points())), list(pairwise(state.rope.points()))
    old_set, new_set = set(old), set(new)
    changed = [each for each in old if each not in new_set] + [each for each in new if each not in old_set]
    ends: list[Point] = [point for stretch in changed for point in stretch]
    return bool(ends and blades_near(world, state, box_around(ends, margin)))


def cut_by_tightening(world: World, state: GameState, rope: Rope, pulls: Sequence[Pull]) -> str | None:
    """Return the id of a blade that the rope leaves or passes over as it tightens. Where it ends up is not tested."""
    passed = [each.id for each in blades_near(world, state, rope.box) if is_passed_over(each, pulls, world.obstacles)]
    return blade_on(world, state, rope) or min(passed, default=None)
