"""Areas of colour that are no obstacles."""

from xml.etree import ElementTree

import pytest

import ropewright as rw
from ropewright._formats.imports.builder import LevelBuilder
from support.levels import level

PATCH = rw.Patch(
    id="p", x=200, y=100, width=80, height=40, outline=[(0, 0), (2, 0), (0, 1)], color="#00ff00", flip=True
)


def test_its_outline_is_stretched_to_its_box():
    assert PATCH.corners == [(40, -20), (-40, -20), (40, 20)]


def test_an_imported_one_lies_where_its_ring_was():
    builder = LevelBuilder()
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


def test_a_picture_shows_it(tmp_path):
    rw.export_level(level(PATCH), file := tmp_path / "a.svg")
    group = ElementTree.parse(file).find("{*}g[@class='patch']")
    assert (group.get("fill"), group.find("{*}polygon").get("points")) == ("#00ff00", "40,-20 -40,-20 40,20")
