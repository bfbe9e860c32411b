"""What the pane draws over a game on request."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QLineF, QPointF

from ropewright._api.geometry import XY
from ropewright._api.scene import SightLine
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, point_of, use
from ropewright_editor.look.theme import faded
from ropewright_editor.playtest.recording import Mark


def draw_bend_sides(artist: Artist, rope: Sequence[XY]) -> None:
    """R where the rope, going from the anchor, turns right; L where it turns left. The letter is outside the bend."""
    painter, transform = artist.painter, artist.painter.worldTransform()
    painter.save()
    painter.resetTransform()
    for a, b, c in set(zip(rope, rope[1:], rope[2:], strict=False)):
        back, onward = (QLineF(*b, *end).unitVector() for end in (a, c))
        is_right = back.dx() * onward.dy() - back.dy() * onward.dx() < 0
        outward = QPointF(-back.dy(), back.dx()) * (1 if is_right else -1)
        at = transform.map(QPointF(*b)) + outward * 13
        use(painter, pen(artist.theme.accent if is_right else artist.theme.goal))
        painter.drawText(at + QPointF(-4, 5), "R" if is_right else "L")
    painter.restore()


def draw_lines_of_fire(artist: Artist, lines: Iterable[SightLine]) -> None:
    for start, end, is_clear in lines:
        use(
            artist.painter,
            pen(artist.theme.danger if is_clear else faded(artist.theme.bullet, 0.6), 1.3, () if is_clear else (3, 3)),
        )
        artist.painter.drawLine(QLineF(point_of(start), point_of(end)))


def draw_hits(artist: Artist, marks: Iterable[Mark], tick: int) -> None:
    """Where an invulnerable player has been hit so far."""
    arm = 5 / artist.zoom
    use(artist.painter, pen(artist.theme.danger, 2))
    for x, y in (mark.place for mark in marks if mark.kind == "hit" and mark.tick <= tick):
        artist.painter.drawLines(
            [QLineF(x - arm, y - arm, x + arm, y + arm), QLineF(x - arm, y + arm, x + arm, y - arm)]
        )
