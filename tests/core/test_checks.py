"""Which faults are errors, and which only warnings."""

import pytest

import ropewright as rw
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
