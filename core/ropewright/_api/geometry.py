"""Points, boxes and polygons on the lattice, one at a time or in arrays. Nothing here knows of levels."""

from ropewright._game.trails import split_trail
from ropewright._geometry import regions
from ropewright._geometry.arrays import (
    Boxes,
    Floats,
    Ints,
    Mask,
    bounds_of_all,
    boxes_from,
    lying_within,
    meeting,
    widened,
)
from ropewright._geometry.curves import curve_through
from ropewright._geometry.polygons import clockwise_ring, convex_pieces, is_convex, outline_fault
from ropewright._geometry.regions import Ring, gap_between, nearest_free_point, untangled
from ropewright._geometry.seams import seams_between, slanted_pairs
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    XY,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_corners,
    box_sum,
    box_union,
    boxes_meet,
    ceil_sqrt,
    divide_rounded,
    dot,
    grown_box,
    scaled,
    segment_box,
    squared_distance,
    subtract,
    swept_box,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import convex_hull, corners_of
from ropewright._sim.geometry.sweep import first_touch
