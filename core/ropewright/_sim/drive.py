"""Drives, which keep a motion or a spin going. Their progress is a whole number, so nothing drifts."""

from typing import NamedTuple

from ropewright._sim.conditions import Condition, holds
from ropewright._sim.geometry.sweep import END
from ropewright._sim.state import GameState, Span


class Control(NamedTuple):
    name: str  # of its span in the state
    when: Condition
    power: Condition  # its owner's; without it even a gate stands still


def progress_at(span: Span, time: int) -> int:
    """Return the progress at a time within a tick. Time runs from 0, at the tick before, to END."""
    return span[0] + span[1] * time // END


def time_of(span: Span, progress: int) -> int:
    """Return the first time at which that progress is reached."""
    return -((span[0] - progress) * END // span[1])


class Drive:
    """The progress of a motion or a spin. It is a function of the tick, unless a control makes the state keep it."""

    def __init__(self, pace: int, head_start: int, control: Control | None) -> None:
        self.pace, self._head_start, self.control = pace, head_start, control
        self.end: int | None = None  # the progress at which a gate stops

    def span_at(self, tick: int) -> Span:
        """Return the span of this tick, for a drive that has run from the start."""
        return self._head_start + self.pace * (tick - 1), self.pace

    def span(self, state: GameState) -> Span:
        """Return the span of the tick under way, or else of the last one."""
        if self.control is None:
            return self.span_at(state.tick)
        gone, rate = state.spans.get(self.control.name, (0, 0))
        return self._head_start + gone, rate

    def next_span(self, state: GameState, control: Control) -> Span:
        """Return the new tick's span as the state keeps it: without the head start, which a live edit may change."""
        progress, idle = progress_at(self.span(state), END), 0
        if self.end is not None:
            progress, idle = max(0, min(self.end, progress)), -self.pace
        rate = self.pace if holds(control.when, state.signals) else idle
        return progress - self._head_start, rate if holds(control.power, state.signals) else 0
