"""Short ways to build and play levels."""

import json
from itertools import count

import ropewright as rw
from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.exports.game_file import encode_game

_numbers = count()


def _id(given):
    return given or f"o{next(_numbers)}"


def rect(x, y, width, height, id=None, **fields):
    return rw.Rect(id=_id(id), x=x, y=y, width=width, height=height, **fields)


def polygon(*points, id=None, **fields):
    return rw.Polygon(id=_id(id), points=points, **fields)


def path(*offsets, speed=60, **fields):
    return rw.Motion(path=offsets, speed=speed, **fields)


def spin(speed, x=0, y=0, **fields):
    return rw.Spin(speed=speed, pivot=(x, y), **fields)


def switch(x, y, signal, id=None, **fields):
    return rw.Switch(id=_id(id), x=x, y=y, signal=signal, **fields)


def level(*objects, start=(100, 100), anchor=None, radius=8, speed=None, length=None, can_cross=True, **fields):
    markers = [rw.Start(id="start", x=start[0], y=start[1])]
    if anchor:
        markers.append(rw.Anchor(id="anchor", x=anchor[0], y=anchor[1]))
    player = rw.PlayerSettings(radius=radius, speed=speed)
    rope = rw.RopeSettings(length=length, can_cross=can_cross)
    return rw.Level(player=player, rope=rope, objects=(*markers, *objects), **{"size": (1000, 1000)} | fields)


def game(*objects, **settings):
    """By default the player is a cursor, so that a test reaches each point in one tick."""
    return rw.Game(level(*objects, **settings))


def visit(game, *points):
    for point in points:
        game.step(to=point)
    return game.state


def hold(game, ticks, **held):
    for _ in range(ticks):
        game.step(**held)
    return game.state


def outcome(state):
    return state.status, state.cause, state.by


def game_data(played):
    """Return the level's export for games as plain values. Nothing is written."""
    return json.loads(encode_game(played, ExportFiles(played, "level.game.json", with_look=True)))
