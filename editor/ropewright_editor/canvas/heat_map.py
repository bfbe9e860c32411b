"""The heat map: pictures, to lay over the level, of where players went and where they died."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from ropewright._api.attempts import PlayerAttempt
from ropewright._api.geometry import XY, Floats
from ropewright._api.progress import reported
from ropewright_editor.canvas.trails import Trail, draw_crosses, draw_trail_end
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, use

_CELLS = 640  # along the level's longer side
_MOST_SAMPLES = 200_000  # along one trail
_TRAIL_BLUR, _DEATH_BLUR = 1.6, 9  # standard deviations, in cells
_MOST_MARKS = 2000
_MARK = 3  # screen px from a mark's centre to its edge
# From seldom to often. Each gets both stronger and lighter, so that hue alone never carries the meaning.
_TRAIL_RAMP = "#002f6bff", "#802f7bff", "#c025c4ff", "#e0c8fbff"
_DEATH_RAMP = "#00e0184a", "#90e0184a", "#d0ff7a1a", "#f0fff3a0"
_OLDER_RAMP = "#00808890", "#50808890", "#98a8aeb8"


class HeatLayer(NamedTuple):
    """The heat map of the attempts at the level as it is, or of those at older versions."""

    area: QRectF
    trails: QImage
    deaths: QImage
    places: list[XY]  # of the deaths
    is_older: bool


def _samples(trail: Floats) -> Floats:
    """Return points along the trail, less than a cell apart."""
    along = np.append(0, np.cumsum(np.hypot(*np.diff(trail, axis=0).T)))
    steps = np.linspace(0, along[-1], min(ceil(2 * along[-1]) + 1, _MOST_SAMPLES))
    return np.column_stack([np.interp(steps, along, axis) for axis in trail.T])


def _count(counts: Floats, points: Floats) -> None:
    """Add 1 to each cell that holds any of them, so that a player who lingers counts once."""
    columns, rows = points[((points >= 0) & (points <= counts.shape[::-1])).all(axis=1)].astype(int).T
    counts[rows.clip(max=counts.shape[0] - 1), columns.clip(max=counts.shape[1] - 1)] += 1


def _blurred(counts: Floats, deviation: float) -> Floats:
    reach = ceil(3 * deviation)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2)
    for _ in "xy":
        padded, blurred = np.pad(counts, ((reach, reach), (0, 0))), np.zeros(counts.shape)
        for shift, weight in enumerate(reported(weights.tolist())):
            blurred += weight * padded[shift : shift + len(counts)]
        counts = blurred.T
    return counts


def _coloured(heat: Floats, ramp: Sequence[str], least_peak: float) -> QImage:
    """Return the heat as a picture. A square root keeps a lone visit in sight beside a crowd."""
    shares, stops = np.sqrt(heat / max(heat.max(), least_peak)), np.linspace(0, 1, len(ramp))
    channels = np.array([QColor(colour).getRgb() for colour in ramp]).T
    pixels = np.dstack([np.interp(shares, stops, channel) for channel in channels]).astype(np.uint8)
    image = QImage(pixels.tobytes(), heat.shape[1], heat.shape[0], QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def heat_layer(attempts: Sequence[PlayerAttempt], area: QRectF, *, is_older: bool) -> HeatLayer:
    """Return the heat map of these attempts. Any thread may call this."""
    places = [attempt.end for attempt in attempts if attempt.outcome == "lost"]
    return _layer((attempt.strokes for attempt in reported(attempts)), places, area, is_older)


def _layer(trails: Iterable[Sequence[Any]], places: Sequence[XY], area: QRectF, is_older: bool) -> HeatLayer:
    cell = max(area.width(), area.height(), 1) / _CELLS
    shape, corner = [max(1, ceil(side / cell)) for side in (area.height(), area.width())], (area.x(), area.y())
    visits, deaths = np.zeros(shape), np.zeros(shape)
    for strokes in trails:
        _count(visits, np.concatenate([_samples((stroke.astype(float) - corner) / cell) for stroke in strokes]))
    for place in reported(places):
        _count(deaths, (np.array([place], float) - corner) / cell)
    # The top of each ramp is kept for three players or more.
    return HeatLayer(
        QRectF(*corner, shape[1] * cell, shape[0] * cell),
        _coloured(_blurred(visits, _TRAIL_BLUR), _OLDER_RAMP if is_older else _TRAIL_RAMP, 3 * 2.5 * _TRAIL_BLUR),
        _coloured(_blurred(deaths, _DEATH_BLUR), _OLDER_RAMP if is_older else _DEATH_RAMP, 3),
        list(dict.fromkeys(places))[-_MOST_MARKS:],
        is_older,
    )


class HeatMap(NamedTuple):
    layers: Sequence[HeatLayer] = ()
    shows_trails: bool = True
    shows_deaths: bool = True
    chosen: Trail | None = None  # one attempt, which is drawn over the others


def death_map(places: Sequence[XY], area: QRectF) -> HeatMap:
    return HeatMap([_layer((), places, area, False)] if places else [], shows_trails=False)


def draw_heat_map(artist: Artist, heat: HeatMap) -> None:
    """Draw the heat map. A death is a cross, or a ring if it was at an older version of the level."""
    painter, size = artist.painter, _MARK / artist.zoom
    inks = pen(artist.theme.floor, 3.4), pen(artist.theme.text, 1.4)  # a halo and a line, to show on any heat
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for layer in heat.layers if heat.shows_trails else ():
        painter.drawImage(layer.area, layer.trails)
    for layer in heat.layers if heat.shows_deaths else ():
        painter.drawImage(layer.area, layer.deaths)
        for ink in inks:
            use(painter, ink)
            if layer.is_older:
                for place in layer.places:
                    painter.drawEllipse(QPointF(*place), size, size)
            else:
                draw_crosses(artist, layer.places, _MARK)
    if heat.chosen:
        for ink in inks:
            use(painter, ink)
            painter.drawLines(heat.chosen.lines)
        draw_trail_end(artist, heat.chosen)
