"""Cargo and receivers: the rule, live edits, and their files."""

import json
from collections import Counter
from itertools import permutations

import jsonschema
import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.stored.schema import schemas
from ropewright._game.editable import EditableGame
from ropewright._game.same_play import first_difference
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from support.cargo import Referee, piece, random_deliveries, receiver
from support.levels import game, game_data, hold, level, outcome, path, rect, spin, visit
from support.teleporters import teleporter

FAR = (900, 100)


def facts(state):
    return state.carrying, state.pickups, state.delivered


def goal(x, **fields):
    return rw.Goal(id="goal", x=x, y=100, **fields)


def test_a_walker_takes_a_piece_and_delivers_it():
    played = game(piece("a", 200, signal="blue"), receiver("r", 300, signal="red"), speed=240)
    assert facts(played.state) == facts(hold(played, 20, to=FAR)) == (None, ("a",), ())
    assert (facts(hold(played, 1, to=FAR)), played.state.signals) == (("a", (), ()), ("blue",))
    assert facts(hold(played, 22, to=FAR)) == ("a", (), ())
    assert (facts(hold(played, 1, to=FAR)), played.state.signals) == ((None, (), ("r",)), ("blue", "red"))


def test_two_deliveries_and_a_win_in_one_move_whatever_the_order_of_the_file():
    for things in permutations([piece("a", 200), receiver("z", 300), piece("b", 400), receiver("y", 500)]):
        state = visit(game(goal(600), *things), FAR)
        assert (state.status, state.player, facts(state)) == ("won", (572, 100), (None, (), ("y", "z")))


def test_the_goal_counts_only_from_the_last_required_delivery():
    things = piece("a", 200), receiver("r", 500), receiver("spare", 800, required=False)
    assert visit(game(*things, goal(400)), FAR).status == "playing"
    state = visit(game(*things, goal(400, radius=90)), FAR)
    assert (state.status, state.player) == ("won", (476, 100))


def test_a_receiver_that_is_passed_before_the_piece_stays_empty():
    assert facts(visit(game(receiver("r", 200), piece("a", 300)), FAR)) == ("a", (), ())


def test_full_hands_pass_over_cargo_but_collect_other_pickups():
    state = visit(game(piece("a", 200), piece("b", 300), piece("coin", 400, cargo=None), goal(500)), FAR)
    assert (state.status, facts(state)) == ("playing", ("a", ("b",), ()))


@pytest.mark.parametrize(("x", "carried"), [(358, "b"), (357.99, None)])
def test_freed_hands_take_a_piece_that_is_still_touched(x, carried):
    assert visit(game(piece("a", 200), piece("b", x), receiver("r", 400)), FAR).carrying == carried


def test_a_receiver_takes_only_what_it_wants_and_only_once():
    played = game(piece("a", 200), receiver("other", 250, wants="Battery"), receiver("r", 300), piece("b", 400))
    assert facts(visit(played, FAR, (100, 100))) == ("b", (), ("r",))


def test_of_two_that_are_touched_at_once_the_nearer_counts_and_then_the_higher():
    pieces = [piece("a", 200, 110), piece("b", 200, 90)]
    receivers = [receiver("r", 420, radius=36), receiver("s", 400)]
    for things in permutations(pieces + receivers):
        assert facts(visit(game(*things), FAR)) == (None, ("a",), ("s",))


def test_a_point_player_who_starts_on_everything_wins_in_the_first_tick():
    played = game(piece("a", 100), piece("b", 100), receiver("r", 100), receiver("s", 100), goal(100), radius=0)
    assert facts(played.state) == (None, ("a", "b"), ())
    assert (hold(played, 1).status, facts(played.state)) == ("won", (None, (), ("r", "s")))


def test_nothing_changes_hands_beyond_a_loss_which_also_takes_a_tie_with_the_win():
    things = piece("a", 200), receiver("r", 400), goal(400)
    assert facts(visit(game(*things, rw.Orb(id="orb", x=300, y=100)), FAR)) == ("a", (), ())
    assert outcome(visit(game(*things, rw.Orb(id="orb", x=400, y=100, radius=16)), FAR)) == ("lost", "orb", "orb")


