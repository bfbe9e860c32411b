"""An instance's overrides, and the objects of its prefab that they change."""

from ropewright._model.overrides import without
from ropewright._resolve.overriding import original_part, overridden, overrides_up_to_date
from ropewright._resolve.resolution import UNUSED_OVERRIDE
