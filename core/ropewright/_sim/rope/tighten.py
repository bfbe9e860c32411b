"""Moving the rope's end among solids that stand still."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import Point, box_around, sign, subtract, turn
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.rings import convex_hull
from ropewright._sim.geometry.wedges import inside_bend
from ropewright._sim.rope.rope import Rope


class Pull(NamedTuple):
    """A step of a tightening, in which a loose bend gives way."""

    laid: list[Point]  # the line from the anchor to that bend
    ring: list[Point]  # the outline of the area that the step sweeps


def dragged(rope: Rope, end: Point, obstacles: Obstacles) -> Rope:
    """Return the taut rope after its end has gone straight to `end`, by a way that is open to a point.

    Each bend that no corner holds is replaced by the shortest way round whatever lies inside it.
    That shortens the rope without crossing a solid, and a rope with every bend held is the shortest.
    """
    ahead = [end]  # the points still to lay, the next one last
    while ahead:
        onward = ahead[-1]
        if onward == rope.point:
            ahead.pop()
        elif rope.before is None or _is_held(rope.before.point, rope.point, onward, obstacles):
            rope = Rope(ahead.pop(), rope)
        else:
            ahead += reversed(_way_round(rope.before.point, rope.point, onward, obstacles))
            rope = rope.before
    return rope


def tightened(line: Sequence[Point], obstacles: Obstacles, pulls: list[Pull] | None = None) -> list[Point]:
    """Return the taut form of any line that enters no solid. Its inner points may have fractions for coordinates.

    If a list of `pulls` is given, each step is added to it.
    """
    laid, ahead = [line[0]], list(line[:0:-1])
    while ahead:
        if ahead[-1] == laid[-1]:
            ahead.pop()
        elif len(laid) == 1 or _is_held(laid[-2], laid[-1], ahead[-1], obstacles):
            laid.append(ahead.pop())
        else:
            way = _way_round(laid[-2], laid[-1], ahead[-1], obstacles)[::-1]
            if pulls is not None:
                pulls.append(Pull(list(laid), [laid[-2], laid[-1], ahead[-1], *way]))
            laid.pop()
            ahead += way
    return laid


def _is_held(a: Point, b: Point, c: Point, obstacles: Obstacles) -> bool:
    for outline in obstacles.near((*b, *b)):
        if (wedge := outline.wedge_at(b)) and inside_bend(wedge, subtract(a, b), subtract(c, b)):
            return True
    return False


def _way_round(a: Point, b: Point, c: Point, obstacles: Obstacles) -> list[Point]:
    """Return the corners that catch the rope a-b-c as it is pulled towards the line a-c, in order from a."""
    side = sign(turn(a, b, c))
    if side == 0:
        return []
    box = left, top, right, bottom = box_around((a, b, c))
    caught = []
    for outline in obstacles.near(box):
        for before, at, after in outline.corners_near(box):
            if not (left <= at[0] <= right and top <= at[1] <= bottom) or side * turn(c, a, at) <= 0:
                continue
            from_first, from_second = side * turn(a, b, at), side * turn(b, c, at)
            if from_first < 0 or from_second < 0 or at == b:
                continue
            # A corner on the rope itself catches it only if its solid lies on the triangle's side.
            if from_first == 0 and side * (turn(a, b, before) + turn(a, b, after)) <= 0:
                continue
            if from_second == 0 and side * (turn(b, c, before) + turn(b, c, after)) <= 0:
                continue
            caught.append(at)
    if len(caught) < 2:
        return caught
    hull = convex_hull([a, c, *caught])[::side]
    first = hull.index(a)
    return (hull[first:] + hull[:first])[1:-1]
