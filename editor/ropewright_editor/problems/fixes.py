"""A repair for each problem that has an obvious one. Each is one undo step."""

from collections.abc import Callable, Sequence
from math import isqrt
from typing import NamedTuple

from ropewright import Anchor, Goal, Instance, Level, LevelError, LevelObject, Problem, Rect, Solid, Start, Text
from ropewright._api.checks import OUTSIDE_HOME, nearest_reachable, opening_outlines
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_sum,
    ceil_sqrt,
    gap_between,
    nearest_free_point,
    squared_distance,
    subtract,
    swept_box,
    to_pixels,
    to_units,
    untangled,
)
from ropewright._api.levels import area_of, require_few_points, with_assets, with_checked_objects
from ropewright._api.objects import (
    KINDS,
    Region,
    body_box,
    centre_of,
    is_curved,
    is_upright,
    kind_of,
    label,
    outline_of,
    rings_of,
    shape_fault,
)
from ropewright._api.overrides import UNUSED_OVERRIDE, overridden, overrides_up_to_date, without
from ropewright._api.resolving import resolve_as_drawn, resolved
from ropewright._api.scene import spot_of
from ropewright_editor.document.disk import is_missing
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type, is_in_game
from ropewright_editor.document.paths import file_of
from ropewright_editor.document.rooms import regions_like
from ropewright_editor.document.transforms import altered, middle_of, moved, on_grid, placed_at
from ropewright_editor.editing.shaping import polygons_like
from ropewright_editor.progress import run_with_progress
from ropewright_editor.scenery.picking import parts_of

_CLEARANCE = 2 * UNITS_PER_PIXEL  # left between a moved object and what it was in; rounding to whole px takes less
_ROPE_SLACK = 100  # px


class Edit(NamedTuple):
    put: Sequence[LevelObject] = ()  # these end up selected
    remove: Sequence[LevelObject] = ()
    settings: Level | None = None


class Fix(NamedTuple):
    title: str
    plan: Callable[[Document, list[LevelObject]], Edit]  # changes nothing; raises LevelError where it cannot help


def _free_place(document: Document, near: Point, radius: int, roomy: bool) -> Point:
    """Find a free place near this one. The search widens step by step, so that a large level is not merged whole."""
    area = box_sum(area_of(document.settings), (radius, radius, -radius, -radius))
    near = min(max(near[0], area[0]), area[2]), min(max(near[1], area[1]), area[3])
    reach = (2000 if roomy else 100) * UNITS_PER_PIXEL
    while True:
        window = box_around([near], reach)
        things = (entry.thing for entry in document.index.within(box_around([near], reach + 2 * radius + _CLEARANCE)))
        parts = [part for thing in things if is_in_game(document, thing) for part in parts_of(document, thing)]
        require_few_points(parts)
        solids = [part for part in parts if isinstance(part, Solid) and not shape_fault(part)]
        rings = [tuple(outline.points) for outline in opening_outlines(solids)]
        left, top, right, bottom = *map(max, window[:2], area[:2]), *map(min, window[2:], area[2:])
        if place := nearest_free_point(near, rings, radius + _CLEARANCE, (left, top, right, bottom), roomy):
            return on_grid(place, UNITS_PER_PIXEL)
        if box_contains(window, area):
            raise LevelError("there is no free place for it in the level")
        reach *= 4


def _room_for(document: Document, thing: LevelObject) -> int:
    return to_units(getattr(thing, "radius", getattr(thing, "bullet_radius", document.settings.player.radius)))


def _within_reach(document: Document, thing: LevelObject, place: Point) -> Point:
    """Move a target to where the player can get, or a start without a rope to where the goal is in reach."""
    others = [other for other in document.level.objects if other.id != thing.id]
    if (
        isinstance(thing, Start)
        and not in_game_of_type(document, "anchor")
        and (goals := in_game_of_type(document, "goal"))
    ):
        others.append(placed_at(thing, centre_of(goals[0])))
    elif not kind_of(thing).is_target:
        return place
    level = resolved(with_assets(with_checked_objects(document.settings, others), document.assets))
    clearance = _room_for(document, thing) + _CLEARANCE
    try:
        return on_grid(nearest_reachable(level, place, clearance), UNITS_PER_PIXEL)
    except LevelError:  # the reach is not known
        return place


def _move_clear(document: Document, things: list[LevelObject], roomy: bool = False) -> Edit:
    thing = things[0]
    spot = spot_of(thing)  # The centre of an area may lie outside it.
    place = _within_reach(document, thing, _free_place(document, spot, _room_for(document, thing), roomy))
    return Edit([placed_at(thing, add(place, subtract(centre_of(thing), spot)))])


