"""Imports and exports, the web game among them."""

from ropewright._formats.export import FORMATS as FORMATS
from ropewright._formats.export import PICTURES as PICTURES
from ropewright._formats.export import as_exported as as_exported
from ropewright._formats.export import format_for as format_for
from ropewright._formats.export import write_export as write_export
from ropewright._formats.importing import IMPORT_ENDINGS as IMPORT_ENDINGS
from ropewright._formats.importing import Imported as Imported
from ropewright._formats.importing import looks_like_map as looks_like_map
from ropewright._formats.importing import read_import as read_import
from ropewright._formats.importing import reason_not_to_import as reason_not_to_import
from ropewright._formats.imports.choices import ROLES as ROLES
from ropewright._formats.imports.choices import Role as Role
from ropewright._formats.imports.choices import Source as Source
from ropewright._web.export import WebGame as WebGame
from ropewright._web.export import prepare_game as prepare_game
from ropewright._web.export import require_room_for_game as require_room_for_game
from ropewright._web.export import write_game as write_game
from ropewright._web.export import write_preview as write_preview
from ropewright._web.runtime_file import write_runtime as write_runtime
from ropewright._web.sources import PAGE_ENDINGS as PAGE_ENDINGS
from ropewright._web.sources import import_page as import_page
from ropewright._web.sources import is_page as is_page
