"""Hypothesis strategies for crowded scenes on a coarse grid, where edges and corners coincide all the time."""

import msgspec
from hypothesis import assume
from hypothesis import strategies as st

import ropewright as rw
from support.levels import level, path, spin

CELL = 10  # px
CELLS = 9

SHAPES = [
    [(0, 0), (1, 0), (1, 1), (0, 1)],
    [(0, 0), (3, 0), (3, 1), (0, 1)],
    [(0, 0), (1, 0), (1, 3), (0, 3)],
    [(1, 0), (2, 1), (1, 2), (0, 1)],
    [(0, 0), (2, 0), (0, 2)],
    [(0, 0), (3, 1), (1, 2)],
    [(0, 0), (1, 0), (2, 0), (2, 2), (0, 2)],
    [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (0, 2)],
    [(0, 0), (1, 0), (1, 1), (2, 1), (2, 0), (3, 0), (3, 2), (0, 2)],
    [(0, 0), (3, 1), (0, 3), (1, 1)],
]
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1), (2, 1), (-1, 2)]

grid_points = st.tuples(*[st.integers(0, CELLS).map(lambda cell: cell * CELL)] * 2)
half_grid_points = st.tuples(*[st.integers(0, 2 * CELLS).map(lambda cell: cell * CELL / 2)] * 2)
any_points = st.tuples(*[st.integers(0, CELLS * CELL * 100).map(lambda units: units / 100)] * 2)


@st.composite
def solids(draw, motions=None):
    shape, (left, top) = draw(st.sampled_from(SHAPES)), draw(grid_points)
    flip_x, flip_y = draw(st.sampled_from([(1, 1), (-1, 1), (1, -1), (-1, -1)]))
    points = [(left + flip_x * x * CELL, top + flip_y * y * CELL) for x, y in shape]
    return rw.Polygon(id="unnamed", points=points, motion=None if motions is None else draw(motions))


@st.composite
def motions(draw, stride=1):
    """Straight runs by `stride` px a tick along each axis of a grid direction."""
    (dx, dy), cells = draw(st.sampled_from(DIRECTIONS)), draw(st.integers(1, 6))
    speed = (dx * dx + dy * dy) ** 0.5 * 60 * stride
    return rw.Motion(path=[(dx * cells * CELL, dy * cells * CELL)], speed=speed)


def is_playable(candidate):
    return all(problem.severity != "error" for problem in rw.check_level(candidate))


@st.composite
def scenes(draw, things, anchors=grid_points, **settings):
    """A playable level with a rope. Solids that would bury the start or hide the anchor are left out."""
    anchor = draw(anchors)
    start = anchor if not settings.get("radius") else draw(st.sampled_from([anchor, (anchor[0] + 5, anchor[1] + 5)]))
    frame = {"start": start, "anchor": anchor, "origin": (-40, -40), "size": (170, 170), "radius": 0} | settings
    kept = []
    for number, thing in enumerate(draw(things)):
        named = msgspec.structs.replace(thing, id=f"s{number}")
        if is_playable(level(*kept, named, **frame)):
            kept.append(named)
    assume(kept)
    return level(*kept, **frame)


def random_solid_rules(dice, *, cutting, spins, speeds):
    """Return the fields of a solid that may be a door, cut the rope, spin or move. `cutting` is the chance of a cut."""
    fields = {"open_when": dice.choice([(), (), (), ["red"], ["not red"]]), "cuts_rope": dice.random() < cutting}
    if dice.random() < 0.2:
        fields["spin"] = spin(dice.choice(spins))
    if dice.random() < 0.3:
        fields["motion"] = path((dice.randint(-90, 90), dice.randint(-90, 90)), speed=dice.choice(speeds))
    return fields
