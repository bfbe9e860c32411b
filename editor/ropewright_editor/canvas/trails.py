"""The marks that play-testing leaves on the canvas: a run's trail, and the places where runs were lost."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QBrush, QPainter, QRadialGradient

from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Floats
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.batches import stamp
from ropewright_editor.drawing.strokes import lines_of, pen, use
from ropewright_editor.look.theme import faded

_TOLERANCE = 0.25  # px by which the drawn line may leave the run
_PITCH, _DOT = 6, 1.3  # screen px: from dot to dot, and a dot's radius
_MOST_DOTS = 20_000


class Trail:
    """The line of a run, as strokes with a jump between each two, and how the run ends."""

    def __init__(self, strokes: Sequence[Sequence[XY]], verdict: str, colour: str, end: XY | None) -> None:
        """Make a trail whose end has the theme's colour of this name."""
        self.strokes, self.verdict, self.colour, self.end = strokes, verdict, colour, end

    @cached_property
    def lines(self) -> list[QLineF]:
        whole = (shapely.LineString(stroke) for stroke in self.strokes if len(stroke) > 1)
        simple = (line.simplify(_TOLERANCE, preserve_topology=False) for line in whole)
        return [each for line in simple for each in lines_of((x, y) for x, y in line.coords)]

    @cached_property
    def _course(self) -> tuple[Floats, Floats]:
        """Rows of xs and ys, and how far along the run each place is. A jump adds no length, and so gets no dot."""
        places = np.array([place for stroke in self.strokes for place in stroke], np.float64).reshape(-1, 2).T
        steps = np.hypot(*np.diff(places))
        steps[[end - 1 for end in accumulate(map(len, self.strokes[:-1]))]] = 0
        return places, np.concatenate([[0], steps.cumsum()])

    def dots(self, pitch: float) -> Floats:
        """Return rows of xs and ys for dots that are this many px apart along the run."""
        places, lengths = self._course
        steps = np.arange(0, lengths[-1], max(pitch, lengths[-1] / _MOST_DOTS))
        return np.array([np.interp(steps, lengths, row) if len(steps) else [] for row in places])


def draw_trail(artist: Artist, trail: Trail, *, is_stale: bool) -> None:
    """Draw the run as dots in no signal's colour, since lines and dashes mean wires, paths and the rope."""

    def draw_dot(painter: QPainter) -> None:
        use(painter, None, faded(artist.theme.text, 0.3 if is_stale else 0.8))
        painter.drawEllipse(QPointF(), _DOT / artist.zoom, _DOT / artist.zoom)

    stamp(artist.painter, (trail.dots(_PITCH / artist.zoom) * UNITS_PER_PIXEL).astype(np.int64), _DOT + 1, draw_dot)
    if not is_stale:
        draw_trail_end(artist, trail)


def draw_crosses(artist: Artist, places: Iterable[XY], arm: float) -> None:
    """Draw a slanted cross at each place with the painter's pen. `arm` is half its width, in screen px."""
    arms = QPointF(arm, arm) / artist.zoom, QPointF(arm, -arm) / artist.zoom
    centres = (QPointF(*place) for place in places)
    artist.painter.drawLines([QLineF(centre - each, centre + each) for centre in centres for each in arms])


def draw_trail_end(artist: Artist, trail: Trail) -> None:
    painter, colour, pixel = artist.painter, getattr(artist.theme, trail.colour), 1 / artist.zoom
    if trail.end:
        end = QPointF(*trail.end)
        use(painter, pen(colour, 2), faded(colour, 0.2))
        painter.drawEllipse(end, 9 * pixel, 9 * pixel)
        if trail.colour == "danger":
            draw_crosses(artist, [trail.end], 4)


def draw_losses(artist: Artist, places: Sequence[XY]) -> None:
    """Draw each loss as a soft spot, so that a place with many glows."""
    radius = 26 / artist.zoom
    for place in places:
        glow = QRadialGradient(QPointF(*place), radius)
        glow.setColorAt(0, faded(artist.theme.danger, 0.55))
        glow.setColorAt(1, faded(artist.theme.danger, 0))
        use(artist.painter, None, QBrush(glow))
        artist.painter.drawEllipse(QPointF(*place), radius, radius)
