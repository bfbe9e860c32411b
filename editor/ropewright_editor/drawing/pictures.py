"""The ground and the rope, and whole levels as small pictures."""

from collections.abc import Sequence
from math import dist

import msgspec
import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from ropewright import Anchor, Instance, Level, LevelObject, Pillar, Polygon, Solid, Start
from ropewright._api.fields import unchecked
from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Box, Ints, places_meeting
from ropewright._api.levels import NO_ASSETS, Assets, area_of, assets_of
from ropewright._api.objects import count_points
from ropewright._api.progress import reported
from ropewright._api.scene import badges_for
from ropewright._api.signals import signals_of
from ropewright_editor.document.index import MOVES, WIRED, Stack, stack_of
from ropewright_editor.document.stacks import codes_of, of_class, resolved_stack
from ropewright_editor.drawing.art import draw_background
from ropewright_editor.drawing.artist import TINY, Artist
from ropewright_editor.drawing.batches import stamp
from ropewright_editor.drawing.placeholders import draw_placeholder
from ropewright_editor.drawing.strokes import Paint, lines_of, pen, point_of, rect_of, use
from ropewright_editor.look.theme import Theme, theme_under

_STRAIGHTEST = 0.99  # of the way across a bend to the way round it; with equal sides, that of 16°
_MOST_DRAWN = 20  # bullets of one size; more are stamped, to the nearest pixel
_LARGEST_STAMP = 64  # screen px of radius
_SMALL_PICTURE_EFFORT = 20_000  # in points of outlines; the window draws so many in a few frames
_MERGED_EFFORT = 25  # of a solid that is merged with its like, and is more than a speck
_OWN_STROKES_EFFORT = 100  # of an object that is drawn by itself
_MOST_MERGED_COLOURS = 50  # With more, merging saves no time.
_FEW_CORNERS = 24  # A pillar with so many looks round in a small picture.


def draw_ground(painter: QPainter, theme: Theme, level: Level, visible: QRectF, assets: Assets = NO_ASSETS) -> None:
    theme = theme_under(theme, assets.style)
    floor = rect_of(area_of(level))
    is_all_floor = floor.contains(visible)
    painter.fillRect(visible, QColor(theme.floor if is_all_floor else theme.void))
    if not is_all_floor:
        use(painter, pen(theme.border), theme.floor)
        painter.drawRect(floor)
    draw_background(painter, assets, floor, visible)


def draw_rope(artist: Artist, points: Sequence[XY], colour: Paint) -> None:
    """With a bead on each bend but the slight ones, of which a curve has many."""
    painter = artist.painter
    use(painter, pen(colour, 2.4))
    painter.drawLines(lines_of(points))
    use(painter, pen(colour, 1.5), artist.theme.floor)
    bends = zip(points, points[1:], points[2:], strict=False)
    for bend in {b for a, b, c in bends if dist(a, c) < _STRAIGHTEST * (dist(a, b) + dist(b, c))}:
        painter.drawEllipse(QPointF(*bend), 2.8 / artist.zoom, 2.8 / artist.zoom)


def draw_bullets(artist: Artist, bullets: Ints, visible: Box) -> None:
    """`bullets` has rows of xs, ys and radii."""
    shown = bullets.take(places_meeting(bullets[:2], bullets[2], visible), axis=1)
    for units in set(shown[2].tolist()):
        radius, centres = max(units / UNITS_PER_PIXEL, 1.5 / artist.zoom), shown[:2, shown[2] == units]

        def draw(painter: QPainter, centre: QPointF = QPointF(), radius: float = radius) -> None:  # noqa: B008
            use(painter, pen(artist.theme.danger), artist.theme.bullet)
            painter.drawEllipse(centre, radius, radius)

        if centres.shape[1] > _MOST_DRAWN and radius * artist.zoom < _LARGEST_STAMP:
            stamp(artist.painter, centres, radius * artist.zoom + 1, draw)
        else:
            for x, y in centres.T.tolist():
                draw(artist.painter, point_of((x, y)))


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


def small_picture_stack(level: Level, side: int) -> Stack:
    """Return the stack for a picture of the level that is this many screen pixels across. It is for another thread.

    The window can draw it quickly however heavy the level is: outlines lose the detail that is too fine to see, and
    if that is not enough, an even sample of the objects stands for them all.
    """
    pixel, stack = max(level.size) / side, resolved_stack(level)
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
    """`stack` is the level's `resolved_stack` or `small_picture_stack`, if another thread has prepared it."""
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
        draw_ground(painter, theme, level, area.adjusted(-1, -1, 1, 1), assets)
        stack = resolved_stack(level) if stack is None else stack
        artist = Artist(painter, theme, zoom, badges_for(signals_of(stack.having(WIRED).things)), assets)
        draw_rope(artist, [(end.x, end.y) for end in of_class(stack, Anchor | Start).things], artist.theme.rope)
        artist.stack(stack)
        for entry in of_class(stack, Instance):
            assert isinstance(entry.thing, Instance)
            draw_placeholder(artist, QPolygonF(rect_of(entry.body)), entry.thing.prefab)
    return image
