"""The kinds of object, and the shape, motion and extent of one object."""

from ropewright._checks.warnings import is_upright
from ropewright._kinds import KINDS, drawing_box, icon_name, kind_of, rules_of, subtype_of
from ropewright._kinds.cargo import FIRST_CARGO, CargoName, cargo_of
from ropewright._kinds.kind import Kind
from ropewright._model.bulk_shapes import centre_boxes, in_units
from ropewright._model.estimates import count_points, is_generated, loose_body_box, loose_swept_bounds
from ropewright._model.motion import mover_of, points_at
from ropewright._model.objects import (
    MAX_SPIN,
    MAX_WRAP,
    Area,
    Carver,
    Decoration,
    Marker,
    Placed,
    Region,
    Shaped,
    label,
    whole_id,
    wrap_words,
)
from ropewright._model.shapes import (
    WORLD,
    area_along,
    area_outline,
    area_points,
    body_box,
    centre_line,
    centre_of,
    has_corners,
    has_touch_rule,
    is_crate,
    is_curved,
    is_mover,
    is_static,
    motion_of,
    must_be_touched,
    needs_resolving,
    outline_of,
    pivot_of,
    reach_of,
    require_in_world,
    rings_of,
    shape_fault,
    spin_of,
    stops_of,
    swept_bounds,
    travel_box,
    turning_box,
    widths_at,
    widths_of,
)
from ropewright._sim.track import TICKS_PER_SECOND
