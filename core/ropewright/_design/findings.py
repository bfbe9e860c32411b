"""The findings and the rating that a review of a level gives its designer."""

import msgspec

from ropewright._model.inputs import Input
from ropewright._sim.geometry.lattice import XY


class Finding(msgspec.Struct, frozen=True):
    """A remark of a review, about something that the designer may not have meant."""

    code: str
    message: str
    objects: tuple[str, ...] = ()  # ids
    run: tuple[Input, ...] = ()  # a run that shows it


class Rating(msgspec.Struct, frozen=True, kw_only=True):
    """A model's estimate of how hard a level is, which no players have confirmed. Scores go from 1 to 5."""

    difficulty: float | None = None  # None if no win is known, or the time ran out first
    dexterity: float | None = None
    puzzle: float | None = None
    win_rate: float | None = None  # the bot's; None where there is nothing to dodge or to time
    deaths: tuple[XY, ...] = ()  # where the bot died
    routes_tried: int = 0  # how many plausible routes were played
    routes_failed: int = 0
    findings: tuple[Finding, ...] = ()
    unfinished: str = ""  # why the review is not complete


def listed(names: list[str], most: int = 4) -> str:
    *others, last = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f"{', '.join(others)} and {last}" if others else last