def test_a_teleporter_keeps_the_cargo_and_its_exit_may_deliver_it():
    things = piece("a", 200), teleporter(300, 100, (0, 300)), receiver("skipped", 400)
    assert facts(visit(game(*things), FAR)) == ("a", (), ())
    assert facts(visit(game(*things, receiver("r", 300, 400)), FAR)) == (None, (), ("r",))


def test_a_player_who_is_pushed_takes_and_delivers():
    pusher = rect(60, 50, 20, 100, motion=path((500, 0), speed=30_000))
    assert facts(hold(game(pusher, piece("a", 200), receiver("r", 300), piece("b", 400)), 1)) == ("b", (), ("r",))


def test_cargo_and_receivers_that_move_pass_over_a_player_who_stands_still_in_their_order():
    def flying(make, name, x):
        return make(name, x, motion=path((-600, 0), speed=36_000))

    things = (
        flying(receiver, "early", 200),
        flying(piece, "a", 300),
        flying(piece, "b", 400),
        flying(receiver, "r", 500),
    )
    assert facts(hold(game(*things), 1)) == (None, ("b",), ("r",))
    assert hold(game(piece("a", 100), receiver("r", 300, spin=spin(90, -100))), 150).delivered == ("r",)


def test_cargo_adds_its_rope_only_when_it_is_taken():
    things = piece("a", 200), piece("b", 250, rope=500), receiver("r", 300)
    played = game(*things, anchor=(100, 100), length=250)
    assert (visit(played, FAR).player, played.state.rope_limit) == ((350, 100), None)
    assert (visit(played, (250, 100), FAR).player, played.state.rope_limit) == ((850, 100), 750)
    overlapping = game(things[0], things[1], receiver("r", 280), anchor=(100, 100), length=250)
    assert (visit(overlapping, FAR).player, overlapping.state.carrying) == ((850, 100), "b")


def test_a_snapshot_and_a_retry_bring_back_what_was_carried():
    played = game(piece("a", 200), rw.Checkpoint(id="flag", x=300, y=100), receiver("r", 400))
    first = played.snapshot()
    assert facts(visit(played, (300, 100), FAR)) == (None, (), ("r",))
    played.retry()
    assert facts(played.state) == ("a", (), ())
    played.restore(first)
    assert facts(played.state) == (None, ("a",), ())


def carrying_a(*things):
    played = EditableGame(level(piece("a", 200), *things))
    assert visit(played, (250, 100)).carrying == "a"
    return played


@pytest.mark.parametrize(
    ("instead", "left"), [([], ()), ([piece("a", 200, cargo="")], ()), ([piece("c", 200)], ("c",))]
)
def test_an_edit_that_takes_the_cargo_away_frees_the_hands_until_it_is_undone(instead, left):
    played = carrying_a()
    before = played.level
    played.edit(level(*instead))
    assert facts(played.state) == (None, left, ())
    played.edit(before)
    assert facts(played.state) == ("a", (), ())


def test_deleted_cargo_comes_back_to_its_place_if_the_hands_have_filled_meanwhile():
    played = carrying_a(piece("b", 300), receiver("r", 400), goal(500))
    before = played.level
    played.edit(level(*before.objects[2:]))
    visit(played, (300, 100))
    played.edit(before)
    assert facts(played.state) == ("b", ("a",), ())
    assert visit(played, FAR).status == "playing"
    assert visit(played, (200, 100), FAR).status == "won"


def test_an_edit_of_the_names_applies_to_what_is_carried_and_empties_no_receiver():
    played = carrying_a(receiver("r", 400, wants="fuse"))
    assert visit(played, FAR).delivered == ()
    played.edit(level(piece("a", 200, cargo="fuse"), receiver("r", 400, wants="fuse")))
    assert visit(played, (100, 100)).delivered == ("r",)
    played.edit(level())
    assert played.state.delivered == ()
    played.edit(level(piece("a", 200), receiver("r", 400, wants="gear")))
    assert facts(played.state) == (None, (), ("r",))


def test_cargo_outside_an_instance_fits_a_receiver_inside_whose_signal_stays_private():
    prefab = rw.Level(size=(99, 99), prefab=True, objects=[receiver("r", 0, 0, signal=".done")])
    instances = [rw.Instance(id=name, x=x, y=100, prefab="bay.rope.json") for name, x in (("one", 300), ("two", 400))]
    made = with_assets(level(piece("a", 200), *instances), Assets(prefabs={"bay.rope.json": prefab}))
    state = visit(rw.Game(made), FAR)
    assert (state.delivered, len(state.signals)) == (("one/r",), 1)


