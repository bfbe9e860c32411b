"""Turns frames, at any rate, into the game's ticks."""

from ropewright._play.vectors import clamp
from ropewright._sim.track import TICKS_PER_SECOND

_MOST_TICKS = 6  # in a frame; a later frame drops time, rather than play on unseen
_SLACK = 0.75  # ticks; without it, a 60 Hz screen whose frames jitter would often get two ticks or none


class Clock:
    def __init__(self) -> None:
        self._owed = 0.0

    def ticks_due(self, seconds: float, speed: float = 1) -> int:
        """Return how many ticks to play in a frame that comes this long after the last."""
        passed = clamp(seconds * TICKS_PER_SECOND, 0, _MOST_TICKS) * speed
        self._owed += passed
        usual = round(passed)
        ticks = max(0, usual if abs(self._owed - usual) < _SLACK else round(self._owed))
        self._owed -= ticks
        return ticks
