"""The time that is left of a level's limit. Its last seconds are shown on the player, where the eyes are."""

from typing import Any

from ropewright._scene.overlays import draw_countdown
from ropewright._scene.primitives import Group, Paint, TextLine, circle
from ropewright._scene.stage import Colours
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Point
from ropewright._sim.overlays import countdown
from ropewright._sim.track import TICKS_PER_SECOND

_LAST_SECONDS = ("1", "2", "3", "4", "5")
_LAST_TICKS = len(_LAST_SECONDS) * TICKS_PER_SECOND


def ticks_left(time_limit: int | None, tick: int) -> int | None:
    """Return how many more ticks may be played, or None if the level has no time limit."""
    return None if time_limit is None else max(0, time_limit - tick)


def is_running_out(left: int | None) -> bool:
    return left is not None and left <= _LAST_TICKS


def draw_last_seconds(left: int, player: Point, radius: int, zoom: float, colours: Colours) -> list[Any]:
    """Return an arc round the player that runs out, and beside it the number of seconds, which keeps its size."""
    if not 0 < left <= _LAST_TICKS:
        return []
    pixel = max(1, round(UNITS_PER_PIXEL / zoom))
    ring = max(radius, 11 * pixel)
    place = player[0] + ring + 20 * pixel, player[1] - ring - 6 * pixel
    number = TextLine(
        _LAST_SECONDS[(left - 1) // TICKS_PER_SECOND], 6 * pixel, 17 * pixel, 20 * pixel, colours.floor, False
    )
    return [
        draw_countdown(countdown(player, ring, left / _LAST_TICKS), ring, colours.danger),
        circle(place, 12 * pixel, Paint(colours.ink, colours.floor)),
        Group([number], None, 1.0, place),
    ]
