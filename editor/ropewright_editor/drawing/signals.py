"""What shows the rules of single objects: wires, badges, order numbers, pivots and a switch's time left.

Each function takes the state as parameters. `sending` has the ids of the senders that are on.
"""

from collections.abc import Container, Iterable
from functools import lru_cache
from math import dist

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPolygonF

from ropewright import LevelObject, Solid
from ropewright._api.geometry import UNITS_PER_PIXEL, Point
from ropewright._api.objects import body_box, pivot_of
from ropewright._api.scene import glyph_radius
from ropewright._api.signals import signal_of
from ropewright_editor.document.circuit import Circuit, Wire
from ropewright_editor.document.places import spot_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import draw_chevron, pen, point_of, polygon_of, use
from ropewright_editor.look.badges import badge_picture
from ropewright_editor.look.theme import faded

_SENDER, _TERM = 23, 20  # screen px across a badge's plate, at a zoom of 1
_MOST_TERMS = 8  # shown on one object
_LEAST_ZOOM = 0.2  # below it, badges would hide the level


def _trimmed(wire: Wire, zoom: float) -> QPolygonF:
    """It stops at a marker's rim, and at the badges of a solid."""
    ends = (wire.sender, wire.receiver)
    rims = (0 if thing is None else 9 / zoom if isinstance(thing, Solid) else glyph_radius(thing) for thing in ends)
    return _line_between(wire.start, wire.end, tuple(rims))


@lru_cache(maxsize=2000)
def _line_between(start: Point, end: Point, rims: tuple[float, ...]) -> QPolygonF:
    points = [complex(*point) for point in Wire("", None, None, start, end).curve]
    for rim in (rim * UNITS_PER_PIXEL for rim in rims):
        if first := next((place for place, point in enumerate(points) if abs(point - points[0]) > rim), 0):
            near, far = abs(points[first - 1] - points[0]), abs(points[first] - points[0])
            points[:first] = [points[first - 1] + (points[first] - points[first - 1]) * (rim - near) / (far - near)]
        points.reverse()
    return polygon_of((point.real, point.imag) for point in points)


def draw_wire(artist: Artist, wire: Wire, *, is_lit: bool = False, is_bold: bool = False) -> None:
    painter, zoom = artist.painter, artist.zoom
    colour, line = artist.signal_colour(wire.signal) or artist.theme.accent, _trimmed(wire, zoom)
    if is_bold:
        use(painter, pen(faded(colour, 0.25), 7))
        painter.drawPolyline(line)
    paint = faded(colour, 0.95 if is_lit or is_bold else 0.5)
    width = 1.8 if is_lit or is_bold else 1
    use(painter, pen(paint, width, (4, 2.2) if is_lit else ()))  # a whole yellow line would pass for the rope
    painter.drawPolyline(line)
    if is_lit:
        use(painter, pen(paint, width))
    tip, back = (line.at(line.size() // 2 - place) for place in (0, 1))
    if (length := QLineF(back, tip).length()) * zoom > 3:
        draw_chevron(painter, tip, (tip - back) / length, 4.5 / zoom)
    if wire.sender is None:
        use(painter, None, colour)
        painter.drawEllipse(point_of(wire.start), 3 / zoom, 3 / zoom)


def draw_wires(artist: Artist, circuit: Circuit, wires: Iterable[Wire], sending: Container[str] = ()) -> None:
    """The wires are those of `circuit.wires`, or some of them."""
    for wire in wires:
        senders = [wire.sender] if wire.sender else circuit.senders[wire.signal]
        draw_wire(artist, wire, is_lit=any(each.id in sending for each in senders))


def draw_tags(
    artist: Artist,
    circuit: Circuit,
    thing: LevelObject,
    spot: QPointF,
    sending: Container[str] = (),
    *,
    is_touched: bool = False,
    is_out_of_order: bool = False,
) -> None:
    """In a row: its order, the badge that it sends, and those that it hears. `spot` is where `spot_of` now lies.

    The row lies on a solid, along its longer side, and above a marker.
    """
    if artist.zoom < _LEAST_ZOOM:
        return
    painter, theme, scale = artist.painter, artist.theme, min(1.3, max(0.65, artist.zoom))
    signal, order = signal_of(thing), getattr(thing, "order", None)
    tags = [(signal, _SENDER * scale, "some", thing.id in sending)] if signal else []
    for term in circuit.terms_of(thing)[:_MOST_TERMS]:
        tags.append((term.signal, _TERM * scale, term.need, circuit.holds(term, sending)))
    number = 0 if order is None else max(_SENDER, 8 * len(str(order)) + 8) * scale
    way, at = QPointF(1, 0), painter.worldTransform().map(spot)
    if not isinstance(thing, Solid):
        at -= QPointF(0, glyph_radius(thing) * artist.zoom * 1.1 + _TERM * scale / 2)
    elif thing.spin and dist(pivot_of(thing), spot_of(thing)) * artist.zoom < _SENDER * UNITS_PER_PIXEL:
        at -= QPointF(0, (_TERM + 2) * scale)  # clear of the pivot
    elif not thing.spin and (box := body_box(thing))[3] - box[1] > 1.5 * (box[2] - box[0]):
        way = QPointF(0, 1)
    at -= way * (number + sum(tag[1] for tag in tags)) / 2
    painter.setWorldMatrixEnabled(False)
    if number:
        painter.save()
        colour = theme.danger if is_out_of_order else theme.must_touch
        plate, is_filled = QRectF(0, 0, number - 2, _SENDER * scale - 2), is_touched or is_out_of_order
        plate.moveCenter(at + way * number / 2)
        use(painter, pen(colour, 1.5), colour if is_filled else theme.floor)
        rounding = 2 if is_out_of_order else plate.height() / 2
        painter.drawRoundedRect(plate, rounding, rounding)
        font = QFont(painter.font())
        font.setPixelSize(round(13 * scale))
        font.setBold(True)
        font.setStrikeOut(is_out_of_order)
        painter.setFont(font)
        use(painter, pen(theme.floor if is_filled else colour))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, str(order))
        painter.restore()
        at += way * number
    ratio = painter.device().devicePixelRatioF()
    for name, side, need, is_lit in tags:
        if badge := circuit.badges.get(name):
            picture = badge_picture(theme, badge, round(side * ratio), need, is_lit=is_lit)
            square = QRectF(0, 0, picture.width() / ratio, picture.height() / ratio)
            square.moveCenter(at + way * side / 2)
            painter.drawPixmap(square, picture, QRectF(picture.rect()))
        at += way * side
    painter.setWorldMatrixEnabled(True)


def draw_pivot(artist: Artist, pivot: QPointF) -> None:
    painter, radius = artist.painter, min(4.5, max(2, 6 * artist.zoom)) / artist.zoom
    use(painter, pen(artist.theme.text, 1.3), artist.theme.floor)
    painter.drawEllipse(pivot, radius, radius)
    use(painter, None, artist.theme.text)
    painter.drawEllipse(pivot, radius * 0.36, radius * 0.36)


def draw_time_left(artist: Artist, switch: LevelObject, centre: QPointF, share: float) -> None:
    """An arc round a timed switch, which shrinks towards the top."""
    radius = glyph_radius(switch) + 3.5 / artist.zoom
    use(artist.painter, pen(artist.signal_colour(signal_of(switch)) or artist.theme.text, 3))
    square = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    artist.painter.drawArc(square, 90 * 16, round(share * 360 * 16))  # in sixteenths of a degree
