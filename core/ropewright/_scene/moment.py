"""The state of a level's objects at one tick, as a picture needs it."""

from collections.abc import Collection, Container, Mapping
from typing import NamedTuple

from ropewright._scene.dial import whole_degrees
from ropewright._scene.stage import Spot
from ropewright._sim.geometry.angles import TURN, rotated, rotation
from ropewright._sim.geometry.lattice import ORIGIN, Point, add
from ropewright._sim.mover import Mover
from ropewright._sim.state import GameState, Pose
from ropewright._sim.system import MarkerState
from ropewright._sim.systems.goal_rope import counted_ids, forbidden_ids, out_of_order
from ropewright._sim.world import World


class Placement(NamedTuple):
    """The turn about its pivot, and then the offset, that take a moving object from its drawn place."""

    offset: Point
    angle: int
    pivot: Point


class Moment(NamedTuple):
    """The state of a level's objects, by their ids. The editor's canvas makes one without a game."""

    markers: Mapping[str, MarkerState]  # A marker that has been collected is absent.
    placements: Mapping[str, Placement]
    sending: Container[object] = ()
    signals: Container[str] = ()
    touched: Collection[str] = ()
    out_of_order: Container[str] = ()
    open: Container[str] = ()
    bullet_count: int = 0
    forbidden: Collection[str] = ()  # These are the must-avoid solids that the rope is on.
    wound: Mapping[str, int] | None = None  # This holds the rope's clockwise degrees round each solid with a wrap.


def placement_of(mover: Mover | None, pose: Pose) -> Placement:
    return Placement(pose[0], pose[1] % TURN, mover.spin.pivot if mover and mover.spin else ORIGIN)


def moment_of(world: World, state: GameState) -> Moment:
    solids = world.solids
    return Moment(
        {marker.id: marker for system in world.active for marker in system.markers(world, state)},
        {solids[key].id: placement_of(world.movers.get(key), pose) for key, pose in world.poses.items()},
        state.sending,
        state.signals,
        set(counted_ids(world, state.rope)),
        {solids[key].id for key in out_of_order(world, state.rope)},
        {solids[key].id for key in state.open},
        sum([system.bullet_count(state) for system in world.active]),
        forbidden_ids(world, state.rope),
        {solids[key].id: whole_degrees(gauge.measure(state.rope)) for key, gauge in world.wraps.items()},
    )


def placed(point: Point, placement: Placement) -> Point:
    offset, angle, pivot = placement
    return add(rotated(point, pivot, rotation(angle)) if angle else point, offset)


def place_of(spot: Spot, moment: Moment) -> Point:
    """Return where the spot is at this moment."""
    if spot.id in moment.markers:
        return moment.markers[spot.id].centre
    return placed(spot.place, moment.placements[spot.id]) if spot.id in moment.placements else spot.place