def check_against_the_referee(seed):
    made, steps = random_deliveries(seed)
    played, referee = rw.Game(made), Referee(made)
    for step in steps:
        for _ in range(step["ticks"]):
            start = played.state.player
            state = visit(played, step["to"])
            # A win stops the player on a rounded point, which may fall short of the contact.
            referee.follow(start, step["to"] if state.status == "won" else state.player)
            assert (state.status, *facts(state)) == referee.facts(), seed
            if state.status == "won":
                return state
    return state


def test_deliveries_agree_with_the_referee():
    states = [check_against_the_referee(seed) for seed in range(80)]
    assert sum(len(state.delivered) for state in states) > 100
    assert 5 < sum(state.status == "won" for state in states) < 70


def check_that_no_cargo_is_lost(seed):
    made, steps = random_deliveries(seed, has_solids=True)
    things, played = {thing.id: thing for thing in made.objects}, rw.Game(made)
    pieces = Counter(thing.cargo for thing in made.objects if getattr(thing, "cargo", ""))
    for _ in played.play(rw.Input(**step) for step in steps):
        state = played.state
        loose = [things[name].cargo for name in (*state.pickups, state.carrying) if name and things[name].cargo]
        assert Counter(loose + [things[name].wants for name in state.delivered]) == pieces, seed
        for thing in made.objects if state.status == "playing" else ():
            gap = abs(complex(thing.x, thing.y) - complex(*state.player)) - made.player.radius
            if thing.id in state.pickups and thing.cargo:
                assert state.carrying or gap > thing.radius - 0.02, seed
            elif thing.type == "receiver" and state.carrying and thing.wants == things[state.carrying].cargo:
                assert thing.id in state.delivered or gap > thing.radius - 0.02, seed
    return len(played.state.delivered)


def test_among_doors_spinners_and_ropes_no_cargo_is_lost_or_overlooked():
    assert sum(map(check_that_no_cargo_is_lost, range(25))) > 20


def test_null_is_read_and_only_a_level_with_the_rule_is_newer(tmp_path):
    file, coin = tmp_path / "a.rope.json", piece("a", 200, cargo=None)
    for things, version in (([coin], 1), ([piece("a", 200)], 3), ([receiver("r", 300)], 3)):
        rw.save_level(level(*things), file)
        assert json.loads(file.read_text())["version"] == version
        assert game_data(rw.load_level(file))["compiled"]["rules"] == max(2, version)
    data = json.loads(file.read_text())
    data["objects"][1]["signal"] = None
    data["objects"].append({"id": "a", "type": "pickup", "x": 200, "y": 100, "cargo": None})
    jsonschema.validate(data, schemas()["level.schema.json"])
    file.write_text(json.dumps(data))
    assert rw.load_level(file).objects[1:] == (receiver("r", 300), coin)


@pytest.mark.parametrize(
    ("fields", "message"),
    [({}, "wants"), ({"wants": None}, "wants: must not be empty"), ({"wants": ["a"]}, "wants: must be text")],
)
def test_a_receiver_that_wants_nothing_is_refused(tmp_path, fields, message):
    objects = [{"id": "bay", "type": "receiver", "x": 0, "y": 0} | fields]
    data = {"format": "ropewright-level", "version": 3, "size": [99, 99], "objects": objects}
    (file := tmp_path / "a.rope.json").write_text(json.dumps(data))
    with pytest.raises(rw.LevelError, match=f"bay.*{message}"):
        rw.load_level(file)


def test_every_field_is_part_of_how_a_level_plays():
    a, r = piece("a", 200), receiver("r", 300)
    changes = [{"wants": "fuse"}, {"required": False}, {"radius": 9}, {"signal": "red"}]
    others = [[replace(a, cargo="fuse"), r], *([a, replace(r, **change)] for change in changes)]
    assert len({fingerprint(level(*things)) for things in ([a, r], *others)}) == 6
    assert all(first_difference([a, r], things) for things in others)


def test_tiled_keeps_the_names(tmp_path):
    made = level(
        piece("a", 200, cargo="żółta <cell> & 1"), receiver("r", 300, wants="12", required=False, signal="red")
    )
    rw.export_level(made, file := tmp_path / "a.tmj")
    assert rw.import_level(file)[0].objects == made.objects
