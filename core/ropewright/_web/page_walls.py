"""The order in which the page paints walls of several looks: that of the level, as far as they are not merged."""

from collections.abc import Hashable, Sequence
from itertools import groupby

import shapely

from ropewright._geometry.regions import merge_leaders
from ropewright._model.objects import Solid
from ropewright._model.shapes import outline_of

_SLACK = 2  # units by which rounding can part two solids that touch


def turns_of(walls: Sequence[Sequence[Solid]], looks: Sequence[Hashable]) -> list[list[int]]:
    """For each wall, given as its pieces, the turn in which it is painted with all that it joins.

    One that another look has covered since has a second turn, in which it is filled again.
    """
    shapes = [shapely.MultiPolygon([(outline_of(piece), ()) for piece in pieces]) for pieces in walls]
    leaders, covered = merge_leaders(shapes, looks, _SLACK)
    # A run of one look takes one turn, so that it is painted in few calls.
    runs = groupby(sorted({*leaders, *covered}), lambda place: (looks[place], place in covered))
    turns = {place: turn for turn, (_, places) in enumerate(runs) for place in places}
    return [[turns[leaders[place]], *([turns[place]] if place in covered else ())] for place in range(len(walls))]
