"""A level as a whole: its table of objects, its revisions, its limits and what it takes from other files."""

from ropewright._formats.exports.game_file import fingerprint as fingerprint
from ropewright._model.assets import NO_ASSETS as NO_ASSETS
from ropewright._model.assets import Assets as Assets
from ropewright._model.assets import ImageFile as ImageFile
from ropewright._model.editor_layers import without_editor_layers as without_editor_layers
from ropewright._model.level import IdSource as IdSource
from ropewright._model.level import area_of as area_of
from ropewright._model.level import assets_of as assets_of
from ropewright._model.level import hint_of as hint_of
from ropewright._model.level import require_object_count as require_object_count
from ropewright._model.level import with_assets as with_assets
from ropewright._model.level import with_checked_objects as with_checked_objects
from ropewright._model.references import files_named as files_named
from ropewright._model.references import files_used as files_used
from ropewright._model.references import with_files_renamed as with_files_renamed
from ropewright._model.revision import LevelRevision as LevelRevision
from ropewright._model.revision import Ranked as Ranked
from ropewright._model.table import ObjectTable as ObjectTable
from ropewright._model.table import prepare as prepare
from ropewright._model.table import table_of as table_of
from ropewright._resolve.limits import require_few_points as require_few_points
from ropewright._resolve.limits import require_room as require_room
