"""Imports and exports, the web game among them."""

from ropewright._formats.export import FORMATS, PICTURES, as_exported, format_for, write_export
from ropewright._formats.importing import IMPORT_ENDINGS, Imported, looks_like_map, read_import, reason_not_to_import
from ropewright._formats.imports.choices import ROLES, Cutout, Role, Source
from ropewright._web.export import WebGame, prepare_game, require_room_for_game, write_game, write_preview
from ropewright._web.runtime_file import write_runtime
from ropewright._web.sources import PAGE_ENDINGS, import_page, is_page
