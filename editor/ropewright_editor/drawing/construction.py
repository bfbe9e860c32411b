"""The construction of solids: their winding and their convex pieces."""

from functools import lru_cache

from ropewright import Solid
from ropewright._api.geometry import (
    UNITS_PER_PIXEL,
    Point,
    add,
    convex_pieces,
    corners_of,
    is_convex,
    outline_fault,
    scaled,
    squared_distance,
    subtract,
)
from ropewright._api.objects import outline_of, rings_of
from ropewright._api.scene import Lines, Paint, chevron, circle
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import Artist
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
    """Draw each solid's pieces, and arrows that run the way of its stored points from a dot on the first."""
    ink, least = artist.theme.text, (_LEAST_READABLE * UNITS_PER_PIXEL / artist.zoom) ** 2
    for solid in readable_solids(artist, stack):
        artist.paint([piece for ring in rings_of(solid) for piece in convex_pieces_of(ring, artist.theme)])
        for _, at, after in corners_of(outline := outline_of(solid)):
            if squared_distance(at, after) > least:
                artist.paint([chevron(ink, scaled(add(at, after), 1, 2), subtract(after, at), round(least**0.5), 5)])
        artist.paint([circle(first, 0, Paint(ink), 3.2) for first in outline[:1]])
