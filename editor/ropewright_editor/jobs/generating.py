"""Generating a level from each of several seeds."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ropewright import Input, Level, LevelError, generate_level


class Generated(NamedTuple):
    seed: int
    level: Level | None  # None if no good one came of this seed
    run: list[Input]


def generate_each(style: str, difficulty: int, seeds: Iterable[int], *, progress: Callable[[Generated], None]) -> None:
    for seed in seeds:
        try:
            progress(Generated(seed, *generate_level(style, difficulty, seed)))
        except LevelError:
            progress(Generated(seed, None, []))
