"""An instance's overrides, and the objects of its prefab that they change."""

from ropewright._formats.stored.records import plain
from ropewright._model.overrides import FieldPath, from_single_values, single_values, without
from ropewright._resolve.overriding import (
    FIXED_FIELDS,
    objects_of,
    original_part,
    overridden,
    overrides_up_to_date,
    with_overrides,
)
from ropewright._resolve.placement import placed_by
from ropewright._resolve.resolution import UNUSED_OVERRIDE
