"""The scene and its primitives, and the styles, colours, glyphs and badges that a level is drawn with."""

from ropewright._drawing.design import (
    draw_connection,
    draw_first_rope,
    draw_ground,
    draw_labels,
    draw_movers,
    draw_objects,
    draw_sight,
)
from ropewright._drawing.dials import dial_tip
from ropewright._drawing.game import draw_below, draw_in_front, stage_of
from ropewright._drawing.kept import kept
from ropewright._drawing.look import Look, coloured
from ropewright._drawing.markers import has_sight
from ropewright._drawing.pictures import draw_picture
from ropewright._drawing.places import carried_to, in_wholes, is_foremost, placement_at, polygons_at, rim_round, spot_of
from ropewright._drawing.tags import badge_glyph, has_tags
from ropewright._formats.images.reading import decode_rgba
from ropewright._kinds import caption_of, glyph
from ropewright._kinds.appearance import PRESETS, is_floor_dark
from ropewright._kinds.badges import Badge, badge_keys, badges_for
from ropewright._kinds.decorations import Stretched
from ropewright._kinds.glyph import LEAST_RADIUS, glyph_radius, path_commands, polar
from ropewright._model.style import Palette, Style
from ropewright._scene.deadline import is_running_out, ticks_left
from ropewright._scene.primitives import (
    GAZE,
    STRIPE,
    THIN_LINE,
    Bitmap,
    Discs,
    Figure,
    GlyphPart,
    Group,
    Lines,
    Mass,
    Paint,
    TextLine,
    chevron,
    circle,
)
from ropewright._scene.scene import MOST_LABELS, MOST_WIRES, Scene
from ropewright._scene.sight import MOST_SOLIDS, Sight
from ropewright._sim.system import SightLine
