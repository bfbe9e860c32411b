"""The errors that stop a level from being played."""

from collections.abc import Iterable, Iterator, Sequence, Set

from ropewright._game.pressed import SolidsNear, pressed_at_first
from ropewright._geometry.arrays import meeting
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.start import Start
from ropewright._model.fields import LevelError, format_number
from ropewright._model.level import Level
from ropewright._model.motion import offset_at
from ropewright._model.objects import LevelObject, Region, Solid, label
from ropewright._model.problems import Problem, error
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import centre_of, lattice_points_of, outline_of, shape_fault
from ropewright._model.signals import compile_condition
from ropewright._model.table import table_of
from ropewright._resolve.resolution import resolve
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Box, box_around, ceil_sqrt, squared_distance, to_units
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import is_buried, sight_blocker
from ropewright._sim.rope.contacts import touches
from ropewright._sim.rope.rope import Rope, straight_rope


def opening_outlines(solids: Sequence[Solid]) -> list[Outline]:
    """Return the solids' outlines as they stand at tick 0. Their keys are places in `solids`."""
    outlines = []
    for key, solid in enumerate(solids):
        drawn = known.outline if (known := lattice_points_of(solid)) else Outline(outline_of(solid))
        outlines.append(drawn.shifted(offset_at(solid, 0)))
        outlines[-1].key = key
    return outlines


def shape_error(thing: LevelObject) -> Problem | None:
    fault = shape_fault(thing) if isinstance(thing, Solid | Region) else None
    return error("invalid-shape", f"{label(thing)} {fault}", thing) if fault else None


def require_playable(problems: Iterable[Problem]) -> None:
    if errors := [problem.message for problem in problems if problem.severity == "error"]:
        more = f"; and {len(errors) - 5} more" if len(errors) > 5 else ""
        raise LevelError("cannot be played: " + "; ".join(errors[:5]) + more)


def resolving_errors(level: Level | LevelRevision) -> list[Problem]:
    return [problem for problem in resolve(level).problems if problem.severity == "error"]


def find_errors(source: Level | LevelRevision) -> Iterator[Problem]:
    yield from resolving_errors(source := LevelRevision.of(source))
    level = resolve(source).revision.level
    objects = table_of(level.objects)
    yield from filter(None, map(shape_error, objects.where(objects.is_faulty)))

    def solids_near(box: Box) -> list[Solid]:
        return objects.where(meeting(objects.swept_boxes, box) & objects.are(Solid) & ~objects.is_faulty)

    starts, anchors = objects.where(objects.are(Start)), objects.where(objects.are(Anchor))
    yield from start_errors(resolve(source).revision, starts, anchors, solids_near)


def start_errors(
    level: LevelRevision, starts: Sequence[Start], anchors: Sequence[Anchor], solids_near: SolidsNear
) -> Iterator[Problem]:
    if not starts:
        yield error("no-start", "the level has no start")
    if len(starts) > 1:
        yield error("several-starts", f"the level has {len(starts)} starts, and needs exactly one", *starts[::-1])
    if len(anchors) > 1:
        yield error("several-anchors", f"the level has {len(anchors)} anchors, and may have one", *anchors[::-1])
    if len(starts) == 1:
        yield from _opening_errors(level, solids_near, starts[0], anchors[0] if len(anchors) == 1 else None)


def shut_at_first(solids: Sequence[Solid], rope: Rope | None, pressed: Set[str]) -> list[Solid]:
    """Return the solids without the doors that are open at tick 0.

    Only solids on the rope can be sending then, and the switches under crates, whose facts are `pressed`.
    """

    def shut(among: Sequence[Solid], signals: set[str]) -> list[Solid]:
        return [each for each in among if not (each.open_when and holds(compile_condition(each.open_when), signals))]

    solids = shut(solids, set())
    senders = [solid for solid in solids if solid.signal]
    touched = [senders[outline.key] for outline in opening_outlines(senders) if rope and touches(rope, outline)]
    return shut(solids, {*pressed, *(solid.signal for solid in touched)})


def _opening_errors(
    revision: LevelRevision, solids_near: SolidsNear, start: Start, anchor: Anchor | None
) -> Iterator[Problem]:
    level = revision.settings
    radius, player = to_units(level.player.radius), centre_of(start)
    tied = centre_of(anchor) if anchor else player
    rope = straight_rope(tied, player) if anchor else None
    solids = solids_near(box_around([player, tied], radius))
    if any(solid.open_when for solid in solids):
        solids = shut_at_first(solids, rope, pressed_at_first(revision.dynamic_objects, solids_near))
    outlines = opening_outlines(solids)
    if buried := is_buried(outlines, player, radius):
        solid = solids[buried.key]
        yield error("start-in-solid", f"the player at {label(start)} overlaps {label(solid)}", start, solid)
    if anchor is None:
        return
    if not is_buried(outlines, player, 0) and (key := sight_blocker(outlines, tied, player)) is not None:
        message = f"{label(anchor)} cannot see the start: {label(solids[key])} is in the way"
        yield error("anchor-blocked", message, anchor, solids[key])
    needed = ceil_sqrt(squared_distance(tied, player))
    if level.rope.length is not None and to_units(level.rope.length) < needed:
        have, need = format_number(level.rope.length), format_number(needed / UNITS_PER_PIXEL)
        yield error("rope-too-short", f"the rope is {have} px long, but the start is {need} px away", anchor, start)
