"""A level as a whole: its table of objects, its revisions, its limits and what it takes from other files."""

from ropewright._formats.exports.game_file import fingerprint
from ropewright._model.assets import NO_ASSETS, Assets, ImageFile
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.level import (
    HINT,
    IdSource,
    area_of,
    assets_of,
    hint_of,
    require_object_count,
    with_assets,
    with_checked_objects,
)
from ropewright._model.references import files_named, files_used, prefabs_named, with_files_renamed
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.table import ObjectTable, prepare, table_of
from ropewright._resolve.limits import require_few_points, require_room
