"""Zooming, panning and dragging, against a scene with a stock item for each object."""

from itertools import count, cycle
from math import cos, sin
from statistics import median

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QGraphicsView

import ropewright as rw
from benchmarks.driving import MIDDLE, Editor, Surface, spin
from benchmarks.measuring import Row, medians, milliseconds, percentile
from benchmarks.workloads import corners_of, field_file, nearest_walls

_PAN = 10  # screen px a frame


class Stock(QGraphicsView):
    def __init__(self, level, size):
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen, brush, self.by_id = QPen(QColor("#8998b5"), 0), QBrush(QColor("#39445a")), {}
        for thing in level.objects:
            if isinstance(thing, rw.Rect):
                item = self.scene().addRect(thing.x, thing.y, thing.width, thing.height, pen, brush)
            elif corners := corners_of(thing):
                item = self.scene().addPolygon(QPolygonF([QPointF(*corner) for corner in corners]), pen, brush)
            else:
                continue
            item.setFlags(
                QGraphicsItem.GraphicsItemFlag.ItemIsSelectable | QGraphicsItem.GraphicsItemFlag.ItemIsMovable
            )
            self.by_id[thing.id] = item
        self.resize(size)
        self.surface = Surface(self.viewport())

    def look_like(self, canvas):
        self.setTransform(canvas.transform())
        self.centerOn(canvas.level_point(QRectF(canvas.viewport().rect()).center()))
        self.show()
        spin(0.3)


def _drag_frames(surface, grip, frames):
    surface.press(grip)
    circle = (grip + QPointF(40 * cos(n / 9), 40 * sin(n / 9)) for n in count())
    times = [milliseconds(lambda: surface.drawn(lambda: surface.move(next(circle)))) for _ in range(frames)]
    surface.move(grip)
    surface.release(grip)
    return times


def _pan_frames(surface, frames):
    """Always onward, so that new ground keeps coming into view."""
    way = (surface.middle + QPointF(_PAN * n, 0.3 * _PAN * n) for n in count(1))
    surface.press(surface.middle, MIDDLE)
    times = [milliseconds(lambda: surface.drawn(lambda: surface.move(next(way)))) for _ in range(frames)]
    surface.release(surface.middle)
    return times


def measure(folder, scale):
    objects, rounds, frames = 100_000 // scale, max(1, 5 // scale), 60 // min(scale, 10)
    with Editor(field_file(folder, objects)) as editor:
        level, canvas, surface = editor.document.level, editor.canvas, editor.surface
        stock, ways = Stock(level, canvas.size()), (cycle((-1, 1)), cycle((1 / 1.2, 1.2)))
        stock.move(editor.window.width() - stock.width(), 0)

        def in_turn(ours, theirs):
            """Only one is on the screen at a time."""
            samples = [], []
            for _ in range(rounds):
                stock.hide()
                spin(0.1)
                samples[0].extend(ours())
                stock.look_like(canvas)
                samples[1].extend(theirs())
            stock.hide()
            spin(0.1)
            return map(median, samples)

        def zoom_stock():
            stock.scale(*[next(ways[1])] * 2)

        ours, theirs = in_turn(
            lambda: medians(lambda: surface.drawn(lambda: surface.wheel(next(ways[0]))), rounds=4),
            lambda: medians(lambda: stock.surface.drawn(zoom_stock), rounds=4),
        )
        yield Row(f"Zoom step, {objects:,} in view", ours, "ms", "stock items", theirs, 0.25)

        walls = nearest_walls(level, min(1000, objects // 2))
        editor.document.select(wall.id for wall in walls)
        for wall in walls:
            stock.by_id[wall.id].setSelected(True)
        canvas.fit(_bounds(walls))
        rect = max((wall for wall in walls[:50] if isinstance(wall, rw.Rect)), key=lambda r: min(r.width, r.height))
        spot = QPointF(rect.x + rect.width / 2, rect.y + rect.height / 2)

        def drag(view, on):
            times = _drag_frames(on, view.viewportTransform().map(spot), frames)
            if view is canvas:
                assert len(editor.document.selection) == len(walls)
                editor.document.history.undo()
                editor.settle()
            return times

        ours, theirs = in_turn(lambda: drag(canvas, surface), lambda: drag(stock, stock.surface))
        yield Row(f"Drag {len(walls):,}, a frame", ours, "ms", "stock items", theirs, 0.4)
        pans = _pan_frames(surface, rounds * frames)
        yield Row("Pan, a frame", median(pans), "ms", "stock items dragged", theirs, 0.4)
        yield Row("Its slowest 4%, in which new ground is drawn", percentile(pans, 0.98), "ms")
        stock.deleteLater()


def _bounds(walls):
    return QPolygonF([QPointF(*corner) for wall in walls for corner in corners_of(wall)]).boundingRect()
