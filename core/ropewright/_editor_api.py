"""What the editor takes from the engine beside its public interface. These names may change in any release."""

from ropewright._checks.check import Validator
from ropewright._checks.sources import OUTSIDE_HOME
from ropewright._checks.warnings import is_upright
from ropewright._design.generator import STYLES
from ropewright._design.rating import rate_within
from ropewright._design.shortcuts import shortcuts
from ropewright._formats.attempts_file import ATTEMPTS_ENDING, PlayerAttempt, is_attempts_file, load_attempts
from ropewright._formats.choices import ROLES, Role, Source
from ropewright._formats.collecting import Collector, plan_collection, write_rewritten
from ropewright._formats.copier import Copier, Moves, Side, carried_level, with_kinds_of
from ropewright._formats.export import FORMATS, PICTURES, as_exported, format_for, write_export
from ropewright._formats.file_cache import stamp_of
from ropewright._formats.file_names import (
    IMAGE_ENDINGS,
    LEVEL_ENDING,
    is_device_name,
    namesakes,
    numbered,
    portable_path,
    prefab_folder,
)
from ropewright._formats.files import FilePath, keep_backup, naming, read_bytes, write_with_backup
from ropewright._formats.game_file import fingerprint
from ropewright._formats.game_view import GameView, Home, projects_above
from ropewright._formats.images import MAX_IMAGE_BYTES, decode_rgba
from ropewright._formats.importing import IMPORT_ENDINGS, Imported, looks_like_map, read_import, reason_not_to_import
from ropewright._formats.json_text import has_comments
from ropewright._formats.level_file import FORMAT, decode_level, decode_object_lines, encode_level
from ropewright._formats.level_hashes import level_hashes
from ropewright._formats.new_files import all_or_nothing, create, make_folders
from ropewright._formats.overwriting import require_other_file, require_replaceable
from ropewright._formats.packing import portable_entries
from ropewright._formats.picture import svg_sheets
from ropewright._formats.places import Homes, entries_in, file_at, path_to, real
from ropewright._formats.project_file import (
    PROJECT_ENDING,
    Project,
    encode_project,
    entry_for,
    is_project_file,
    level_paths,
    load_project,
    project_warnings,
    save_project,
    with_new_id,
)
from ropewright._formats.project_levels import examine_level, run_path_for, wins
from ropewright._formats.records import decode, encode, encode_object
from ropewright._formats.run_file import encode_run
from ropewright._formats.stored_levels import write_level, write_over_comments
from ropewright._formats.versions import move_reserved_keys, version_of
from ropewright._game.editable import DANGER_HORIZON, EditableGame, Loss, Sample
from ropewright._game.same_play import counts_as_one, first_change, first_difference
from ropewright._game.validation import opening_outlines
from ropewright._geometry import regions
from ropewright._geometry.arrays import (
    Boxes,
    Floats,
    Ints,
    Mask,
    bounds_of_all,
    boxes_from,
    lying_within,
    meeting,
    places_meeting,
    widened,
)
from ropewright._geometry.curves import curve_through
from ropewright._geometry.polygons import clockwise_ring, convex_pieces, is_convex, outline_fault
from ropewright._geometry.regions import Ring, gap_between, nearest_free_point, untangled
from ropewright._kinds import KINDS, RECORDS, glyph, glyph_of, kind_of, zone_of
from ropewright._kinds.appearance import PRESETS, chosen_colour, is_dark, is_floor_dark, rim_of, role_colour, sprite_of
from ropewright._kinds.badges import Badge, badges_for, new_signal_name
from ropewright._kinds.decorations import Stretched, is_right_to_left
from ropewright._kinds.entity import up_to_date
from ropewright._kinds.glyph import (
    GAZE,
    LEAST_RADIUS,
    PLAYER,
    THIN_LINE,
    Colour,
    Glyph,
    Shape,
    glyph_radius,
    mixed_colour,
    path_commands,
    polar,
    resolve_paint,
)
from ropewright._kinds.kind import Kind
from ropewright._kinds.losses import loss_wordings
from ropewright._kinds.start import PLAYER_GLYPH
from ropewright._kinds.turret import fan_of
from ropewright._model.assets import NO_ASSETS, Assets, ImageFile
from ropewright._model.bulk_shapes import centre_boxes, in_units
from ropewright._model.declared import DeclaredField, DeclaredKind, Option, kind_named
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.estimates import count_points, is_generated, loose_body_box, loose_swept_bounds
from ropewright._model.fields import (
    Choice,
    Color,
    Flag,
    Many,
    Number,
    Pair,
    Part,
    Points,
    Properties,
    Record,
    Spec,
    Text,
    Whole,
    fields_of,
    format_number,
    is_same,
    read_number,
    show,
    unchecked,
)
from ropewright._model.level import (
    IdSource,
    area_of,
    assets_of,
    hint_of,
    require_object_count,
    with_assets,
    with_checked_objects,
)
from ropewright._model.motion import mover_of, offset_at, points_at
from ropewright._model.objects import MAX_LINE_POINTS, MAX_SPIN, Decoration, Marker, Piece, Placed, label, whole_id
from ropewright._model.paths import FileName, ImageName
from ropewright._model.progress import LISTENER, report, reported
from ropewright._model.references import files_named, files_used, with_files_renamed
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._model.shapes import (
    WORLD,
    area_along,
    body_box,
    centre_line,
    centre_of,
    is_curved,
    is_static,
    motion_of,
    must_be_touched,
    needs_resolving,
    outline_of,
    pivot_of,
    reach_of,
    require_in_world,
    rings_of,
    route_of,
    shape_fault,
    spin_of,
    stops_of,
    swept_bounds,
    travel_box,
    turning_box,
)
from ropewright._model.signals import SignalName, Term, Terms, read_term
from ropewright._model.style import Palette, Sprites, Style
from ropewright._model.table import ObjectTable, prepare, table_of
from ropewright._model.wiring import (
    Ear,
    conditions_of,
    ears_of,
    senders_by_signal,
    signal_of,
    signals_of,
    with_signals_renamed,
)
from ropewright._resolve.pieces import carved, cutter_for, plain_object
from ropewright._resolve.placement import PRIVATE
from ropewright._resolve.prefabs import contents, size_of
from ropewright._resolve.resolution import (
    Resolution,
    copies_fit,
    detached,
    instance_box,
    resolve,
    resolve_as_drawn,
    resolved,
)
from ropewright._resolve.room import require_few_points, require_room
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    XY,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_corners,
    box_sum,
    box_union,
    boxes_meet,
    ceil_sqrt,
    divide_rounded,
    dot,
    grown_box,
    near_segment,
    scaled,
    segment_box,
    squared_distance,
    subtract,
    swept_box,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.rings import convex_hull, corners_of
from ropewright._sim.geometry.sweep import first_touch
from ropewright._sim.system import SightLine, Sprite
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.budget import Budget, OutOfTime
from ropewright._solver.least_rope import with_rope
from ropewright._solver.reach import nearest_reachable, reachable_area
from ropewright._solver.replay import replay
from ropewright._solver.solve import solve_within
from ropewright._web.export import (
    WebGame,
    prepare_game,
    require_room_for_game,
    write_game,
    write_preview,
)
from ropewright._web.runtime_file import write_runtime
from ropewright._web.sources import PAGE_ENDINGS, import_page, is_page
