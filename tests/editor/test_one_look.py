"""Images and text look the same in the editor's drawing and in a PNG picture."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression, QSize
from PySide6.QtGui import QFontDatabase, QImage, QImageReader

import ropewright as rw
from ropewright_editor.canvas.reference import read_picture
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.exchange.exporting import export
from ropewright_editor.look.theme import DARK
from support.images import P3, QUARTERS, QUARTERS_FROM_P3, exif, quartered, saved

TURNED = 2, 0, 3, 1  # the order of the quarters after a clockwise turn


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


@pytest.fixture(params=["editor", "png"])
def draw(request, qapp, tmp_path):
    """A function from the objects of a 400 by 200 level to its pixels, by row and column."""

    def pixels(*things):
        rw.save_level(rw.Level(size=(400, 200), objects=things), file := tmp_path / "one.rope.json")
        if request.param == "editor":
            return pixels_of(level_picture(rw.load_level(file), DARK, QSize(400, 200)))
        export(rw.load_level(file), tmp_path / "out.png")
        return pixels_of(QImage(str(tmp_path / "out.png")))

    return pixels


def art(name):
    return rw.Image(id="art", x=200, y=100, width=160, height=160, image=name)


def quarters(pixels):
    return np.array([pixels[y, x] for y in (60, 140) for x in (160, 240)])


@pytest.mark.parametrize("name", ["PNG", "JPEG", "WEBP"])
def test_a_photo_is_upright_and_in_srgb(draw, tmp_path, name):
    (tmp_path / "photo").write_bytes(saved(quartered(), name, exif=exif(6), icc_profile=P3, quality=95))
    assert np.abs(quarters(draw(art("photo"))) - [QUARTERS_FROM_P3[place] for place in TURNED]).max() <= 4


def test_an_image_is_drawn_even_if_qt_cannot_read_its_format(draw, tmp_path, monkeypatch):
    monkeypatch.setattr(QImageReader, "read", lambda _: QImage())
    (tmp_path / "plain.png").write_bytes(saved(quartered(62, 30), "PNG"))
    assert (quarters(draw(art("plain.png"))) == QUARTERS).all()


@pytest.mark.parametrize("name", ["PNG", "JPEG", "WEBP", "TIFF"])
def test_a_reference_picture_is_upright_and_in_srgb(qapp, tmp_path, name):
    (file := tmp_path / "scan").write_bytes(saved(quartered(), name, exif=exif(6), icc_profile=P3))
    pixels = pixels_of(read_picture(str(file)))
    assert (pixels.shape, np.abs(pixels[16, 24] - QUARTERS_FROM_P3[0]).max() <= 4) == ((64, 32, 3), True)


def test_emoji_are_drawn_in_their_own_colours_beside_the_letters(draw):
    if not any("Emoji" in family for family in QFontDatabase.families()):
        pytest.skip("no emoji font is installed")
    pixels = draw(rw.Text(id="sign", x=200, y=100, size=80, text="H🍎", color="#00ff00"))
    letter_columns = np.nonzero((pixels == (0, 255, 0)).all(2))[1]
    rows, columns = np.nonzero(2 * pixels[..., 0] - pixels.sum(2) > 60)
    assert len(rows) > 2000
    assert letter_columns.max() < columns.min() < columns.max() < 290
    assert 50 < rows.min() < 90 < 120 < rows.max() < 155


def test_colour_is_asked_for_the_symbols_that_qt_knows_as_emoji_by_default():
    # A flag's letters and skin tones are only parts of sequences.
    pattern = QRegularExpression(r"(?![\x{1f1e6}-\x{1f1ff}\x{1f3fb}-\x{1f3ff}])\p{Emoji_Presentation}")
    # Python and Qt may know different versions of Unicode, so the newest block of emoji is left out.
    symbols = [each for each in map(chr, range(0x21, 0x1FA00)) if each.isprintable()]
    drawn = rw.Text(id="sign", x=0, y=0, text="-")
    asked = [each for each in symbols if replace(drawn, text=each).lines != [each]]
    assert asked == [each for each in symbols if pattern.match(each).hasMatch()]


@pytest.mark.parametrize(("words", "side"), [("דלת", 1), ("1 باب", 1), ("Hi דלת", -1)])
def test_a_line_runs_in_the_direction_of_its_first_letter(draw, words, side):
    pixels = draw(rw.Text(id="sign", x=200, y=100, size=40, text=words + "." * 12))
    above_the_stops = np.nonzero(pixels[80:102].sum(2) > 450)[1]
    assert side * (above_the_stops.mean() - 200) > 40
