"""The same level and inputs give the same states, from the start or from a snapshot."""

import hashlib
import random

import msgspec
import pytest

import ropewright as rw
from support.levels import level, path, polygon, rect

MIXED = level(
    rw.Pillar(id="hex", x=300, y=300, radius=41.3, sides=6, angle=17, must_touch=True),
    rect(500, 150, 90, 25, "plank", angle=33.3),
    polygon((200, 500), (330, 520), (260, 560), (310, 640), (180, 600), id="rock"),
    rw.Pillar(id="lift", x=450, y=380, radius=22, sides=5, motion=path((37, 180), speed=83)),
    polygon(
        (640, 400),
        (700, 400),
        (700, 420),
        (660, 420),
        (660, 460),
        (640, 460),
        id="hook",
        motion=path((90, 30), (20, 110), mode="loop", speed=140, phase=0.3),
    ),
    rect(100, 80, 30, 30, "blade", cuts_rope=True),
    rw.Orb(id="orb", x=700, y=700, motion=path((-200, 31), speed=77)),
    rw.Chaser(id="chaser", x=800, y=200, zone=260, speed=70, guard=True),
    rw.Turret(id="turret", x=80, y=800, range=700, period=0.7, bullet_speed=170),
    rw.Pickup(id="key", x=400, y=250),
    anchor=(120, 330),
    start=(160, 330),
    speed=310,
    length=760,
)


def play(game, seed, ticks):
    """Wanders at random, and after a loss goes back a little and tries something else."""
    dice, states, snapshots = random.Random(seed), [], [game.snapshot()]
    while len(states) < ticks:
        spot = (int(dice.random() * 900), int(dice.random() * 800))
        held = {"to": spot} if dice.random() < 0.7 else {"move": (spot[0] - 450, spot[1] - 400)}
        for _ in game.play([rw.Input(ticks=20 + int(dice.random() * 60), **held)]):
            states.append(game.state)
        if game.status == "playing":
            snapshots.append(game.snapshot())
        else:
            del snapshots[max(1, len(snapshots) - 2) :]
            game.restore(snapshots[-1])
    return states


def test_the_hash_of_a_long_mixed_run():
    states = play(rw.Game(MIXED), seed=1, ticks=6000)
    assert len({state.cause for state in states}) >= 3
    assert max(len(state.rope) for state in states) > 5
    assert sum(state.rope_length > 759.9 for state in states) > 100
    keys = rw.State.__struct_fields__[:17]  # those that this level can fill
    filled = [{key: getattr(state, key) for key in keys} for state in states]
    assert hashlib.sha256(msgspec.json.encode(filled)).hexdigest()[:16] == "ec9def3e92ce11d9"


def test_a_restored_snapshot_repeats_the_states_in_any_game_of_the_level():
    game = rw.Game(MIXED)
    play(game, seed=2, ticks=300)
    snapshot, state = game.snapshot(), game.state
    original = play(game, seed=3, ticks=400)
    for again in (game, game, rw.Game(msgspec.structs.replace(MIXED))):
        again.restore(snapshot)
        assert again.state == state
        assert play(again, seed=3, ticks=400) == original


def test_a_snapshot_of_another_level_is_refused():
    with pytest.raises(ValueError, match="another level"):
        rw.Game(level()).restore(rw.Game(MIXED).snapshot())
