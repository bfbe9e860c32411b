"""Levels that show how play feels, for the tests of `_play`, the pane and the page."""

import math

import ropewright as rw
from support.levels import level, rect

BEHIND_WALL = level(rect(300, 100, 30, 340), rw.Goal(id="g", x=900, y=500), start=(100, 270), radius=4, size=(960, 540))
# The chaser is faster than the player, and has all but caught up at the checkpoint, which is set in tick 69.
HOPELESS = level(
    rw.Checkpoint(id="late", x=400, y=270),
    rw.Chaser(id="c", x=20, y=270, zone=2000, speed=275),
    rw.Goal(id="g", x=900, y=270),
    start=(100, 270),
    radius=10,
    speed=240,
    size=(960, 540),
)
LARGE_MAZE = level(
    rect(0, 800, 3800, 120, deadly=True),
    rect(360, 1700, 3800, 120, deadly=True),
    rw.Goal(id="g", x=4000, y=2400),
    start=(130, 130),
    radius=4,
    size=(4160, 2600),
)
WAY_THROUGH = (4000, 400), (4000, 1300), (180, 1300), (180, 2200), (4000, 2400)


def strokes_through_maze(place_of_player, length):
    """Yield the whole-pixel movements of a hand that watches the player and takes it through LARGE_MAZE."""
    for x, y in WAY_THROUGH:
        for _ in range(1000):
            at = place_of_player()
            if (distance := math.dist(at, (x, y))) < 60:
                break
            yield round((x - at[0]) * length / distance), round((y - at[1]) * length / distance)
    yield from [(2, 0)] * 30


def replayed(played, inputs):
    """Return the state to which these inputs lead from the start."""
    game = rw.Game(played)
    list(game.play(inputs))
    return game.state
