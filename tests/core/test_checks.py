"""Which faults are errors, and which only warnings."""

import random

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._checks.check import Validator
from ropewright._model.revision import LevelRevision, Ranked
from support.levels import level, path, polygon, rect

GOAL = rw.Goal(id="exit", x=900, y=900)


def problems(*objects, **settings):
    found = rw.check_level(level(GOAL, *objects, **settings))
    return [(problem.severity, problem.code, problem.objects[:1]) for problem in found]


@pytest.mark.parametrize(
    ("objects", "settings", "code", "culprit"),
    [
        ([rw.Start(id="again", x=5, y=5)], {"radius": 1}, "several-starts", "again"),
        ([rw.Anchor(id="again", x=5, y=5)], {"anchor": (9, 9)}, "several-anchors", "again"),
        ([rect(300, 300, 0, 50, "flat")], {}, "invalid-shape", "flat"),
        ([polygon(id="empty")], {}, "invalid-shape", "empty"),
        ([rw.Pillar(id="dot", x=5, y=5, radius=0)], {}, "invalid-shape", "dot"),
        ([rect(107.99, 0, 50, 500)], {}, "start-in-solid", "start"),
        ([rect(0, 0, 100, 500), rect(100, 0, 100, 500)], {"radius": 0}, "start-in-solid", "start"),
        ([rect(90, 290, 20, 20, motion=path((0, -200), phase=0.5))], {}, "start-in-solid", "start"),
        ([rect(200, 90, 1, 20)], {"anchor": (300, 100)}, "anchor-blocked", "anchor"),
        ([rect(290, 90, 20, 20)], {"anchor": (300, 100)}, "anchor-blocked", "anchor"),
        ([rect(200, 50, 9, 50), rect(200, 100, 9, 50)], {"anchor": (300, 100)}, "anchor-blocked", "anchor"),
        (
            [rect(150, 150, 50, 50), rect(200, 200, 9, 9)],
            {"anchor": (300, 100), "start": (100, 300)},
            "anchor-blocked",
            "anchor",
        ),
        ([], {"anchor": (300, 100), "length": 199.99}, "rope-too-short", "anchor"),
    ],
)
def test_errors(objects, settings, code, culprit):
    assert [found for found in problems(*objects, **settings) if found[0] == "error"] == [("error", code, (culprit,))]
    with pytest.raises(rw.LevelError, match="cannot be played"):
        rw.Game(level(*objects, **settings))


def test_an_empty_level_has_no_start_and_no_goal():
    found = rw.check_level(rw.Level(size=(10, 10)))
    assert [(problem.severity, problem.code) for problem in found] == [("error", "no-start"), ("warning", "no-goal")]


@pytest.mark.parametrize(
    ("objects", "settings"),
    [
        ([rect(108, 0, 50, 500)], {}),
        ([rect(200, 100, 50, 50)], {"anchor": (300, 100), "length": 200}),
        ([rect(300, 0, 50, 500)], {"anchor": (300, 100)}),
    ],
)
def test_touching_and_grazing_are_no_errors(objects, settings):
    assert [code for _, code, _ in problems(*objects, **settings) if code != "out-of-reach"] == []


def test_a_must_touch_solid_without_a_rope_is_a_warning():
    assert problems(rect(300, 300, 9, 9, "post", must_touch=True)) == [("warning", "no-rope", ("post",))]


@pytest.mark.parametrize(
    ("objects", "code", "culprit"),
    [
        ([rect(880, 880, 40, 40)], "buried", "exit"),
        ([rect(400, 400, 40, 40), rw.Pickup(id="key", x=410, y=410)], "buried", "key"),
        ([rect(1000.01, 0, 9, 9, "far")], "outside", "far"),
        ([rw.Orb(id="far", x=-11, y=5)], "outside", "far"),
        ([rw.Text(id="far", x=-500, y=50, text="Gone")], "outside", "far"),
        ([rw.Text(id="sign", x=50, y=50, text="Mind the gap")], "overhang", "sign"),
        ([rw.Text(id="sign", x=500, y=985, text="Two\nlines")], "overhang", "sign"),
        ([rw.Text(id="sign", x=500, y=50, text="Mind the gap", angle=90)], "overhang", "sign"),
        ([rect(400, 400, 9, 9), rect(400, 400, 9, 9, "copy", name="other")], "duplicate", "copy"),
        ([polygon((5, 5), (9, 5), (5, 9)), polygon((9, 5), (5, 9), (5, 5), id="copy")], "duplicate", "copy"),
        ([rect(400, 400, 9, 9), rect(409.01, 400, 9, 9, "near")], "hairline-gap", "near"),
        ([rect(400, 400, 9, 9), polygon((409.9, 404), (430, 390), (430, 420), id="near")], "hairline-gap", "near"),
        ([rw.Chaser(id="c", x=200, y=100, zone=100)], "start-in-zone", "c"),
        ([rect(108, 0, 9, 200, deadly=True)], "start-on-deadly", "start"),
    ],
)
def test_warnings(objects, code, culprit):
    assert problems(*objects) == [("warning", code, (culprit,))]