def _adder(kind: type[Start | Goal], tenths: int) -> Callable[[Document, list[LevelObject]], Edit]:
    def add_marker(document: Document, _: list[LevelObject]) -> Edit:
        area = area_of(document.settings)
        x, y = to_pixels((area[0] + (area[2] - area[0]) * tenths // 10, middle_of(area)[1]))
        anchors = in_game_of_type(document, "anchor") if kind is Start else []
        marker = kind(id=document.id_source().new(kind.type), x=x, y=y)
        return _move_clear(document, [placed_at(marker, centre_of(anchors[0])) if anchors else marker], not anchors)

    return add_marker


def _mend_shape(document: Document, things: list[LevelObject]) -> Edit:
    solid = things[0]
    assert isinstance(solid, Solid | Region)
    rings = untangled(outline_of(solid))
    parts = (
        regions_like(document.id_source(), solid, rings)
        if isinstance(solid, Region)
        else polygons_like(document, solid, rings)
    )
    return Edit(parts, remove=[] if parts else [solid])


def _keep_last(document: Document, things: list[LevelObject]) -> Edit:
    """Remove all the objects but the last, which is where a problem lists the one to keep."""
    return Edit(things[-1:], remove=things[:-1])


def _anchor_at_start(document: Document, things: list[LevelObject]) -> Edit:
    starts, anchors = in_game_of_type(document, "start"), in_game_of_type(document, "anchor")
    if not starts:
        raise LevelError("place the start first")
    anchor = anchors[0] if anchors else Anchor(id=document.id_source().new("anchor"), x=0, y=0)
    return Edit([placed_at(anchor, centre_of(starts[0]))])


def _lengthen_rope(document: Document, things: list[LevelObject]) -> Edit:
    """Make the rope reach the start and every target, so that one problem does not lead to the next."""
    anchor, start = things
    awaited = (name for name, kind in KINDS.items() if kind.rules and kind.rules.counter)
    targets = (thing for kind in ("goal", *awaited) for thing in in_game_of_type(document, kind))
    places = map(centre_of, (start, *targets))
    needed = -(-max(ceil_sqrt(squared_distance(centre_of(anchor), place)) for place in places) // UNITS_PER_PIXEL)
    rope = altered(document.settings.rope, length=needed + _ROPE_SLACK)
    return Edit(settings=altered(document.settings, rope=rope))


def _move_inside(document: Document, things: list[LevelObject]) -> Edit:
    box, area = document.index[things[0].id].body, area_of(document.settings)
    dx, dy = (max(area[axis] - box[axis], min(0, area[axis + 2] - box[axis + 2])) for axis in (0, 1))
    return Edit([moved(things[0], (dx, dy))])


def _move_text_inside(document: Document, things: list[LevelObject]) -> Edit:
    """Move a text, or an instance that holds one, inside. A text whose margins do not fit is centred."""
    thing, area = things[0], area_of(document.settings)
    body = document.index[thing.id].body
    needed = box_around(thing.letter_corners()) if isinstance(thing, Text) else body
    if not _fits(needed, area):
        raise LevelError(f"{label(thing)} is larger than the level; make it smaller, or break its lines")
    dx, dy = (
        max(area[axis] - body[axis], min(0, area[axis + 2] - body[axis + 2]))
        if body[axis + 2] - body[axis] <= area[axis + 2] - area[axis]
        else middle_of(area)[axis] - middle_of(needed)[axis]
        for axis in (0, 1)
    )
    return Edit([moved(thing, (dx, dy))])


def _fits(box: Box, area: Box) -> bool:
    return box[2] - box[0] <= area[2] - area[0] and box[3] - box[1] <= area[3] - area[1]


def _close_gap(document: Document, things: list[LevelObject]) -> Edit:
    """Close the gap between two solids. An upright rect grows, since moving it might open a gap on its other side."""
    outcomes = resolve_as_drawn(document.revision).outcomes
    if len(things) < 2 or any(thing.id in outcomes and not is_curved(thing) for thing in things):
        raise LevelError("a corridor, a room or an instance borders this gap, so close it by hand")
    solid, other = things
    assert isinstance(solid, Solid)
    assert isinstance(other, Solid)
    step = min(gap_between(theirs, ours) for theirs in rings_of(other) for ours in rings_of(solid))[2]
    if not is_upright(solid) and is_upright(other):
        solid, step = other, subtract((0, 0), step)
    if isinstance(solid, Rect) and is_upright(solid):
        box = swept_box(body_box(solid), step)
        width, height = to_pixels(subtract(box[2:], box[:2]))
        return Edit([placed_at(solid, box[:2], width=width, height=height)])
    return Edit([moved(solid, step)])


def _shrink_zone(document: Document, things: list[LevelObject]) -> Edit:
    owner, start = things
    zone = (isqrt(squared_distance(centre_of(owner), centre_of(start))) - _CLEARANCE) // UNITS_PER_PIXEL
    if zone < 0:
        raise LevelError(f"the {owner.type} stands on the start; move one of them")
    return Edit([altered(owner, **{kind_of(owner).zone_field: zone})])


def _remove_unused_overrides(document: Document, things: list[LevelObject]) -> Edit:
    assert isinstance(things[0], Instance)
    instance = overrides_up_to_date(things[0], document.assets)
    overrides = instance.overrides
    for key, path, _ in overridden(instance, document.assets).misfits:
        overrides = without(overrides, key, path)
    return Edit([altered(instance, overrides=overrides)])


FIXES = {
    "invalid-shape": Fix("Untangle or delete", _mend_shape),
    "no-start": Fix("Add a start", _adder(Start, 1)),
    "no-goal": Fix("Add a goal", _adder(Goal, 9)),
    "several-starts": Fix("Keep the first", _keep_last),
    "several-anchors": Fix("Keep the first", _keep_last),
    "start-in-solid": Fix("Move it clear", _move_clear),
    "start-on-deadly": Fix("Move it clear", _move_clear),
    "buried": Fix("Move it clear", _move_clear),
    "anchor-blocked": Fix("Anchor at the start", _anchor_at_start),
    "no-rope": Fix("Anchor at the start", _anchor_at_start),
    "rope-too-short": Fix("Lengthen the rope", _lengthen_rope),
    "outside": Fix("Move it inside", _move_inside),
    "overhang": Fix("Move it inside", _move_text_inside),
    "duplicate": Fix("Delete the copy", _keep_last),
    "hairline-gap": Fix("Close the gap", _close_gap),
    "start-in-zone": Fix("Shrink the zone", _shrink_zone),
    UNUSED_OVERRIDE: Fix("Remove unused", _remove_unused_overrides),
    "carved-away": Fix("Delete it", lambda _, things: Edit(remove=things)),
}


def fix_title(problem: Problem) -> str:
    """Return the name of the problem's fix, or an empty string. Collecting copies files, so the window does that."""
    if problem.code == OUTSIDE_HOME:
        return "Collect it"
    return FIXES[problem.code].title if problem.code in FIXES else ""


def missing_path(document: Document, problem: Problem) -> str:
    """Return the path of the missing prefab or image that a problem is about, or ""."""
    assets = document.assets
    files = {"bad-prefab": assets.prefabs, "bad-image": assets.images}.get(problem.code, {})
    told = (
        path for path, file in files.items() if isinstance(file, str) and f" {path} cannot be used" in problem.message
    )
    return next((path for path in told if is_missing(file_of(assets, path))), "")


def _can_move_inside(document: Document, instance: Instance) -> bool:
    """Return whether moving the instance would help. One larger than the level would only stick out elsewhere."""
    area = area_of(document.settings)
    return _fits(document.index[instance.id].body, area) or instance.id not in document.index.touching(area).ids


def _require_outside_prefabs(document: Document, code: str, things: list[LevelObject]) -> None:
    """Raise LevelError if the problem lies inside an instance, and its fix cannot work on the whole instance."""
    instances = [thing for thing in (things if code == "duplicate" else things[:1]) if isinstance(thing, Instance)]
    if not instances or code == UNUSED_OVERRIDE:
        return
    first = instances[0]
    is_twin = len(instances) == 2 and altered(first, id="-", name="") == altered(instances[1], id="-", name="")
    is_gone = code == "carved-away" and not resolve_as_drawn(document.revision).outcomes[first.id].parts
    if not (is_twin or is_gone or (code in ("outside", "overhang") and _can_move_inside(document, first))):
        raise LevelError(f"this is about a part of {label(first)}; move it, edit its prefab or detach it")


def apply_fix(document: Document, problem: Problem) -> None:
    """Fix a problem, which must be current. Raises LevelError, and then changes nothing."""
    (title, plan), things = FIXES[problem.code], [document.thing(key) for key in problem.objects]
    _require_outside_prefabs(document, problem.code, things)
    put, remove, settings = run_with_progress(title, lambda: plan(document, things))
    gone, chosen = [thing.id for thing in remove], [thing.id for thing in put]
    document.commit(title, put, remove=gone, settings=settings, select=chosen)
