"""The SVG file of a picture, and the pixels that librsvg makes of each primitive in it."""

import io
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

import ropewright as rw
from ropewright._formats.picture import encode_svg, paint_svg
from ropewright._kinds.glyph import circle, line, polygon
from ropewright._model.assets import Assets, ImageFile
from ropewright._scene.primitives import Bitmap, Discs, Figure, GlyphPart, Group, Lines, Mass, Paint, TextLine
from ropewright._sim.data import Disc
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import box_corners
from support.drawing import STYLE, WORDS, drawn_project
from support.levels import level, rect
from support.mechanics import every_mechanic
from support.pictures import colours_in, pixels_of, rendered, svg_of

AREA = (0, 0, 10000, 10000)
BLACK, RED, GREEN, BLUE = "#000000", "#ff0000", "#00ff00", "#0000ff"
LETTERS = {BLACK: ".", RED: "r", GREEN: "g", BLUE: "b"}


def red_and_green():
    Image.frombytes("RGB", (2, 1), bytes.fromhex(RED[1:] + GREEN[1:])).save(file := io.BytesIO(), "png")
    return ImageFile(data=file.getvalue(), media_type="image/png", width=2, height=1)


def painted(*primitives):
    """Return the pixels of a black square of 100 px with these on it. The image "pair" is two pixels."""
    floor = Lines([box_corners(AREA)], Paint(BLACK), True)
    return rendered(paint_svg([floor, *primitives], AREA, Assets(images={"pair": red_and_green()}), ""))


def spelt(pixels):
    """Return a letter for each pixel, which is "?" for a mixed colour."""
    return "".join(LETTERS.get("#" + bytes(pixel).hex(), "?") for pixel in pixels.reshape(-1, 3).tolist())


def test_names_and_words_stay_text(tmp_path):
    name = "Ключ \"a\" <b> & 'c' \x01\ttwo\r\nlines ]]> "
    assert svg_of(level(name=name)).findtext("{*}title") == name.replace("\r", "\ufffd").replace("\x01", "\ufffd")
    assert [text.text for text in svg_of(drawn_project(tmp_path)).iterfind(".//{*}text")] == WORDS.splitlines()


def test_each_image_and_each_glyph_is_written_once(tmp_path):
    scene = drawn_project(tmp_path, replace(STYLE, background="art/red.png", tiled=True))
    assert encode_svg(scene).count(b64encode((tmp_path / "art/red.png").read_bytes())) == 1
    orbs = [rw.Orb(id=f"o{n}", x=9 * n, y=9, radius=5 + n) for n in range(9)]
    assert encode_svg(level(*orbs)).count(b"<path") == encode_svg(level(orbs[0])).count(b"<path")


def test_it_shows_the_level_s_own_area():
    pixels = pixels_of(level(rect(-40, 30, 20, 20, color=RED), origin=(-50, 20), size=(70, 60)))
    assert (pixels.shape[:2], spelt(pixels[20, 12:28])) == ((60, 70), "r" * 16)


def test_another_process_writes_the_same_bytes():
    script = "import sys, ropewright as rw; from support.mechanics import every_mechanic as level\n"
    script += "from ropewright._formats.picture import encode_svg\n"
    script += "sys.stdout.buffer.write(encode_svg(level()) + encode_svg(level(), [rw.Input(to=(360, 60), ticks=80)]))"
    settings = {"env": os.environ | {"PYTHONHASHSEED": "7"}, "cwd": Path(__file__).parents[1]}
    theirs = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, **settings).stdout
    assert theirs == encode_svg(every_mechanic()) + encode_svg(every_mechanic(), [rw.Input(to=(360, 60), ticks=80)])


@pytest.mark.parametrize("side", [2000, 125])  # The small tiles are too many for one path.
def test_a_mass_has_no_seams_and_an_edge_of_about_one_pixel(side):
    starts = range(0, 6000, side)
    boxes = [(2000 + x, 2000 + y, 2000 + x + side, 2000 + y + side) for x in starts for y in starts]
    pixels = painted(Mass(boxes[::2], [*map(box_corners, boxes[1::2])], Paint(BLUE, RED)))
    assert pixels[21:79, 21:79, 2].min() >= 240
    assert (spelt(pixels[50, :18]), pixels[50, :21, 0].sum() / 255) == ("." * 18, pytest.approx(1, abs=0.2))
    assert pixels[50, :21, 0].argmax() in (18, 19)


@pytest.mark.parametrize("is_mass", [False, True])
def test_stripes_run_up_to_the_right_and_cover_three_pixels_in_ten(is_mass):
    paint = Paint(BLUE, BLUE, stripes=RED)
    reds = painted(Mass([AREA], [], paint) if is_mass else Lines([box_corners(AREA)], paint, True))[:, :, 0]
    assert reds[50, 20:80].sum() / 255 == pytest.approx(18, abs=0.5)
    assert abs(reds[50, 20:80] - reds[47, 23:83]).max() < 20


