"""A small level that shows one prefab or one declared kind, for its picture."""

from typing import NamedTuple

from ropewright import Entity, Instance, Level
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, box_around, box_contains, box_sum
from ropewright._api.levels import Assets, with_assets
from ropewright._api.objects import WORLD
from ropewright._api.resolving import instance_box, size_of
from ropewright_editor.document.prefabs import title_of, with_area

Stamp = Instance | Entity
_ROUND_ENTITY = 18 * UNITS_PER_PIXEL  # from the middle of its picture to the edge


class Sample(NamedTuple):
    title: str
    tip: str
    level: Level | None  # that shows it alone, unless it cannot be used


def sample_of(stamp: Stamp, assets: Assets) -> Sample:
    blank = Level(size=(1, 1), objects=(stamp,))
    if isinstance(stamp, Entity):
        level = with_assets(with_area(blank, box_around([ORIGIN], _ROUND_ENTITY)), assets)
        return Sample(stamp.kind, f"{stamp.kind}, a kind of the project's own", level)
    title, size = title_of(assets, stamp.prefab), size_of(assets, stamp.prefab)
    tip = size if isinstance(size, str) else f"{title}\n{stamp.prefab}"
    if box := instance_box(stamp, assets):
        margin = max(box[2] - box[0], box[3] - box[1]) // 10 + 8 * UNITS_PER_PIXEL
        if box_contains(WORLD, box := box_sum(box, box_around([ORIGIN], margin))):
            return Sample(title, tip, with_assets(with_area(blank, box), assets))
    return Sample(title, tip, None)
