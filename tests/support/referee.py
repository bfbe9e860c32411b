"""Judges a rope without computing one, and without the engine's geometry.

Among polygons only one line of each homotopy class enters no solid and has every bend held, so these
checks together prove a rope right. Points are whole hundredths of a pixel, on which GEOS is exact.
"""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, pairwise

import shapely

INTERIORS_MEET = "T********"


def units(xy):
    return round(xy[0] * 100), round(xy[1] * 100)


def assert_enters_no_solid(rope, shapes):
    for a, b in pairwise(rope):
        segment = shapely.LineString([a, b]) if a != b else shapely.Point(a)
        for name, shape in shapes.items():
            assert not segment.relate_pattern(shape, INTERIORS_MEET), f"{a}-{b} enters {name}"


def assert_every_bend_is_held(rope, shapes):
    for a, b, c in zip(rope, rope[1:], rope[2:], strict=False):
        assert _is_held(a, b, c, shapes.values()), f"nothing holds the bend at {b}"


def _is_held(a, b, c, shapes):
    """Cutting the smallest piece off a bend must run into a solid."""
    nips = [(b[0] + (end[0] - b[0]) / 2**22, b[1] + (end[1] - b[1]) / 2**22) for end in (a, c)]
    tip = shapely.Polygon([b, *nips])
    return tip.is_valid and any(tip.relate_pattern(shape, INTERIORS_MEET) for shape in shapes)


def assert_no_crossing(rope):
    stretches = [shapely.LineString(pair) for pair in pairwise(rope) if pair[0] != pair[1]]
    for first, second in combinations(stretches, 2):
        assert not first.crosses(second), f"{first} crosses {second}"


def homotopy_word(line, pins):
    """The line's crossings of a ray that hangs down from each pin, with crossings that undo each other dropped."""
    word = []
    for (ax, ay), (bx, by) in pairwise(line):
        crossed = [
            (abs(x - ax), name)
            for name, (x, y) in pins.items()
            if min(ax, bx) < x < max(ax, bx) and ay + (by - ay) * (x - ax) / (bx - ax) > y
        ]
        for _, name in sorted(crossed):
            if word and word[-1] == (name, bx < ax):
                word.pop()
            else:
                word.append((name, bx > ax))
    return word


@lru_cache
def _deepest_point(area):
    return shapely.maximum_inscribed_circle(area).coords[0]


def pins_in(cores):
    """Return a point deep inside each area. No two are in one column, nor in a column of the lattice."""
    pins = {}
    for number, (name, core) in enumerate(cores.items(), 1):
        inner = _deepest_point(core)
        pins[name] = (Fraction(round(inner[0] * 64), 64) + Fraction(number, 1_000_003), Fraction(inner[1]))
    return pins


def assert_no_side_changes(old_line, rope, cores):
    """`cores` are areas that stayed solid throughout, so the rope cannot have passed over them."""
    pins = pins_in(cores)
    assert homotopy_word(old_line, pins) == homotopy_word(rope, pins), "the rope changed sides"


class Referee:
    """Follows a game. Solids must move less than they are thick, and the player's slides must be short."""

    def __init__(self, game):
        self.game = game
        self.outlines = {}
        self.shapes = {}  # without the open doors
        self.rope = None
        self.check()

    def step(self, **held):
        self.game.step(**held)
        return self.check()

    def check(self):
        state, earlier = self.game.state, dict(self.shapes)
        self.outlines |= {name: shapely.Polygon(map(units, points)) for name, points in state.solids.items()}
        self.shapes = {name: shape for name, shape in self.outlines.items() if name not in state.open}
        rope, player = [units(point) for point in state.rope], units(state.player)
        self._check_player(shapely.Point(player))
        assert rope[-1] == player
        assert_enters_no_solid(rope, self.shapes)
        assert_every_bend_is_held(rope, self.shapes)
        if self.rope and self.rope[0] == rope[0]:  # A rope that is tied anew has no side to keep.
            cores = {name: shape.intersection(earlier[name]) for name, shape in self.shapes.items() if name in earlier}
            assert_no_side_changes([*self.rope, player], rope, cores)
        if not self.game.level.rope.can_cross:
            assert_no_crossing(rope)
        limit = self.game.level.rope.length if state.rope_limit is None else state.rope_limit
        if limit is not None:
            assert state.rope_length <= limit
        self.rope = rope
        return state

    def _check_player(self, centre):
        radius = round(self.game.level.player.radius * 100)
        for name, shape in self.shapes.items():
            assert not shape.contains(centre), f"the player is in {name}"
            assert shape.distance(centre) >= radius - 1e-7, f"the player overlaps {name}"


def degrees_round(rope, shape):
    """The signed sum of the rope's turns at the bends that the shape holds, clockwise on the screen."""
    total = 0
    for a, b, c in zip(rope, rope[1:], rope[2:], strict=False):
        if _is_held(a, b, c, [shape]):
            change = math.atan2(c[1] - b[1], c[0] - b[0]) - math.atan2(b[1] - a[1], b[0] - a[0])
            total += math.degrees(math.remainder(change, math.tau))
    return round(total, 9)


def is_on(rope, shape):
    return shape.intersects(shapely.LineString(rope) if len(set(rope)) > 1 else shapely.Point(rope[0]))


def touch_counts(rope, shape, wrap):
    """Whether the rope's touch of a solid with this wrap, or with None, counts."""
    if not is_on(rope, shape) or wrap is None:
        return is_on(rope, shape)
    turned = degrees_round(rope, shape)
    if wrap.way == "either":
        return abs(turned) >= wrap.degrees
    turned = turned if wrap.way == "clockwise" else -turned
    return turned > 0 and turned >= wrap.degrees
