"""Draws the figures of rope.md with the play-test pane's own painter."""

import os
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

import ropewright as rw
from ropewright._api.play import EditableGame
from ropewright_editor.look.theme import DARK
from ropewright_editor.playtest.scene import GameScene

WIDTH, HEIGHT, GAP, CAPTION = 400, 260, 12, 30


def game_with(anchor: tuple[int, int], start: tuple[int, int], *solids: rw.Solid) -> EditableGame:
    ends = rw.Anchor(id="anchor", x=anchor[0], y=anchor[1]), rw.Start(id="start", x=start[0], y=start[1])
    return EditableGame(rw.Level(size=(WIDTH, HEIGHT), player=rw.PlayerSettings(speed=None), objects=(*ends, *solids)))


def draw(name: str, game: EditableGame, frames: dict[str, rw.Input]) -> None:
    image = QImage(len(frames) * (WIDTH + GAP) + GAP, HEIGHT + GAP + CAPTION, QImage.Format.Format_RGB32)
    image.fill(QColor(DARK.void))
    with QPainter(image) as painter:
        painter.translate(GAP, GAP)
        for caption, held in frames.items():
            list(game.play([held]))
            GameScene(game).paint(painter, QRectF(0, 0, WIDTH, HEIGHT))
            painter.setPen(QColor(DARK.text))
            painter.drawText(QRectF(0, HEIGHT, WIDTH, CAPTION), Qt.AlignmentFlag.AlignCenter, caption)
            painter.translate(WIDTH + GAP, 0)
    image.save(str(Path(__file__).parent / "images" / name))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    _application = QGuiApplication([])
    walk = game_with(
        (30, 130),
        (370, 130),
        rw.Pillar(id="a", x=150, y=85, radius=26, sides=6),
        rw.Rect(id="b", x=110, y=140, width=50, height=50),
        rw.Polygon(id="c", points=((230, 160), (290, 180), (250, 190), (240, 225))),
    )
    moves = {
        "Wrapped on one pillar": rw.Input(to=(370, 20)),
        "One move later: off it, and on two others": rw.Input(to=(370, 245)),
    }
    draw("rope-walk.png", walk, moves)
    push = game_with(
        (30, 100),
        (370, 100),
        rw.Pillar(id="a", x=240, y=45, radius=26, sides=6, motion=rw.Motion(path=((0, 170),))),
        rw.Rect(id="b", x=70, y=135, width=50, height=50),
    )
    draw(
        "rope-push.png",
        push,
        {
            "A corner reaches the rope": rw.Input(ticks=35),
            "It carries its bends, and wraps the box": rw.Input(ticks=130),
        },
    )


if __name__ == "__main__":
    main()
