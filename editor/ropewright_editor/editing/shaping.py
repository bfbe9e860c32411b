"""Solids made from the areas of other solids."""

from collections.abc import Callable, Sequence
from functools import reduce

from ropewright import Corridor, Instance, LevelError, LevelObject, Polygon, Solid
from ropewright._api.fields import fields_of
from ropewright._api.geometry import Ring, regions, to_pixels
from ropewright._api.levels import require_few_points
from ropewright._api.objects import Carver, label, pivot_of, rings_of, shape_fault
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import require_one_side
from ropewright_editor.document.transforms import with_pivot_at
from ropewright_editor.progress import run_with_progress

Area = Sequence[Ring]  # a closed wall takes several


def polygons_like(document: Document, model: Solid, rings: Sequence[Ring]) -> list[LevelObject]:
    """Return a polygon for each ring, with the model's flags, motion, wires and properties. The first has its id."""
    kept = {name: getattr(model, name) for name, _, _ in fields_of(Solid) if name != "id"}
    fresh = document.id_source(model.id)
    ids = [model.id, *(fresh.new("polygon") for _ in rings[1:])]
    polygons = (
        Polygon(id=key, points=tuple(map(to_pixels, ring)), unknown=model.unknown, **kept)
        for key, ring in zip(ids, rings, strict=False)
    )
    return [with_pivot_at(polygon, pivot_of(model)) if model.spin else polygon for polygon in polygons]


def _joined(parts: Sequence[list[Ring]]) -> list[Ring]:
    return parts[0] if len(parts) == 1 else regions.union([ring for part in parts for ring in part])


def union(areas: Sequence[Area]) -> list[Ring]:
    return regions.union([ring for area in areas for ring in area])


def difference(areas: Sequence[Area]) -> list[Ring]:
    others = [ring for area in areas[1:] for ring in area]
    return _joined([regions.difference([ring, *others]) for ring in areas[0]])


def intersection(areas: Sequence[Area]) -> list[Ring]:
    return list(
        reduce(lambda ours, theirs: _joined([regions.intersection([a, b]) for a in ours for b in theirs]), areas)
    )


def combine(document: Document, verb: str, operation: Callable[[Sequence[Area]], list[Ring]]) -> None:
    """Replace the selected solids by the result, which takes after the lowest. Carvers can be subtracted too."""
    things = document.selected
    solids = [thing for thing in things if isinstance(thing, Solid)]
    carvers = [thing for thing in things if isinstance(thing, Carver)]
    operands: list[Solid | Carver] = [*solids, *(carvers if solids and operation is difference else ())]
    if instance := next((thing for thing in things if isinstance(thing, Instance)), None):
        raise LevelError(f"{label(instance)} cannot be combined; detach it first")
    if len(operands) < 2:
        advice = f"; a {carvers[0].type} can only be subtracted from one" if carvers else ""
        raise LevelError("select at least two solids" + advice)
    require_one_side(document, operands)

    def combined() -> list[LevelObject]:
        require_few_points(operands)
        for operand in operands:
            if not isinstance(operand, Corridor) and (fault := shape_fault(operand)):
                raise LevelError(f"{label(operand)} {fault}; mend that first")
        return polygons_like(document, solids[0], operation([rings_of(operand) for operand in operands]))

    results = run_with_progress(verb, combined)
    if not results:
        raise LevelError("nothing would be left, so nothing was changed")
    document.commit(verb, results, remove=[each.id for each in operands[1:]], select=[thing.id for thing in results])
