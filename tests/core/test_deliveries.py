"""What the checks, the solver and the picture make of cargo."""

import random

import pytest
from msgspec.structs import replace
from PIL import Image

import ropewright as rw
from ropewright._checks.check import Validator
from ropewright._drawing.game import stage_of
from ropewright._drawing.look import Look
from ropewright._game.editable import EditableGame
from ropewright._kinds.cargo import emblems_for
from ropewright._model.assets import NO_ASSETS
from ropewright._model.level import assets_of
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import WORLD
from ropewright._scene.primitives import Figure
from ropewright._scene.scene import DIM, Scene
from support.cargo import piece, random_deliveries, receiver
from support.levels import level, path, rect, visit

GOAL = rw.Goal(id="goal", x=880, y=300)
CELL = rect(560, 360, 80, 10), rect(560, 430, 80, 10), rect(560, 360, 10, 80), rect(630, 360, 10, 80)


def errands(*things, **settings):
    return level(GOAL, *things, size=(960, 540), **settings)


def warnings(made):
    return [(problem.code, problem.objects) for problem in rw.check_level(made)]


DEAD_ENDS = {
    "no-cargo": ([piece("a", 200, cargo="fuse"), receiver("r", 300)], ("r",), 'wants "battery", which no pickup gives'),
    "too-little-cargo": ([piece("a", 200), receiver("r", 300), receiver("s", 400)], ("r", "s"), "the level has 1"),
    "hands-full": ([piece("a", 200), piece("b", 300, cargo="fuse")], ("a", "b"), "can carry only one"),
    "out-of-reach": ([piece("a", 200), receiver("r", 600, 400), *CELL], ("r",), "is walled in"),
}


@pytest.mark.parametrize("code", DEAD_ENDS)
def test_a_dead_end_is_warned_of_and_proved(code):
    things, ids, words = DEAD_ENDS[code]
    assert warnings(errands(*things)) == [(code, ids)]
    solution = rw.solve(errands(*things))
    assert (solution.verdict, words in solution.reason) == ("impossible", True)


def test_an_optional_receiver_without_cargo_is_warned_of_but_proves_nothing():
    made = errands(receiver("r", 300, required=False))
    assert (warnings(made), rw.solve(made).verdict) == ([("no-cargo", ("r",))], "solved")


def test_a_prefab_may_leave_its_cargo_to_the_level():
    assert warnings(rw.Level(size=(400, 400), prefab=True, objects=[receiver("r", 300)])) == []


def test_the_warnings_follow_edits_far_from_their_objects():
    validator, first = Validator(), LevelRevision.of(errands(receiver("r", 300)))
    supplied = first.edited({"a": Ranked(9, piece("a", 800, 500))})
    codes = [[each.code for each in validator.problems(revision)] for revision in (first, supplied, first)]
    assert codes == [["no-cargo"], [], ["no-cargo"]]


def test_a_door_whose_receiver_is_walled_in_never_opens():
    door = rect(700, 0, 20, 540, "door", open_when=["red"])
    things = door, piece("a", 200), receiver("r", 600, 400, signal="red", required=False)
    assert rw.solve(errands(*things)).verdict == "solved"
    assert "can never open" in rw.solve(errands(*things, *CELL)).reason


OPTIONAL = {"required": False}
WINNABLE = {
    "back and forth": [piece("a", 700), piece("b", 700, 400), receiver("r", 200, 400), receiver("s", 300, 200)],
    "spares": [*(piece(f"p{n}", 300 + 100 * n, 400, **OPTIONAL) for n in range(4)), receiver("r", 200, 300)],
    "one to keep": [piece("a", 200, cargo="prize"), piece("b", 500, 400), receiver("r", 700)],
    "an optional way to free the hands": [piece("a", 300), piece("b", 500), receiver("r", 200, 450, **OPTIONAL)],
    "a decoy on the way": [piece("decoy", 300, cargo="x", **OPTIONAL), piece("a", 500), receiver("r", 700)],
    "a thief on the way": [piece("a", 300), receiver("thief", 500, **OPTIONAL), receiver("r", 700)],
    "a door and an orb": [
        piece("a", 500, 450, **OPTIONAL),
        receiver("r", 300, signal="red", **OPTIONAL),
        rect(700, 0, 20, 540, open_when=["red"]),
        rw.Orb(id="orb", x=400, y=20, motion=path((0, 500), speed=200)),
    ],
}


@pytest.mark.parametrize("name", WINNABLE)
@pytest.mark.parametrize("settings", [{}, {"speed": 240, "anchor": (100, 100)}], ids=["cursor", "roped"])
def test_the_solver_fetches_and_delivers(name, settings):
    made = errands(*WINNABLE[name], **settings)
    assert (warnings(made), rw.solve(made).verdict) == ([], "solved")


