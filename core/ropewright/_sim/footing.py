"""The ground under the player, and how it changes the step that they try in a tick."""

from math import isqrt
from typing import NamedTuple

from ropewright._sim.geometry.lattice import ORIGIN, Point, add, scaled, sign, squared_distance, step_towards
from ropewright._sim.track import FINE, stride_at

_FAR = 1 << 48  # The aim of a player who only drifts lies about this many units downstream.


class Footing(NamedTuple):
    """The pace at which the player walks on some ground, and the pace along each axis at which it carries them."""

    pace: int
    flow: Point


def drift_at(flow: Point, tick: int) -> Point:
    """Return how far a flow carries in this tick. The steps add up to the exact flow, and mirror with it."""
    return sign(flow[0]) * stride_at(abs(flow[0]), tick), sign(flow[1]) * stride_at(abs(flow[1]), tick)


def carried_step(footing: Footing, start: Point, aim: Point, tick: int) -> tuple[Point, Point]:
    """Return the target and the aim of a walk that is the player's own step towards `aim`, plus the flow.

    The new aim is where they would be after walking all the way. It does not follow the rounding of each tick's step,
    so a player who is wedged in a corner stays still.
    """
    pace, flow = footing
    target = add(step_towards(start, aim, stride_at(pace, tick)), drift_at(flow, tick))
    if flow == ORIGIN:
        return target, aim
    distance = isqrt(squared_distance(start, aim))
    if not (pace and distance):
        return target, add(start, scaled(flow, _FAR, abs(flow[0]) + abs(flow[1])))
    return target, target if distance * FINE <= pace else add(aim, scaled(flow, distance, pace))
