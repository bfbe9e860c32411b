"""Warnings about floors that do nothing, or that hold the player at the start."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._kinds.floor import Floor
from ropewright._kinds.start import Start
from ropewright._model.objects import label
from ropewright._model.problems import Problem, warning
from ropewright._model.shapes import (
    centre_of,
    outline_of,
)
from ropewright._sim.geometry.lattice import box_around
from ropewright._sim.geometry.outline import Outline


def floor_warnings(index: LevelIndex) -> Iterator[Problem]:
    floors = index.of_kind(Floor)
    acting = [floor for floor in floors if not floor.is_paint]
    for floor in floors:
        if floor.is_paint and floor.when:
            yield warning("idle-floor", f"{label(floor)} has a condition, but no speed or flow to switch", floor)
    if not acting or index.settings.prefab:
        return
    if index.settings.player.speed is None:
        who = f"{label(acting[0])} does" if len(acting) == 1 else f"{len(acting):,} floors do"
        yield warning("idle-floor", f"{who} nothing, since the player is the pointer and has no speed", *acting)
        return
    for start in index.of_kind(Start)[:1]:
        spot = centre_of(start)
        near = (each.thing for each in reversed(index.near(box_around([spot]))) if not each.fault)
        under = (each for each in near if isinstance(each, Floor) and not each.is_paint)
        top = next((each for each in under if Outline(outline_of(each)).compare_distance(spot, 0) <= 0), None)
        if top and not (top.speed or any(top.flow) or top.when):
            yield warning("start-stuck", f"the player cannot walk off {label(top)}, whose speed is 0", top, start)
