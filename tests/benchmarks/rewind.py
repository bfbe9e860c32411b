"""Seek time and memory of a ten-minute recording of bundled levels."""

import gc
import random
import statistics
import sys

import msgspec

import ropewright as rw
from benchmarks.measuring import Row, milliseconds
from ropewright._game.editable import EditableGame
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.playtest.recording import Recording

TICKS = 10 * 60 * 60
SEEKS = 300
BUSIEST = ("12-finale", "04-pistons")  # the most kinds of thing, and the most work for the rope


def record(level, ticks):
    """An invulnerable player wanders, with a new input on every tick as from a mouse. An ending is rewound."""
    dice, game = random.Random(1), EditableGame(level)
    recording, rewind = Recording(game), 60
    while game.tick < ticks:
        (x, y), (to_x, to_y) = game.sample().player, (dice.uniform(0, side) for side in level.size)
        for step in range(1, 61):
            recording.play(
                game, rw.Input(to=(x + (to_x - x) * step / 60, y + (to_y - y) * step / 60)), invulnerable=True
            )
            if game.status != "playing":
                recording.seek(game, max(0, game.tick - dice.randint(rewind, 5 * rewind)))
                break
    return game, recording


def megabytes(root):
    """The size of every object that the root keeps alive, each counted once."""
    sizes, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in sizes and not isinstance(thing, type):
            sizes[id(thing)] = sys.getsizeof(thing)
            waiting += msgspec.structs.astuple(thing) if isinstance(thing, msgspec.Struct) else gc.get_referents(thing)
    return sum(sizes.values()) / 1e6


def replay(level, recording, keep=lambda game: None):
    game, kept = EditableGame(level), []
    for held in recording.inputs:
        game.take(held, invulnerable=True)
        kept.append(keep(game))
    return kept


def _measure_level(level, length):
    game, recording = record(level, length)
    size = megabytes(recording)
    ticks = random.Random(2).sample(range(length), SEEKS)
    seeks = [milliseconds(lambda tick=tick: (recording.seek(game, tick), game.state)) for tick in ticks]
    halfway = milliseconds(lambda: replay(level, recording)) / 2
    every_state = megabytes(replay(level, recording, lambda game: game.state))
    work = f"Seek in {length / 3600:.3g} minutes of {level.name}"
    yield Row(work, statistics.median(seeks), "ms", "a replay to the middle", halfway)
    yield Row("The recording's memory", size, "MB", "a state for every tick", every_state)


def measure(folder, scale):
    for name in BUSIEST:
        yield from _measure_level(rw.load_level(bundled_folder("levels") / f"{name}.rope.json"), TICKS // scale)
