"""Whole levels as small pictures, and the void round a level."""

from collections.abc import Sequence

import msgspec
import numpy as np
import shapely
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from ropewright import Anchor, Instance, Level, LevelObject, Pillar, Polygon, Solid, Start, Text
from ropewright._api.fields import unchecked
from ropewright._api.geometry import UNITS_PER_PIXEL
from ropewright._api.levels import area_of, assets_of
from ropewright._api.objects import count_points
from ropewright._api.progress import reported
from ropewright._api.scene import badge_keys, badges_for, draw_first_rope, draw_ground
from ropewright_editor.document.index import MOVES, WIRED, Stack, stack_of
from ropewright_editor.document.stacks import codes_of, of_class, resolved_stack
from ropewright_editor.drawing.artist import TINY, Artist
from ropewright_editor.drawing.placeholders import draw_placeholder
from ropewright_editor.drawing.strokes import pen, rect_of, use
from ropewright_editor.look.theme import Theme

_SMALL_PICTURE_EFFORT = 20_000  # in points of outlines; the window draws so many in a few frames
_MERGED_EFFORT = 25  # of a solid that is merged with its like, and is more than a speck
_OWN_STROKES_EFFORT = 100  # of an object that is drawn by itself
_MOST_MERGED_COLOURS = 50  # With more, merging saves no time.
_MOST_LETTERS = 400  # in a small picture, since each takes as long as a solid
_FEW_CORNERS = 24  # A pillar with so many looks round in a small picture.


def draw_void(artist: Artist, floor: QRectF, visible: QRectF) -> None:
    """Fill what is visible beyond the level's edge, and draw a line round the level."""
    if not floor.contains(visible):
        artist.painter.fillRect(visible, QColor(artist.theme.void))
        use(artist.painter, pen(artist.theme.border))
        artist.painter.drawRect(floor.adjusted(*(side / artist.zoom for side in (-0.5, -0.5, 0.5, 0.5))))


def _coarse(thing: LevelObject, tolerance: float) -> LevelObject:
    """Return the object without the corners that lie within about this many pixels of the rest of its outline."""
    if isinstance(thing, Pillar) and thing.sides > _FEW_CORNERS:
        return msgspec.structs.replace(thing, sides=_FEW_CORNERS)
    if not isinstance(thing, Polygon) or len(thing.points) <= _FEW_CORNERS:
        return thing
    line = shapely.simplify(shapely.linestrings(thing.points), tolerance, preserve_topology=False)
    if len(points := tuple(map(tuple, shapely.get_coordinates(line).tolist()))) < 3:
        points = thing.points[:: len(thing.points) // 3]
    with unchecked():
        return msgspec.structs.replace(thing, points=points)


def _with_few_letters(stack: Stack) -> Stack:
    """Return the stack with only as much of its text as is quick to draw, the largest first."""
    is_kept, room = np.ones(len(stack), bool), _MOST_LETTERS
    texts = [(place, thing) for place, thing in enumerate(stack.things) if isinstance(thing, Text)]
    for place, thing in sorted(texts, key=lambda each: -each[1].size):
        is_kept[place] = len(thing.text) <= room
        if is_kept[place]:
            room -= len(thing.text)
    return stack if is_kept.all() else stack.where(is_kept)


def small_picture_stack(level: Level, side: int) -> Stack:
    """Return the stack for a picture of the level that is this many screen pixels across. It is for another thread.

    The window can draw it quickly however heavy the level is: outlines lose the detail that is too fine to see, and
    if that is not enough, an even sample of the objects stands for them all.
    """
    pixel, stack = max(level.size) / side, _with_few_letters(resolved_stack(level))
    if len(stack) * _OWN_STROKES_EFFORT + _count_corners(stack.things) <= _SMALL_PICTURE_EFFORT:
        return stack
    stack = stack_of(_coarse(thing, pixel / 3) for thing in reported(stack.things))
    is_merged = codes_of(Solid)[stack.index.kinds[stack.slots]] & (stack.traits & (MOVES | WIRED) == 0)
    is_merged &= len({thing.color for thing in stack.things}) <= _MOST_MERGED_COLOURS
    is_speck = is_merged & ((stack.bodies[2:] - stack.bodies[:2]).max(axis=0) < TINY * pixel * UNITS_PER_PIXEL)
    effort = int(np.where(is_merged, _MERGED_EFFORT, _OWN_STROKES_EFFORT)[~is_speck].sum())
    effort += _count_corners(stack.where(~is_speck).things)
    return stack.where(is_speck | (np.arange(len(stack)) % (effort // _SMALL_PICTURE_EFFORT + 1) == 0))


def _count_corners(things: Sequence[LevelObject]) -> int:
    return sum(map(count_points, things))


def level_picture(level: Level, theme: Theme, size: QSize, ratio: float = 1.0, stack: Stack | None = None) -> QImage:
    """Return a picture of the whole level. `stack` is what to draw, if another thread has prepared that."""
    assets = assets_of(level)
    area = rect_of(area_of(level))
    zoom = min(size.width() / area.width(), size.height() / area.height())
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(theme.void))
    with QPainter(image) as painter:
        painter.translate(size.width() / 2, size.height() / 2)
        painter.scale(zoom, zoom)
        painter.translate(-area.center())
        stack = resolved_stack(level) if stack is None else stack
        artist = Artist(painter, theme, zoom, badges_for(badge_keys(stack.having(WIRED).things)), assets)
        draw_void(artist, area, area.adjusted(-1, -1, 1, 1))
        artist.paint(draw_ground(area_of(level), artist.look))
        artist.stack(stack)
        for ends in zip(of_class(stack, Anchor).things, of_class(stack, Start).things, strict=False):
            artist.paint(draw_first_rope(*ends, artist.look))
        for entry in of_class(stack, Instance):
            assert isinstance(entry.thing, Instance)
            draw_placeholder(artist, QPolygonF(rect_of(entry.body)), entry.thing.prefab)
    return image
