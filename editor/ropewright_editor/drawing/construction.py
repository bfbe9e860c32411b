"""The construction of solids: their winding and their convex pieces."""

from functools import lru_cache

from PySide6.QtCore import QLineF

from ropewright import Solid
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    Point,
    convex_pieces,
    corners_of,
    is_convex,
    outline_fault,
    squared_distance,
)
from ropewright._api.objects import outline_of, rings_of
from ropewright._api.scene import Lines, Paint
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, use
from ropewright_editor.look.theme import Theme

_LEAST_READABLE = 16  # screen px, of a solid or an edge


def readable_solids(artist: Artist, stack: Stack) -> list[Solid]:
    solids = of_class(stack, Solid)
    return solids.where(~artist.are_tiny(solids.bodies, _LEAST_READABLE)).things


@lru_cache(maxsize=4000)
def _pieces(outline: tuple[Point, ...]) -> list[tuple[Point, ...]]:
    if is_convex(outline):
        return [outline]
    return [] if outline_fault(outline) else convex_pieces(outline)


def convex_pieces_of(outline: tuple[Point, ...], theme: Theme) -> list[Lines]:
    """Return them in three tints by turns, so that neighbours can be told apart."""
    paints = [Paint(theme.accent + opacity, theme.text + "b2", 1, (3, 3)) for opacity in ("00", "24", "47")]
    return [Lines([piece], paints[number % 3], True) for number, piece in enumerate(_pieces(outline))]


def draw_construction(artist: Artist, stack: Stack) -> None:
    """Arrows run the way of the stored points, from a dot on the first."""
    painter, pixel = artist.painter, 1 / artist.zoom
    least = (_LEAST_READABLE * pixel * UNITS_PER_PIXEL) ** 2
    for solid in readable_solids(artist, stack):
        outline = outline_of(solid)
        for ring in rings_of(solid):
            artist.paint(convex_pieces_of(ring, artist.theme))
        use(painter, pen(artist.theme.text, 1.5), artist.theme.text)
        for _, at, after in corners_of(outline):
            if squared_distance(at, after) > least:
                edge = QLineF(point_of(at), point_of(after))
                direction = (edge.p2() - edge.p1()) / edge.length()
                draw_chevron(painter, edge.center() + direction * 2 * pixel, direction, 5 * pixel)
        for first in outline[:1]:
            painter.drawEllipse(point_of(first), 2.5 * pixel, 2.5 * pixel)
