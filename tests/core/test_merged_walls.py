"""Still solids are merged by their look, and yet each place shows the solid that is uppermost in the level."""

import random

import numpy as np
import pytest
import shapely

import ropewright as rw
from ropewright._drawing.look import Look
from ropewright._drawing.walls import draw_walls
from ropewright._model.shapes import rings_of
from ropewright._model.style import Style
from ropewright._scene.primitives import Mass
from ropewright._sim.geometry.lattice import box_corners
from support.levels import level, polygon, rect
from support.pictures import pixels_of

LOOKS = [{}, {"deadly": True}, {"cuts_rope": True}, {"color": "#ff0000"}, {"color": "#0000ff"}]
LOOKS.append({"color": "#ff0000", "deadly": True})
LOOK, SIDE = Look(Style()), 200


def random_solid(dice, name):
    x, y, width, height = (10 * dice.randint(*span) for span in [(0, 15)] * 2 + [(1, 9)] * 2)
    look, corners = dice.choice(LOOKS), box_corners((x, y, x + width, y + height))
    return dice.choice(
        [
            rect(x, y, width, height, name, **look),
            rect(x, y, width, height, name, angle=dice.choice([0, 90, 33]), **look),
            polygon(*corners, (x + width / 2, y + height / 2), id=name, **look),
            rw.Pillar(id=name, x=x, y=y, radius=width / 2, sides=dice.randint(3, 9), **look),
            rw.Wall(id=name, points=box_corners((x, y, x + width + 30, y + height + 30)), closed=True, **look),
        ]
    )


def random_solids(seed):
    dice = random.Random(seed)
    return [random_solid(dice, f"s{number}") for number in range(dice.randint(2, 24))]


def uppermost(layers, margin):
    """Return the place of the last layer that covers each pixel, or -1, and which pixels lie clear of every edge."""
    ys, xs = np.mgrid[:SIDE, :SIDE] * 100 + 50
    places, is_clear = np.full(xs.shape, -1), np.ones(xs.shape, bool)
    for place, rings in enumerate(layers):
        for shape in (shapely.Polygon(ring) for ring in rings if len(ring) > 2):
            places[shapely.contains_xy(shape, xs, ys)] = place
            is_clear &= ~shapely.contains_xy(shape.boundary.buffer(margin), xs, ys)
    return places, is_clear


@pytest.mark.parametrize("seed", range(25))
def test_the_uppermost_solid_decides_the_paint_of_each_pixel(seed):
    solids = random_solids(seed)
    filled = [each for each in draw_walls(solids, LOOK) if each.paint.fill]
    layers = [
        [*map(box_corners, each.boxes), *each.polygons] if isinstance(each, Mass) else each.lines for each in filled
    ]
    (expected, is_clear), (found, _) = uppermost(map(rings_of, solids), 2), uppermost(layers, 2)
    wanted, given = [*(LOOK.solid_style(solid).paint for solid in solids), None], [*(e.paint for e in filled), None]
    pairs = set(zip(expected[is_clear].tolist(), found[is_clear].tolist(), strict=True))
    assert [(a, b) for a, b in pairs if wanted[a] != given[b]] == []
    assert len(filled) == len(set(wanted)) - 1
    masses = [each for each in filled if isinstance(each, Mass)]
    assert all(shapely.LinearRing(ring).is_ccw for each in masses for ring in each.polygons if ring)  # y runs down.


@pytest.mark.parametrize("seed", range(8))
def test_an_svg_shows_the_fill_of_the_uppermost_solid(seed):
    solids = random_solids(seed)
    pixels = pixels_of(level(*solids, start=(900, 900)))[:SIDE, :SIDE]
    places, is_clear = uppermost(map(rings_of, solids), 400)
    assert is_clear[places >= 0].any()
    for place, solid in enumerate(solids):
        paint, shown = LOOK.solid_style(solid).paint, pixels[is_clear & (places == place)]
        ends = np.array([[*bytes.fromhex(colour[1:])] for colour in (paint.fill, paint.stripes or paint.fill)])
        assert ((ends.min(0) - 1 <= shown) & (shown <= ends.max(0) + 1)).all()
