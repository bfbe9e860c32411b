"""Random layouts of each style. Whether one is a good level is for the generator to find out."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import dist
from random import Random
from typing import Any

import shapely

from ropewright._kinds.anchor import Anchor
from ropewright._kinds.checkpoint import Checkpoint
from ropewright._kinds.goal import Goal
from ropewright._kinds.orb import Orb
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.start import Start
from ropewright._model.level import IdSource, Level, PlayerSettings, RopeSettings
from ropewright._model.objects import Corridor, LevelObject, Motion, Pillar, Rect
from ropewright._sim.geometry.lattice import Point

SIZE = WIDTH, HEIGHT = 960, 540


class _Things(list[LevelObject]):
    def __init__(self) -> None:
        self._ids = IdSource(())

    def put(self, kind: type[LevelObject], **fields: Any) -> None:
        self.append(kind(id=self._ids.new(kind.type), **fields))

    def put_at(self, kind: type[LevelObject], place: Point, **fields: Any) -> None:
        self.put(kind, x=place[0], y=place[1], **fields)

    def level(self, hint: str, **settings: Any) -> Level:
        return Level(size=SIZE, objects=tuple(self), properties={"hint": hint}, **settings)


def _scattered(
    dice: Random, count: int, gap: int, apart_from: list[tuple[Point, int]], area: shapely.Geometry
) -> list[Point]:
    """Return `count` random spots in the area, on a grid of 20 px, or fewer if there is no room for them."""
    grid = ((x, y) for x in range(220, WIDTH - 60, 20) for y in range(70, HEIGHT - 60, 20))
    spots = [spot for spot in grid if shapely.intersects_xy(area, *spot)]
    dice.shuffle(spots)
    taken = list(apart_from)
    for spot in spots:
        if len(taken) < len(apart_from) + count and all(dist(spot, other) >= room for other, room in taken):
            taken.append((spot, gap))
    return [spot for spot, _ in taken[len(apart_from) :]]


def leash(dice: Random, difficulty: int) -> Level:
    """Lay out pickups about as far from the anchor as the goal is, so that each needs nearly all of the rope."""
    things, y = _Things(), dice.choice((190, 270, 350))
    things.put_at(Anchor, (60, y))
    things.put_at(Start, (110, y))
    goal = 880, dice.randrange(110, 431, 40)
    pickups = _scattered(dice, difficulty, 120, [(goal, 120)], shapely.box(520 - 40 * difficulty, 0, *SIZE))
    clear = [((110, y), 130), (goal, 80), *((each, 70) for each in pickups)]
    in_the_way = shapely.MultiPoint([(60, y), goal, *pickups]).convex_hull
    for spot in _scattered(dice, 1 + 2 * difficulty, 110, clear, in_the_way):
        things.put_at(Pillar, spot, radius=dice.choice((24, 30, 36)), sides=8)
    for spot in pickups:
        things.put_at(Pickup, spot)
    things.put_at(Goal, goal)
    return things.level("Fetch every key. When the rope runs out, go back the way you came.")


def weave(dice: Random, difficulty: int) -> Level:
    """Lay out pillars that a rope which cannot cross itself must all touch.

    From difficulty 3 on the goal is beside the anchor, so the way out must leave room for the way back.
    """
    things, (y, goal_y) = _Things(), dice.sample((120, 270, 420), 2)
    things.put_at(Anchor, (40, y))
    things.put_at(Start, (90, y))
    cells = [(240 + 130 * column, 120 + 150 * row) for column in range(5) for row in range(3)]
    for spot in sorted(dice.sample(cells, (2, 4, 6, 8, 11)[difficulty - 1])):
        things.put_at(Pillar, spot, radius=22, sides=8, must_touch=True)
    things.put_at(Goal, (890 if difficulty < 3 else 70, goal_y))
    hint = "Touch every pillar with the rope, which cannot cross itself."
    return things.level(hint, rope=RopeSettings(can_cross=False))


def _branches(dice: Random, columns: int, rows: int, first: Point) -> list[list[Point]]:
    """Return a tree over the cells: its longest way from the first cell, then the ways that branch off."""
    ways, stack = {first: [first]}, [first]
    while stack:
        x, y = stack[-1]
        near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        if fresh := [cell for cell in near if cell not in ways and 0 <= cell[0] < columns and 0 <= cell[1] < rows]:
            stack.append(dice.choice(fresh))
            ways[stack[-1]] = list(stack)
        else:
            stack.pop()
    branches, dug = [], {first}
    for way in sorted(ways.values(), key=len, reverse=True):
        if way[-1] not in dug:
            branches.append(way[sum(cell in dug for cell in way) - 1 :])
            dug.update(way)
    return branches


def _corners(line: list[Point]) -> Iterator[Point]:
    yield line[0]
    yield from (b for a, b, c in zip(line, line[1:], line[2:], strict=False) if a[0] != c[0] and a[1] != c[1])
    yield line[-1]


def maze(dice: Random, difficulty: int) -> Level:
    (columns, rows), width = (
        ((4, 2), (5, 3), (6, 3), (7, 4), (8, 4))[difficulty - 1],
        (84, 68, 56, 46, 38)[difficulty - 1],
    )
    across, down = (10 * ((side - 20) // count // 10) for side, count in zip(SIZE, (columns, rows), strict=True))
    left, top = (WIDTH - across * (columns - 1)) // 2, (HEIGHT - down * (rows - 1)) // 2
    tree = _branches(dice, columns, rows, (0, dice.choice((0, rows - 1))))
    main, *sides = lines = [[(left + across * x, top + down * y) for x, y in branch] for branch in tree]
    things = _Things()
    things.put(Rect, x=0, y=0, width=WIDTH, height=HEIGHT, deadly=True)
    for line in lines:
        things.put(Corridor, points=list(_corners(line)), width=width)
    things.put_at(Start, main[0])
    legs = list(pairwise(main))[1 :: 2 if difficulty < 5 else 1]
    legs = [leg for leg in legs if main[len(main) // 2] not in leg] or legs
    reach = width // 2 + 12
    for a, b in sorted(dice.sample(legs, min(len(legs), (1, 2, 4, 6, 9)[difficulty - 1]))):
        middle, (x, y) = ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2), (0, reach) if a[1] == b[1] else (reach, 0)
        motion = Motion(path=[(2 * x, 2 * y)], speed=40 + 12 * difficulty, phase=dice.randrange(8) / 8)  # type: ignore[arg-type]
        things.put_at(Orb, (middle[0] - x, middle[1] - y), motion=motion)
    for line in sides[::-1][: difficulty - 1]:  # the shortest, since each is walked twice
        things.put_at(Pickup, line[-1])
    if difficulty >= 3:
        things.put_at(Checkpoint, main[len(main) // 2], radius=14)
    things.put_at(Goal, main[-1], radius=min(20, width // 2 - 2))
    return things.level("Touch nothing red.", player=PlayerSettings(radius=4, speed=None))


LAYOUTS: dict[str, Callable[[Random, int], Level]] = {"leash": leash, "weave": weave, "maze": maze}
