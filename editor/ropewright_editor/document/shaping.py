"""Solids made from the areas of other solids."""

from collections.abc import Callable, Sequence

from ropewright import LevelError, LevelObject, Polygon, Solid
from ropewright._editor_api import Ring, fields_of, label, outline_of, pivot_of, shape_fault, to_pixels
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import with_pivot_at
from ropewright_editor.progress import run_with_progress


def polygons_like(document: Document, model: Solid, rings: Sequence[Ring]) -> list[LevelObject]:
    """A polygon for each ring, with the model's flags, motion, pivot, wires and properties. The first has its id."""
    kept = {name: getattr(model, name) for name, _, _ in fields_of(Solid) if name != "id"}
    fresh = document.id_source(model.id)
    ids = [model.id, *(fresh.new("polygon") for _ in rings[1:])]
    polygons = (
        Polygon(id=key, points=tuple(map(to_pixels, ring)), unknown=model.unknown, **kept)
        for key, ring in zip(ids, rings, strict=False)
    )
    return [with_pivot_at(polygon, pivot_of(model)) if model.spin else polygon for polygon in polygons]


def combine(document: Document, verb: str, operation: Callable[[Sequence[Ring]], list[Ring]]) -> None:
    """Replace the selected solids by the result, which takes after the lowest of them in the stack."""
    solids = [thing for thing in document.selected if isinstance(thing, Solid)]
    if len(solids) < 2:
        raise LevelError("select at least two solids")

    def combined() -> list[LevelObject]:
        for solid in solids:
            if fault := shape_fault(solid):
                raise LevelError(f"{label(solid)} {fault}; mend that first")
        return polygons_like(document, solids[0], operation([outline_of(solid) for solid in solids]))

    results = run_with_progress(verb, combined)
    if not results:
        raise LevelError("nothing would be left, so nothing was changed")
    document.commit(verb, results, remove=[solid.id for solid in solids[1:]], select=[thing.id for thing in results])
