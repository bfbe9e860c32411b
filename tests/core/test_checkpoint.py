import msgspec
import pytest

import ropewright as rw
from ropewright._game.editable import EditableGame
from support.levels import game, hold, level, path, rect, visit

FIRST, SECOND = rw.Checkpoint(id="first", x=200, y=100), rw.Checkpoint(id="second", x=400, y=100)
LAVA = rect(600, 0, 20, 200, "lava", deadly=True)


@pytest.mark.parametrize(("x", "reached"), [(175.99, None), (176, "first"), (300, "first"), (500, "second")])
def test_the_last_one_touched_along_a_move_counts(x, reached):
    assert visit(game(SECOND, FIRST), (x, 100)).checkpoint == reached


def test_without_one_a_retry_goes_to_tick_0():
    played = game(FIRST, rect(100, 200, 9, 9, deadly=True))
    beginning = played.state
    assert visit(played, (100, 300)).status == "lost"
    played.retry()
    assert played.state == beginning


def test_a_run_cut_to_its_last_life_is_an_ordinary_run():
    things = (
        FIRST,
        LAVA,
        rw.Pickup(id="key", x=300, y=100),
        rw.Turret(id="turret", x=100, y=700, period=0.1),
        rw.Chaser(id="chaser", x=700, y=700, zone=2000, speed=30),
        rect(140, 160, 20, 20, "lift", motion=path((0, 90))),
    )
    retried, ordinary = (game(*things, anchor=(90, 100), speed=240) for _ in range(2))
    assert hold(retried, 200, move=(1, 0)).cause == "wall"
    saved = hold(ordinary, 19, move=(1, 0))
    for _ in range(2):
        retried.retry()
        assert (retried.state, saved.checkpoint, saved.pickups) == (saved, "first", ("key",))
        last_life = hold(retried, 30, move=(-1, 2))
    assert last_life == hold(ordinary, 30, move=(-1, 2))


def test_staying_on_one_saves_once_and_coming_back_saves_again():
    played = game(FIRST)
    visit(played, (200, 100), (205, 100), (200, 100), (200, 300))
    played.retry()
    assert played.tick == 1
    visit(played, (200, 300), (200, 100), (200, 300))
    played.retry()
    assert played.tick == 3


@pytest.mark.parametrize(
    "ender",
    [LAVA, rw.Chaser(id="c", x=700, y=400, zone=350, speed=1e6), rw.Goal(id="exit", x=600, y=100)],
    ids=lambda thing: thing.type,
)
def test_a_tick_that_ends_the_game_sets_none(ender):
    played = game(FIRST, SECOND, ender)
    state = visit(played, (200, 100), (700, 100))
    assert (state.status != "playing", state.checkpoint) == (True, "first")
    played.retry()
    assert (played.tick, played.status) == (1, "playing")


def test_a_player_who_is_pushed_onto_one_sets_it():
    assert hold(game(FIRST, rect(50, 80, 20, 40, motion=path((200, 0), speed=240))), 40).checkpoint == "first"


def test_a_snapshot_carries_its_own_place_of_retry():
    played, other = game(FIRST, SECOND), game(FIRST, SECOND)
    visit(played, (200, 100), (300, 100))
    snapshot = played.snapshot()
    visit(played, (400, 100))
    other.restore(snapshot)
    other.retry()
    assert (other.tick, other.state.checkpoint) == (1, "first")


def test_deleting_it_during_play_sends_a_retry_to_the_start():
    played = EditableGame(level(FIRST, SECOND))
    visit(played, (200, 100))
    played.edit(level(msgspec.structs.replace(FIRST, y=500), SECOND))
    assert (played.state.checkpoint, played.retry_tick) == ("first", 1)
    played.edit(level(SECOND))
    assert (played.state.checkpoint, played.retry_tick) == (None, 0)


def test_no_win_needs_one_and_a_buried_one_is_reported():
    made = level(FIRST, rect(180, 80, 40, 40), rw.Goal(id="exit", x=100, y=300))
    assert ([problem.code for problem in rw.check_level(made)], rw.solve(made).verdict) == (["buried"], "solved")
