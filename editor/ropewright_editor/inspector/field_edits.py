"""An object or a record with a new value in one field, as the inspector and its like give it."""

from typing import Any

from ropewright import Corridor, Entity, LevelError, LevelObject, Solid, Wall
from ropewright._api.fields import up_to_date
from ropewright._api.objects import Region, area_points, must_be_touched, shape_fault, spin_of, widths_of
from ropewright._api.scene import glyph_radius
from ropewright_editor.document.entities import Kinds, with_declared
from ropewright_editor.document.points import first_area
from ropewright_editor.document.rooms import as_rect, shaped_like
from ropewright_editor.document.spinning import spinning
from ropewright_editor.document.transforms import R, altered, reshaped
from ropewright_editor.document.widths import with_typed_widths
from ropewright_editor.fields.shape_editor import ANY_AREA

FieldPath = tuple[str, ...]
DECLARED = "values"  # the path of an entity's declared field is this and the field's name
RECTANGLE = "rectangle"  # the path of a rectangular region's place or size is this and the name of a rect's field


def with_value(record: R, path: FieldPath, value: Any) -> R:
    """Return the record with a new value in one field. A callable value is applied to the old one.

    The empty path stands for the record itself.
    """
    if not path:
        changed: R = value(record)
        return changed
    old = getattr(record, path[0])
    new = with_value(old, path[1:], value) if len(path) > 1 else value(old) if callable(value) else value
    return altered(record, **{path[0]: new})


def _touched_or_avoided(thing: LevelObject, changed: str) -> LevelObject:
    """Return a solid that the rope must both touch and avoid with only the rule that has just been changed."""
    if not (isinstance(thing, Solid) and thing.must_avoid and must_be_touched(thing)):
        return thing
    if changed == "must_avoid":
        return altered(thing, must_touch=False, order=None)
    return altered(thing, must_avoid=False) if changed in ("must_touch", "order") else thing


def edited(thing: LevelObject, path: FieldPath, value: Any, kinds: Kinds) -> LevelObject:
    if not path:
        return with_value(thing, path, value)
    if isinstance(thing, Entity):
        thing = up_to_date(thing, kinds)
        if path[0] == DECLARED:
            return with_declared(thing, kinds, path[1], value)
    if isinstance(thing, Region) and path[0] == RECTANGLE and (rect := as_rect(thing)):
        if shape_fault(region := shaped_like(thing, with_value(rect, path[1:], value))):
            raise LevelError("must be more than 0 px")
        return region
    if isinstance(thing, Wall | Corridor) and path == ("points",):
        return reshaped(thing, points=value)
    if isinstance(thing, Wall | Corridor) and thing.widths and path in (("width",), ("thickness",)):
        # A tapered line gets here among plain ones. A change scales its widths, and a number replaces them.
        if callable(value):
            return reshaped(thing, widths=list(map(value, thing.widths)))
        return reshaped(thing, widths=(), **{path[0]: value})
    if isinstance(thing, Wall | Corridor) and path == ("widths",):
        return with_typed_widths(thing, value(widths_of(thing)) if callable(value) else value)
    if value is ANY_AREA:
        return altered(thing, area=area_points(thing) or first_area(glyph_radius(thing)))
    result = _touched_or_avoided(with_value(thing, path, value), path[0])
    if path == ("spin",) and value is not None:
        return spinning(thing)
    if path[0] in ("width", "height", "points") and spin_of(thing):
        return reshaped(thing, **{path[0]: getattr(result, path[0])})
    return result
