"""Attempts files, as an exported page saves them."""

import json

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint


def attempt(level, *targets, file="hall.rope.json", first_tick=0, ticks=30):
    """Head for each target for some ticks."""
    game, trail, inputs = rw.Game(level), [], []
    for target in (target for target in targets for _ in range(ticks)):
        if game.status == "playing":
            if game.tick >= first_tick and (game.tick - first_tick) % 6 == 0:
                trail.append([round(value) for value in game.state.player])
            game.step(to=target)
            inputs.append({"to": target})
    state = game.state
    return {
        "level": file,
        "name": level.name,
        "fingerprint": fingerprint(level),
        "outcome": state.status.replace("playing", "quit"),
        "cause": state.cause,
        "by": state.by,
        "ticks": state.tick,
        "from": first_tick,
        "end": state.player,
        "trail": trail,
        "inputs": inputs,
    }


def save_attempts(path, *played, **header):
    path.write_text(json.dumps({"format": "ropewright-attempts", "version": 1, "attempts": played} | header))
    return path
