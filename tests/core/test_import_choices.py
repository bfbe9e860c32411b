"""Naming the layers and colours of an import."""

import pytest

import ropewright as rw
from ropewright._formats.importing import looks_like_map
from support.choosing import DRAWING, MAP, roles_in
from support.levels import level


@pytest.fixture
def read(tmp_path):
    def read(text, **choices):
        (file := tmp_path / ("m.tmx" if text is MAP else "d.svg")).write_text(text)
        return rw.import_level(file, **choices)[0]

    return read


def test_each_keyword_gives_its_role(read):
    made = read(DRAWING, walls=["black"], deadly=["red"], decoration=["blue"], ignore=["green"])
    assert roles_in(made) == ["deadly", "decoration", "walls"]
    (patch,) = (thing for thing in made.objects if isinstance(thing, rw.Patch))
    assert (patch.color, patch.x, patch.y, patch.extent, patch.in_front) == ("#0000ff", 60, 20, (20, 20), False)


@pytest.mark.parametrize(
    "red",
    ["#ff0000", "#F00", "ff0000", "F00", "0xFF0000", " Red ", "rgb(255, 0, 0)", "rgb(100% 0% 0%)", "hsl(0 100% 50%)"],
)
def test_a_colour_has_many_spellings(read, red):
    assert [min(thing.points) for thing in read(DRAWING, deadly=[red]).objects if thing.deadly] == [(10, 10)]


def test_a_layer_is_found_in_any_case_and_before_a_colour(read):
    assert roles_in(read(MAP, ignore="room", deadly=["RED"])) == ["deadly", "walls"]


@pytest.mark.parametrize(
    ("text", "choices", "words"),
    [
        (MAP, {"walls": ["Rooms"]}, 'no layer or colour "Rooms"; its layers are "Room", "<b>Lava", "red"'),
        (DRAWING, {"ignore": ["teal"]}, 'no layer or colour "teal"; .*colours are #ff0000, #0000ff, #008000, #000000'),
        (MAP, {"walls": ["Room"], "ignore": ["Room"]}, '"Room" is given two roles, walls and ignore; its layers'),
        (DRAWING, {"deadly": ["red"], "decoration": ["#f00"]}, '"#ff0000" is given two roles, deadly and decoration'),
    ],
    ids=["layer", "colour", "two roles", "two spellings"],
)
def test_a_bad_choice_is_refused_with_what_there_is(read, text, choices, words):
    with pytest.raises(rw.LevelError, match=words):
        read(text, **choices)


def test_a_map_in_a_json_file_is_told_from_a_level(tmp_path):
    made = level(properties={"layers": 1})
    rw.export_level(made, theirs := tmp_path / "map.json", format="tmj")
    rw.save_level(made, ours := tmp_path / "level.json")
    assert [*map(looks_like_map, (theirs, ours, tmp_path / "missing.json"))] == [True, False, False]
