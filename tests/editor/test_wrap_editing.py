"""Giving a solid a wrap, or forbidding it, and what flips and prefabs make of that."""

from msgspec.structs import replace

import ropewright as rw
from ropewright._api.geometry import to_pixels
from ropewright._api.resolving import resolved
from ropewright._api.scene import polar
from ropewright._game.same_play import first_difference
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.transforms import rotated, stretched
from ropewright_editor.tools.rule_handles import wrap_handles
from support.designer import SHIFT
from support.levels import level
from support.prefabs import write_prefab

PLAIN = rw.Pillar(id="post", x=400, y=300, radius=30, sides=8)
POST = replace(PLAIN, must_touch=True, wrap=rw.Wrap(way="clockwise", degrees=180))


def selecting(edit, thing):
    designer = edit(thing, anchor=(100, 100))
    designer.document.select([thing.id])
    return designer


def grab(designer):
    (handle,), zoom = wrap_handles(designer.chosen), designer.tab.canvas.zoom
    designer.press(to_pixels(handle.drawn_at(zoom)))


def wind(designer, *angles, **held):
    places = [(400 + dx, 300 + dy) for dx, dy in (polar(70, angle - 90) for angle in angles)]
    grab(designer)
    for place in places:
        designer.move(place, **held)
    designer.release(places[-1], **held)
    return designer.chosen.wrap.way, designer.chosen.wrap.degrees


def test_the_handle_goes_round_and_round_and_back_the_other_way(edit):
    designer = selecting(edit, POST)
    assert wind(designer, *range(210, 721, 30)) == ("clockwise", 720)
    assert wind(designer, *range(690, -91, -30)) == ("anticlockwise", 90)
    assert wind(designer, -60, -30, -3) == ("anticlockwise", 0)
    assert wind(designer, 30, 46, held=SHIFT) == ("either", 45)
    assert wind(designer, 60, 90) == ("either", 90)
    designer.keys(*["Ctrl+Z"] * 5)
    assert designer.chosen == POST


def test_a_cancelled_drag_leaves_no_turns_behind(edit):
    designer = selecting(edit, POST)
    grab(designer)
    for angle in range(210, 721, 30):
        x, y = polar(70, angle - 90)
        designer.move((400 + x, 300 + y))
    designer.keys("Escape")
    designer.release((400, 230))
    assert wind(designer, 150, 90) == ("clockwise", 90)


def test_the_inspector_offers_a_wrap_only_where_it_counts_and_says_what_it_means(edit):
    designer = selecting(edit, PLAIN)
    inspector = designer.window.inspector
    assert ("wrap",) not in inspector.form.buttons
    designer.editor("must_touch").focusProxy().click()
    inspector.form.buttons["wrap",].click()
    assert designer.chosen == POST
    designer.type_into("wrap.degrees", "720")
    assert "makes 2 turns clockwise round it" in inspector.form.summaries["wrap",].text()
    designer.editor("must_avoid").focusProxy().click()
    assert (designer.chosen.must_avoid, designer.chosen.must_touch) == (True, False)
    assert not designer.editor("wrap.degrees").isEnabled()
    assert "matters only" in inspector.form.summaries["wrap",].text()
    designer.type_into("order", "1")
    assert (designer.chosen.must_avoid, designer.editor("wrap.degrees").isEnabled()) == (False, True)


def test_only_a_flip_swaps_the_way():
    assert {flipped([POST], axis)[0].wrap.way for axis in (0, 1)} == {"anticlockwise"}
    kept = *quarter_turned([POST], 1), rotated(POST, (0, 0), 200), stretched(POST, (0, 0), 2, 0.01)
    assert {each.wrap for each in kept} == {POST.wrap}
    assert flipped([replace(POST, wrap=rw.Wrap(degrees=9))], 0)[0].wrap == rw.Wrap(degrees=9)


def test_instances_flip_it_and_override_it(tmp_path):
    write_prefab(tmp_path / "post.rope.json", replace(POST, x=0, y=0))
    other = {"post": {"wrap": {"way": "anticlockwise", "degrees": 45}}}
    variants = {"angle": 180}, {"flip": True}, {"flip": True, "angle": 180}, {"flip": True, "overrides": other}
    things = [
        rw.Instance(id=f"i{number}", x=200 * number + 200, y=300, prefab="post.rope.json", **fields)
        for number, fields in enumerate(variants)
    ]
    rw.save_level(level(*things), tmp_path / "a.rope.json")
    posts = [each for each in resolved(rw.load_level(tmp_path / "a.rope.json")).objects if isinstance(each, rw.Solid)]
    ways = [(each.wrap.way, each.wrap.degrees) for each in posts]
    assert ways == [("clockwise", 180), ("anticlockwise", 180), ("anticlockwise", 180), ("clockwise", 45)]


def test_an_edit_of_either_field_is_a_change_of_play():
    assert first_difference([POST], [replace(POST, id="other")]) is None
    assert first_difference([POST], [replace(POST, wrap=rw.Wrap(way="anticlockwise", degrees=180))])
    assert first_difference([PLAIN], [replace(PLAIN, must_avoid=True)])
