"""The direction and width of placed text, and its angle in an instance."""

from xml.etree import ElementTree

import pytest

import ropewright as rw
from ropewright._formats.picture import encode_svg
from ropewright._kinds.decorations import is_right_to_left
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from ropewright._resolve.resolution import detached, resolve

ACROSS, DOWN = {"flip": True}, {"flip": True, "angle": 180}


def sign(text="EXIT", **fields):
    return rw.Text(id="sign", x=10, y=20, text=text, **fields)


def level(*things):
    return rw.Level(size=(200, 200), objects=things)


def placed(prefab, **fields):
    return rw.Instance(id=prefab, prefab=prefab, x=0, y=0, **fields)


def angles_of_text(things, assets):
    objects = resolve(with_assets(level(*things), assets)).revision.level.objects
    return [thing.angle % 360 for thing in objects if isinstance(thing, rw.Text)]


def svg_lines(text):
    return [*ElementTree.fromstring(encode_svg(level(sign(text)))).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("placing", "angle"),
    [({}, 10), (ACROSS, 350), (DOWN, 350), ({"flip": True, "angle": -180}, 350), ({"angle": 180}, 190)]
    + [({"flip": True, "angle": turn}, angle) for turn, angle in ((30, 20), (90, 80), (150, 320), (270, 260))],
)
def test_text_turns_with_its_instance_but_a_flip_leaves_it_upright(placing, angle):
    assets, instance = Assets(prefabs={"sign": level(sign(angle=10))}), placed("sign", **placing)
    assert angles_of_text([instance], assets) == angles_of_text(detached(instance, assets), assets) == [angle]


@pytest.mark.parametrize("inner", [{}, ACROSS, DOWN])
@pytest.mark.parametrize("outer", [{}, ACROSS, DOWN])
def test_text_stays_upright_through_nested_flips(outer, inner):
    assets = Assets(prefabs={"sign": level(sign()), "room": level(placed("sign", **inner))})
    instance = placed("room", **outer)
    assert angles_of_text([instance], assets) == angles_of_text(detached(instance, assets), assets) == [0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [("דלת 1", True), ("(1) 🔑 باب a", True), ("a דלת", False), ("12.", False), ("\u2066a\u2069 דלת", True)],
)
def test_a_line_s_first_letter_gives_its_direction(line, expected):
    assert is_right_to_left(line) == expected


def test_an_svg_gives_each_line_its_own_direction():
    assert [line.get("direction") for line in svg_lines("דלת!\nDoor!")] == ["rtl", None]


@pytest.mark.parametrize("emoji", ["👨\u200d👩\u200d👧", "🇫🇷", "👍🏽", "1\ufe0f\u20e3", "❤\ufe0f", "🗝"])
def test_an_emoji_of_any_number_of_characters_is_one_emoji_wide(emoji):
    assert sign(emoji).extent == sign("🔑").extent
    assert len({line.get("textLength") for line in svg_lines(f"{emoji}\n🔑")}) == 1


def test_an_emoji_that_letter_fonts_also_have_is_asked_for_in_colour_but_is_stored_as_typed():
    text = sign("😀⚡ ☕a")
    assert text.lines == [line.text for line in svg_lines(text.text)] == ["😀\ufe0f⚡\ufe0f ☕\ufe0fa"]
    assert text.text == "😀⚡ ☕a"


@pytest.mark.parametrize(
    "text", ["⚡\ufe0e", "⚡\ufe0f", "👍🏽", "👨\u200d👩\u200d👧", "🇫🇷", "🏴\U000e0067\U000e007f", "❤ → ★ ☰ 1 # 門 🈂"]
)
def test_sequences_and_symbols_that_are_text_by_default_are_drawn_as_typed(text):
    assert sign(text).lines == [text]


def test_vowel_marks_do_not_stretch_a_line_in_an_svg():
    assert len({line.get("textLength") for line in svg_lines("דֶּלֶת\nדלת")}) == 1
