"""The place of a wrap's dial on its solid, and the counter of turns that it bears."""

from functools import lru_cache
from math import ceil, dist

from ropewright._drawing.digits import number_path
from ropewright._drawing.look import Look
from ropewright._drawing.places import polygons_of, spot_of
from ropewright._kinds.glyph import line, polar
from ropewright._model.fields import format_number, why_idle
from ropewright._model.motion import compile_wrap
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.shapes import must_be_touched
from ropewright._scene.dial import COIL_GAP, MOST_COILS
from ropewright._scene.primitives import GlyphPart
from ropewright._scene.stage import Dial, Glyph
from ropewright._scene.wiring import TAG_RADIUS
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY

_LARGEST_RINGED = 45 * UNITS_PER_PIXEL  # A solid that reaches further bears its dial on itself.
_CLEARANCE = 10 * UNITS_PER_PIXEL
_DIGIT_SCALE = 0.125


def _radius(solid: Solid) -> int:
    """Return the radius of a dial that rings a small solid, or the tags of a large one."""
    spot = spot_of(solid)
    reach = max((dist(spot, corner) for ring in polygons_of(solid) for corner in ring), default=0)
    tags = TAG_RADIUS * (2 if solid.spin or (solid.signal and must_be_touched(solid)) else 1)
    return round(2 * TAG_RADIUS if reach > _LARGEST_RINGED else max(reach, tags)) + _CLEARANCE


def dial_tip(solid: Solid) -> XY:
    """Return how far the solid's wrap goes round its dial, as an offset in px from the dial's centre."""
    assert solid.wrap is not None
    degrees, way = solid.wrap.degrees, -1 if solid.wrap.way == "anticlockwise" else 1
    shown = degrees if degrees <= 360 * MOST_COILS else 360
    return polar((_radius(solid) + COIL_GAP * (shown >= 360) * shown / 360) / UNITS_PER_PIXEL, way * degrees - 90)


@lru_cache(maxsize=64)
def _counts(degrees: float, floor: str, ink: str) -> tuple[list[Glyph], float]:
    """Return a counter, such as 1/3, for each number of whole turns that falls short, and then one for all of them.

    The second result is how many times as wide as high their figure is.
    """
    asked, glyphs = format_number(round(degrees / 360, 2)), list[Glyph]()
    size = len(asked) + 0.5
    for done in (*map(str, range(ceil(degrees / 360))), asked):
        text, scale = f"{done}/{asked}", _DIGIT_SCALE / size
        half = 3.2 * scale * (len(text) - 1)
        plate = GlyphPart(line((-half, 0), (half, 0)), "", floor, 1.8 / size)
        glyphs.append((plate, GlyphPart(number_path(text, scale), "", ink, 1.5 * scale)))
    return glyphs, size


def dial_of(thing: LevelObject, look: Look) -> Dial | None:
    """Return the dial of a solid whose wrap has an effect."""
    if not (isinstance(thing, Solid) and thing.wrap and (wrap := compile_wrap(thing))) or why_idle(thing, "wrap"):
        return None
    colours, degrees = look.colours, thing.wrap.degrees
    counts, size = _counts(degrees, colours.floor, colours.ink) if degrees >= 360 else ([], 1.0)
    return Dial(wrap.way, ceil(degrees), _radius(thing), colours.ink, colours.floor, colours.danger, counts, size)