@pytest.mark.parametrize("name", list(WINNABLE)[:-1])
def test_a_route_makes_the_deliveries_or_is_not_given(name):
    made = errands(*WINNABLE[name])
    solution = rw.solve(made, route_only=True)
    assert solution.verdict == ("unknown" if name.endswith("on the way") else "route")
    assert solution.verdict == "unknown" or visit(rw.Game(made), *solution.route, (GOAL.x, GOAL.y)).status == "won"


def check_a_level_that_a_run_wins(seed):
    """Require only what a random run happens to do, and put the goal where it ends. Return the verdict."""
    made, steps = random_deliveries(seed, has_solids=True)
    made = replace(made, objects=[thing for thing in made.objects if thing.id != "goal"])
    game, dice = rw.Game(made), random.Random(seed)
    list(game.play(rw.Input(**step) for step in steps))
    if (state := game.state).status != "playing":
        return None
    done = {*state.delivered, *({thing.id for thing in made.objects if thing.type == "pickup"} - {*state.pickups})}
    things = [
        replace(thing, required=thing.id in done and dice.random() < 0.7) if hasattr(thing, "required") else thing
        for thing in made.objects
    ]
    made = replace(made, objects=[*things, rw.Goal(id="goal", x=state.player[0], y=state.player[1])])
    for code, ids in warnings(made):
        assert code not in ("too-little-cargo", "hands-full"), seed
        assert code not in ("no-cargo", "out-of-reach") or not done.intersection(ids), seed
    verdict = rw.solve(made, budget=0.3).verdict
    assert verdict != "impossible", seed
    return verdict


def test_no_level_that_a_run_wins_is_disproved_or_falsely_warned_of():
    assert len(list(filter(None, map(check_a_level_that_a_run_wins, range(12))))) > 4


def test_the_review_calls_no_cargo_idle_and_no_checkpoint_a_trap():
    made = errands(piece("a", 300, 150), rw.Checkpoint(id="flag", x=400, y=180), receiver("r", 600, 230), speed=240)
    assert [each.code for each in rw.rate_level(made).findings if each.code.startswith("dead")] == []


def test_each_name_has_its_own_emblem_and_a_battery_keeps_its_bolt():
    names = ["battery", "a battery", "bolt", *(f"電{number}" for number in range(200))]
    emblems = emblems_for(names)
    assert len(set(emblems.values())) == len(names)
    assert emblems["battery"] == emblems_for(["battery"])["battery"]


def test_a_sprite_wears_its_emblem_and_its_state_in_a_corner(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    rw.save_level(level(*(receiver(name, 300, wants=name, sprite="a.png") for name in "rs")), tmp_path / "a.rope.json")
    made = rw.load_level(tmp_path / "a.rope.json")
    look = Look.of(made, assets_of(made))
    glyphs = {look.glyph_of(thing, is_sending=is_filled) for thing in made.objects[1:] for is_filled in (False, True)}
    assert [glyph[0].image for glyph in glyphs] == ["a.png"] * 4


def test_the_picture_shows_the_load_what_cannot_be_taken_and_what_is_filled():
    made = level(piece("a", 200), piece("b", 200, 300, "fuse"), receiver("r", 400), receiver("s", 400, 300, "fuse"))
    game, look = EditableGame(made), Look.of(made, NO_ASSETS)
    scene = Scene(stage_of(game.revision, look), game.simulation)

    def figures():
        scene.update()
        found = (each for each in scene.action(WORLD, 1.0) if isinstance(each, Figure))
        return {each.centre: ([part.path for part in each.glyph], each.opacity) for each in found}

    a, b, r, s = (20_000, 10_000), (20_000, 30_000), (40_000, 10_000), (40_000, 30_000)
    first = figures()
    assert first[a][0][-1] == first[r][0][-1] != first[b][0][-1] == first[s][0][-1]
    visit(game, (300, 100))
    assert (figures()[30_000, 9200], figures()[b][1], a in figures()) == (first[a], DIM, False)
    visit(game, (500, 100))
    assert (figures()[b], figures()[s]) == (first[b], first[s])
    assert figures()[r][0] != first[r][0]
    assert (50_000, 9200) not in figures()


@pytest.mark.parametrize(("other", "has_emblem"), [("battery", False), ("fuse", True)])
def test_a_piece_with_its_own_sprite_wears_an_emblem_only_among_other_names(tmp_path, other, has_emblem):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    things = piece("a", 200, sprite="a.png"), receiver("r", 300, wants=other, sprite="a.png")
    rw.save_level(level(*things), tmp_path / "a.rope.json")
    made = rw.load_level(tmp_path / "a.rope.json")
    look = Look.of(made, assets_of(made))
    assert [len(look.glyph_of(thing)) > 1 for thing in things] == [has_emblem, True]


@pytest.mark.parametrize(("term", "count"), [("red", 1), ("not red", 2), ("blue", 2)])
def test_a_gear_that_drives_itself_wears_one_badge(term, count):
    made = level(rect(300, 300, 60, 60, signal="red", spin=rw.Spin(speed=90, when=(term,))))
    (label,) = stage_of(LevelRevision.of(made), Look.of(made, NO_ASSETS)).labels
    assert len(label.tags) == count
