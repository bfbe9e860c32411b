"""Games in which the player is about to push a crate that a long rope is wound round."""

from msgspec.structs import replace

import ropewright as rw

ENDS = "free", "pinch", "limit", "blade"
_LAPS = 21
_LAP = (1180, 440), (1180, 560), (1060, 560), (1060, 440)


def _yard(end, speed):
    """Return a level of 20 crates and 50 cutting orbs. `end` is what stops the last crate when it is pushed east."""
    things = [rw.Start(id="start", x=60, y=500), rw.Anchor(id="anchor", x=40, y=500)]
    things += [rw.Rect(id=f"crate{n}", x=100 + 50 * n, y=490, width=20, height=20, pushable=True) for n in range(19)]
    things.append(rw.Rect(id="pushed", x=1100, y=480, width=40, height=40, pushable=True))
    patrol = rw.Motion(path=((0, 60),))
    things += [rw.Orb(id=f"orb{n}", x=60 + 20 * n, y=380, radius=5, motion=patrol, cuts_rope=True) for n in range(49)]
    things.append(rw.Orb(id="blade", x=1300.37, y=482 if end == "blade" else 100, radius=5, cuts_rope=True))
    things += [rw.Rect(id="wall", x=1300.37, y=400, width=20, height=200)] if end == "pinch" else []
    player = rw.PlayerSettings(radius=8, speed=speed)
    return rw.Level(objects=tuple(things), size=(2000, 1000), player=player)


def _wound(level):
    """Return a game whose rope winds through the row of crates and round the last, with the player behind that."""
    game = rw.Game(level)
    way = [(85 + 50 * (n + i), 500 + (25 if n % 2 else -25)) for n in range(19) for i in (0, 1)]
    for point in [*way, _LAP[3], *_LAP * _LAPS, *_LAP[:3], (1060, 500)]:
        for _ in range(100):
            game.step(to=point)
            if game.state.player == point:
                break
    return game


def ready_to_push(end, speed):
    """Return a game with a rope of over 100 bends, and the input that pushes its last crate to the end named."""
    game = _wound(_yard(end, speed))
    if end == "limit":
        game = _wound(replace(game.level, rope=rw.RopeSettings(length=game.state.rope_length + 177)))
    assert len(game.state.rope) > 102
    return game, (1500, 500)
