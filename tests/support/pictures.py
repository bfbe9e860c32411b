"""Ways to look at a level's picture: its primitives, its SVG elements, and the pixels that librsvg makes of those."""

import io
import subprocess
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from ropewright._drawing.pictures import draw_picture
from ropewright._formats.picture import encode_svg
from ropewright._scene.primitives import Group
from support.programs import require_program


def _ungrouped(primitives):
    for primitive in primitives:
        yield from _ungrouped(primitive.primitives) if isinstance(primitive, Group) else [primitive]


def shown(kind, level, run=None):
    """Return the picture's primitives of one class, from the bottom up."""
    return [primitive for primitive in _ungrouped(draw_picture(level, run)) if isinstance(primitive, kind)]


def svg_of(level, run=None):
    return ElementTree.fromstring(encode_svg(level, run))


def rendered(svg):
    """Return the red, green and blue of each pixel, by its row and column."""
    done = subprocess.run([require_program("rsvg-convert")], input=svg, capture_output=True, check=True)
    return np.asarray(Image.open(io.BytesIO(done.stdout)).convert("RGB")).astype(int)


def pixels_of(level, run=None):
    return rendered(encode_svg(level, run))


def colours_in(pixels):
    return {"#" + bytes(pixel).hex() for pixel in pixels.reshape(-1, 3).tolist()}
