"""Timing, and the rows of the table."""

import time
from decimal import Decimal
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    unit: str
    peer_name: str = ""
    peer: float | None = None
    target: float | None = None  # the greatest ratio to the peer; without a peer, the greatest figure

    @property
    def score(self):
        return self.ours if self.peer is None else self.ours / self.peer

    def __str__(self):
        def figure(value):
            return f"{float(f'{value:.3g}'):,g} {self.unit}"

        peer, ratio = (
            (
                f"{self.peer_name}: {figure(self.peer)}",
                f"{Decimal(f'{self.score:.2g}'):f}×" if self.score < 0.1 else f"{self.score:.2f}×",
            )
            if self.peer
            else ("", "")
        )
        target = "" if self.target is None else f"≤ {self.target:g}×" if self.peer else f"≤ {figure(self.target)}"
        verdict = "" if self.target is None else "met" if self.score <= self.target else "**missed**"
        return f"| {self.work} | {figure(self.ours)} | {peer} | {ratio} | {target} | {verdict} |"


HEADING = "| Work | Ropewright | Peer | Ratio | Target | |\n|---|---|---|---|---|---|"


class Skipped(Exception):
    """Something that a benchmark needs is not installed."""


def milliseconds(action):
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def side_by_side(*actions, rounds, repeats=1):
    """Each action's times in ms. They take turns, so that a slow spell of the machine falls on all alike."""
    times = [[] for _ in actions]
    for _ in range(rounds):
        for action, samples in zip(actions, times, strict=True):
            samples += [milliseconds(action) for _ in range(repeats)]
    return times


def medians(*actions, rounds, repeats=1):
    return [median(samples) for samples in side_by_side(*actions, rounds=rounds, repeats=repeats)]


def percentile(samples, share):
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]