def test_closed_lines_leave_holes_and_open_ones_may_be_dashed():
    ring = Lines([box_corners((100, 0, 900, 900)), box_corners((300, 200, 700, 700))], Paint(RED), True)
    pixels = painted(ring, Lines([[(0, 2000), (1000, 2000)]], Paint("", GREEN, 2, (3, 2))))
    assert (spelt(pixels[4, :10]), spelt(pixels[20, :10])) == (".rr....rr.", "ggg..ggg..")


@pytest.mark.parametrize("count", [1, 400])
def test_discs_share_one_tint_and_have_a_least_radius(count):
    discs = [Disc("", (4000, 5000), 2000)] * count + [Disc("", (6000, 5000), 2000)] * count
    pixels = painted(Discs(discs, Paint(RED + "80", GREEN, 2)), Discs([Disc("", (1000, 1000), 0)], Paint(BLUE), 5))
    assert [pixels[50, x, 0] for x in (30, 50, 70)] == pytest.approx([128] * 3, abs=1)
    assert [pixels[50, x, 1] > 240 for x in (20, 40, 60, 79)] == [True] * 4
    assert pixels[:20, :20, 2].sum() / 255 == pytest.approx(78.5, abs=2)


def test_the_parts_of_a_figure_stay_turn_or_look():
    bar = polygon((0.5, -0.1), (1, -0.1), (1, 0.1), (0.5, 0.1))
    glyph = (
        GlyphPart(bar, RED),
        GlyphPart(bar, GREEN, follows="turning"),
        GlyphPart(circle(0.1), BLUE, follows="looking"),
    )
    pixels = painted(Figure(glyph, (5000, 5000), 4000, (0, 7)))
    assert [spelt(pixels[y, x]) for x, y in ((80, 50), (50, 80), (50, 55), (50, 49))] == ["r", "g", "b", "."]


def test_a_figure_is_bounded_shifted_and_faded_and_its_thin_lines_stay_thin():
    stroke = (GlyphPart(line((0, -1), (0, 1)), "", RED),)
    large = Figure(stroke, (1000, 5000), 90000, most=30, shift=(1, 0))
    reds = painted(large, Figure(stroke, (8000, 5000), 1, opacity=0.5, least=10))[:, :, 0] / 255
    assert [reds[50, 38:42].sum(), reds[50, 78:82].sum()] == pytest.approx([1.4, 0.7], abs=0.05)
    assert [(reds[:, 40] > 0.2).sum(), (reds[:, 80] > 0.2).sum()] == pytest.approx([61, 21], abs=1)


def test_an_image_is_stretched_flipped_tiled_or_worn():
    stretched, flipped = Bitmap("pair", (0, 0, 4000, 1000)), Bitmap("pair", (0, 1000, 4000, 2000), is_flipped=True)
    worn = Figure((GlyphPart("", follows="turning", image="pair"),), (7000, 7000), 2000, (0, 1))
    pixels = painted(stretched, flipped, Bitmap("pair", (100, 3000, 700, 4000), is_tiled=True), worn)
    assert [spelt(pixels[y, [5, 35, 45]]) for y in (5, 15)] == ["rg.", "gr."]
    assert (spelt(pixels[35, :8]), spelt(pixels[[55, 85], 70]), spelt(pixels[70, [55, 85]])) == (".rgrgrg.", "rg", "..")


@pytest.mark.parametrize(("side", "is_crisp"), [(4000, True), (50, False)])
def test_only_an_enlarged_image_asks_to_be_crisp(side, is_crisp):
    for primitive in Bitmap("pair", (0, 0, side, side)), Figure((GlyphPart("", image="pair"),), (0, 0), side, least=0):
        svg = paint_svg([primitive], AREA, Assets(images={"pair": red_and_green()}), "")
        assert (b"image-rendering:pixelated" in svg) == is_crisp


def test_a_group_is_turned_then_moved_and_is_clipped_and_faded():
    bar = Lines([box_corners((1000, 1000, 6000, 2000))], Paint(RED), True)
    reds = painted(Group([bar], (0, 0, 10000, 4000), 0.5, (3000, 0), TURN // 4, (1000, 1000)))[:, :, 0]
    assert reds[10:40, 30:40].min() == pytest.approx(128, abs=1)
    assert (reds > 0).sum() == 300


@pytest.mark.parametrize(("words", "is_right_to_left"), [("H" * 12, False), ("דלת" * 6, True), ("HHHH", False)])
def test_a_line_of_text_is_centred_and_squeezed_into_its_room(words, is_right_to_left):
    pixels = painted(Group([TextLine(words, 0, 2000, 6000, RED, is_right_to_left)], offset=(5000, 5000)))
    columns = pixels[:, :, 0].any(axis=0).nonzero()[0]
    assert [columns[0], columns[-1]] == pytest.approx([20, 80], abs=10)  # librsvg does not heed the stated width.
    assert colours_in(pixels[52:]) == {BLACK}
