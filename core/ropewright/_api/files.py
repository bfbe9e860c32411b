"""Reading and writing a game's files, and the paths between them."""

from ropewright._formats.disk.file_cache import stamp_of
from ropewright._formats.disk.file_names import (
    IMAGE_ENDINGS,
    LEVEL_ENDING,
    is_device_name,
    namesakes,
    numbered,
    portable_path,
    prefab_folder,
)
from ropewright._formats.disk.files import (
    FilePath,
    all_or_nothing,
    create,
    keep_backup,
    make_folders,
    naming,
    read_bytes,
    write_with_backup,
)
from ropewright._formats.disk.json_text import has_comments
from ropewright._formats.disk.overwriting import require_other_file, require_replaceable
from ropewright._formats.disk.places import Homes, entries_in, file_at, path_to, real
from ropewright._formats.game_files.collecting import Collector, plan_collection, write_rewritten
from ropewright._formats.game_files.copier import Copier, Moves, Side, carried_level, with_kinds_of
from ropewright._formats.game_files.game_view import GameView, Home, projects_above
from ropewright._formats.game_files.packing import portable_entries
from ropewright._formats.game_files.stored_levels import write_level, write_over_comments
from ropewright._formats.stored.clipboard import decode_clipboard, encode_clipboard
from ropewright._formats.stored.level_file import decode_level, encode_level
from ropewright._formats.stored.run_file import encode_run
from ropewright._formats.stored.versions import move_reserved_keys
