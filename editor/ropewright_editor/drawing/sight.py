"""What a turret or a chaser can see, and where a turret fires. It is only a picture, so floats will do."""

from collections.abc import Callable, Iterable, Sequence
from math import pi

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPolygonF

from ropewright import LevelObject, Solid, Turret
from ropewright._api.geometry import UNITS_PER_PIXEL, Box, Floats, Point, box_around, to_units
from ropewright._api.scene import fan_of, glyph_radius, polar
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, polygon_of, use
from ropewright_editor.look.glyphs import kind_colour
from ropewright_editor.look.theme import faded

_EVEN_RAYS = 180
_MOST_CORNERS = 1500  # the nearest ones, past each of which two rays are cast
_MOST_SOLIDS = 1500
_GRAZE = 1e-5  # radians


class View:
    """The solids as they are seen from one point, as far as `reach` px."""

    def __init__(self, centre: Point, reach: float, outlines: Iterable[Sequence[Point]]) -> None:
        self.centre, self._reach = centre, reach * UNITS_PER_PIXEL
        edges = [(*a, *b) for ring in outlines for a, b in zip(ring, [*ring[1:], *ring[:1]], strict=True)]
        ends = (np.array(edges, np.float64).reshape(-1, 4) - centre * 2).view(np.complex128).T
        turns = (ends[0].conj() * ends[1]).imag
        self._edges = ends[::-1, turns < 0]  # those that face the centre, each running clockwise about it
        self._area: QPolygonF | None = None

    def _lengths(self, angles: Floats) -> Floats:
        """In units, how far each ray gets. The angles must rise, within ±π."""
        (a, b), lengths = self._edges, np.full(len(angles), self._reach, np.float64)
        first, last = np.searchsorted(angles, np.angle(a)), np.searchsorted(angles, np.angle(b), "right")
        counts = last - first + len(angles) * (np.angle(b) < np.angle(a))
        edge = np.repeat(np.arange(len(a)), counts)
        ray = (np.arange(len(edge)) + (first - np.cumsum(counts) + counts)[edge]) % len(angles)
        slant = (np.exp(-1j * angles[ray]) * (b - a)[edge]).imag
        np.minimum.at(lengths, ray, (a.conj() * b).imag[edge] / np.maximum(slant, 1e-9))
        return lengths

    def length_towards(self, degrees: float) -> float:
        """In px."""
        return float(self._lengths(np.radians([(degrees + 180) % 360 - 180]))[0]) / UNITS_PER_PIXEL

    @property
    def area(self) -> QPolygonF:
        if self._area is None:
            corners = np.unique(self._edges[np.abs(self._edges) <= self._reach])
            bearings = np.angle(corners[np.argsort(np.abs(corners))[:_MOST_CORNERS]])
            rays = np.concatenate([np.linspace(-pi, pi, _EVEN_RAYS), bearings - _GRAZE, bearings + _GRAZE])
            angles = np.unique(rays.clip(-pi, pi))
            tips = self._lengths(angles) * np.exp(1j * angles) + complex(*self.centre)
            self._area = polygon_of(zip(tips.real.tolist(), tips.imag.tolist(), strict=True))
        return self._area


def solids_near(within: Callable[[Box], Stack], centre: Point, reach: float) -> tuple[list[Solid], float]:
    """Those that may come within `reach` px, and the reach, cut short if there are too many to look at."""
    stack = of_class(within(box_around([centre], to_units(reach))), Solid)
    if len(stack) > _MOST_SOLIDS:
        point = np.array(centre)[:, None]
        gaps = np.hypot(*np.maximum(0, np.maximum(stack.extents[:2] - point, point - stack.extents[2:])))
        limit = np.partition(gaps, _MOST_SOLIDS)[_MOST_SOLIDS]
        stack, reach = stack.where(gaps < limit), min(reach, limit / UNITS_PER_PIXEL)
    return stack.things, reach


def draw_field_of_view(artist: Artist, thing: LevelObject, view: View, *, alert: bool = False) -> None:
    colour = kind_colour(artist.theme, thing.type)
    use(artist.painter, pen(faded(colour, 0.4)), faded(colour, 0.17 if alert else 0.09))
    artist.painter.drawPolygon(view.area)


def draw_fan(artist: Artist, turret: Turret, view: View, facing: float) -> None:
    """A line for each bullet of a shot in this direction, in degrees, as far as the first solid."""
    painter, centre, muzzle = artist.painter, point_of(view.centre), 2 * glyph_radius(turret)
    for angle in dict.fromkeys(facing + offset for offset in fan_of(turret)):
        way, length = QPointF(*polar(1, angle)), view.length_towards(angle)
        if length > muzzle:
            use(painter, pen(faded(artist.theme.bullet, 0.6), 1, (1.5, 3)))
            painter.drawLine(QLineF(centre + way * muzzle, centre + way * length))
            use(painter, pen(faded(artist.theme.bullet, 0.8), 1.3))
            draw_chevron(painter, centre + way * min(length, muzzle + 30), way, 4 / artist.zoom)
