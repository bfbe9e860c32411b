"""Areas of colour that are no obstacles."""

import cmath
from math import radians

import pytest

import ropewright as rw
from ropewright._formats.imports.builder import LevelBuilder
from ropewright._formats.imports.choices import Choices
from support.levels import level
from support.pictures import pixels_of

PATCH = rw.Patch(
    id="p", x=200, y=100, width=80, height=40, outline=[(0, 0), (2, 0), (0, 1)], color="#00ff00", flip=True
)


def test_its_outline_is_stretched_to_its_box():
    assert PATCH.corners == [(40, -20), (-40, -20), (40, 20)]


def test_an_imported_one_lies_where_its_ring_was():
    builder = LevelBuilder(Choices({}))
    builder.decorate([[(1000, 2000), (5000, 2000), (1000, 2600)]], "#102030", layer="art")
    (patch,) = builder.objects.values()
    assert [(patch.x + x, patch.y + y) for x, y in patch.corners] == [(10, 20), (50, 20), (10, 26)]
    assert (patch.color, patch.layer, patch.in_front) == ("#102030", "art", False)


def test_the_player_goes_through_it():
    game = rw.Game(level(PATCH))
    for _ in range(120):
        game.step(to=(300, 100))
    assert game.state.player == (300, 100)


@pytest.mark.parametrize("name", ["a.rope.json", "a.tmx", "a.tmj"])
def test_it_comes_back_the_same(tmp_path, name):
    rw.export_level(made := level(PATCH), file := tmp_path / name)
    assert (rw.load_level(file) if name == "a.rope.json" else rw.import_level(file)[0]).objects == made.objects


def test_a_picture_shows_it():
    pixels, x, y = pixels_of(level(PATCH, start=(900, 900))), round(PATCH.x), round(PATCH.y)
    a, b, turn = 20 - 10j, -20 + 10j, cmath.rect(1, radians(PATCH.angle))
    inside, outside = (pixels[y + round((at * turn).imag), x + round((at * turn).real)].tolist() for at in (a, b))
    assert inside == [0, 255, 0] != outside