@pytest.mark.parametrize(
    "objects",
    [
        [rect(880, 880, 40, 40, motion=path((0, -200)))],
        [rect(1000, 0, 9, 1000), rw.Orb(id="enters", x=-50, y=500, motion=path((200, 0)))],
        [rect(400, 400, 9, 9), rect(400, 400, 9, 9, deadly=True)],
        [rect(400, 400, 9, 9), rect(409, 400, 9, 9), rect(419, 400, 9, 9)],
        [rect(400, 400, 9, 9), rect(409.5, 400, 9, 9), rect(405, 395, 9, 20)],
        [rw.Chaser(id="c", x=200.01, y=100, zone=100)],
    ],
)
def test_near_misses_earn_no_warning(objects):
    assert problems(*objects) == []


KEY, DOOR = rw.Pickup(id="key", x=300, y=300, signal="red"), rect(500, 500, 9, 9, "door", open_when=["red"])


@pytest.mark.parametrize(
    ("objects", "code", "culprit"),
    [
        ([KEY], "no-receiver", "key"),
        ([DOOR], "no-sender", "door"),
        ([rect(500, 500, 9, 9, "gate", motion=path((9, 0), when=["not red", "not red"]))], "no-sender", "gate"),
        ([rw.Orb(id="o", x=500, y=500, when=["red"], spin=rw.Spin(speed=9, when=["all red"]))], "no-sender", "o"),
        ([KEY, replace(DOOR, open_when=["not red", "all red"])], "never-holds", "door"),
        ([rect(300, 300, 9, 9, "post", order=0)], "no-rope", "post"),
        ([rect(300, 300, 9, 9, "post", signal="red"), DOOR], "no-rope", "post"),
        ([KEY, rect(108, 0, 9, 200, deadly=True, open_when=["red"])], "start-on-deadly", "start"),
        ([rw.Switch(id="s", x=410, y=410, signal="red"), rect(400, 400, 40, 40), DOOR], "buried", "s"),
    ],
)
def test_warnings_about_signals_and_order(objects, code, culprit):
    assert problems(*objects) == [("warning", code, (culprit,))]


def test_a_rope_that_cannot_cross_needs_an_anchor():
    scene = replace(level(GOAL), rope=rw.RopeSettings(can_cross=False))
    assert [(problem.code, problem.objects) for problem in rw.check_level(scene)] == [("no-rope", ())]


@pytest.mark.parametrize(
    "objects",
    [
        [KEY, rect(880, 880, 40, 40, open_when=["red"])],
        [rect(880, 880, 40, 40, spin=rw.Spin(speed=30, pivot=(-100, 0)))],
        [rect(1050, 500, 40, 9, spin=rw.Spin(speed=30, pivot=(-100, 0)))],
        [rw.Orb(id="o", x=-50, y=500, spin=rw.Spin(speed=30, pivot=(100, 0)))],
        [rect(400, 400, 9, 9, spin=rw.Spin(speed=30)), rect(400, 400, 9, 9, spin=rw.Spin(speed=-30))],
        [KEY, DOOR, rect(509.5, 500, 9, 9)],
        [KEY, rect(108, 0, 9, 200, deadly=True, open_when=["not red"])],
        [rect(108, 0, 9, 200, deadly=True, open_when=["red"]), rect(100, 300, 9, 9, signal="red")],
        [KEY, rw.Chaser(id="c", x=200, y=100, zone=200, when=["red"])],
    ],
)
def test_doors_and_spinners_earn_no_false_warning(objects):
    assert problems(*objects, anchor=(100, 400)) == []


def test_a_key_of_version_2_in_a_file_of_version_1_is_not_offered_as_its_own_spelling():
    (problem,) = rw.check_level(level(GOAL, rect(400, 400, 9, 9, "a", unknown={"order": 1})))
    assert problem.message == 'rect a has the unknown key "order"; it is a rule only in a file that says "version": 2'


def test_a_validator_follows_changes_at_the_far_end_of_a_wire():
    dice, validator, revision = random.Random(1), Validator(), LevelRevision.of(level(GOAL, KEY, DOOR))
    codes = set()
    for _ in range(150):
        number, name = dice.randrange(6), dice.choice(["red", "blue", "green"])
        place = {"id": f"o{number}", "x": 200 + 100 * number, "y": 700}
        terms = [name, *dice.choice([[], [], ["not red"]])]
        thing = dice.choice([None, rw.Switch(**place, signal=name), rw.Orb(**place, when=terms)])
        revision = revision.edited({place["id"]: thing and Ranked(10 + number, thing)})
        found = validator.problems(revision)
        assert found == rw.check_level(revision.level)
        codes |= {problem.code for problem in found}
    assert codes == {"no-sender", "no-receiver", "never-holds"}


@pytest.mark.parametrize(
    "values",
    [
        {"x": 82, "y": 12, "text": "Mind the gap"},
        {"x": 15, "y": 500, "text": "Mind the gap", "angle": 90},
        {"x": 500, "y": 985, "text": "One line\n \n "},
    ],
)
def test_text_whose_margins_alone_overhang_is_no_problem(values):
    assert problems(rw.Text(id="sign", **values)) == []
