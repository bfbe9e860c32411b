"""The background, and the text, images and patches that a designer places."""

from collections.abc import Sequence
from typing import Any

from ropewright._drawing.floors import draw_floor, draw_marks_at_rest
from ropewright._drawing.look import Look
from ropewright._kinds.decorations import Image, Patch, Text, is_right_to_left
from ropewright._kinds.floor import Floor
from ropewright._model.motion import angle_of
from ropewright._model.objects import Decoration, LevelObject
from ropewright._model.shapes import centre_of
from ropewright._scene.primitives import Bitmap, Group, Lines, Paint, TextLine
from ropewright._sim.geometry.lattice import Box, to_point, to_units


def draw_background(area: Box, look: Look) -> list[Any]:
    """Return the style's image, which either repeats or is enlarged to cover the area."""
    if (image := look.image(path := look.style.background)) is None:
        return []
    if look.style.tiled:
        return [Bitmap(path, area, is_tiled=True)]
    left, top, right, bottom = area
    scale = max((right - left) / image.width, (bottom - top) / image.height)
    across, down = round((image.width * scale - right + left) / 2), round((image.height * scale - bottom + top) / 2)
    return [Group([Bitmap(path, (left - across, top - down, right + across, bottom + down))], area)]


def draw_underfoot(things: Sequence[LevelObject], look: Look, view: Box | None = None, zoom: float = 1) -> list[Any]:
    """Return what lies under the walls: paint and art in their order, and then the floors that do something.

    With a view, those floors have their marks. In play the scene draws them.
    """
    primitives, acting = list[Any](), list[Floor]()
    for thing in things:
        if isinstance(thing, Floor) and thing.is_paint:
            primitives.append(draw_floor(thing, look))
        elif isinstance(thing, Floor):
            acting.append(thing)
        elif isinstance(thing, Decoration) and not thing.in_front:
            primitives.append(draw_decoration(thing, look))
    for floor in acting:
        primitives += [draw_floor(floor, look), *(draw_marks_at_rest(floor, look, view, zoom) if view else ())]
    return primitives


def draw_decoration(thing: Decoration, look: Look) -> Group:
    primitives: list[Any] = []
    (width, height), colour = to_point(thing.extent), look.colour_of(thing)
    if isinstance(thing, Text):
        for words, baseline in zip(thing.lines, thing.baselines, strict=True):
            if words.strip():
                size = to_units(thing.size)
                primitives.append(TextLine(words, to_units(baseline), size, width, colour, is_right_to_left(words)))
    elif isinstance(thing, Patch) and thing.corners:
        # A thin edge in its own colour hides the seam between two patches. On a faded one it would show.
        edge = colour if thing.opacity == 1 else ""
        primitives = [Lines([[*map(to_point, thing.corners)]], Paint(colour, edge), True)]
    elif isinstance(thing, Image) and look.image(thing.image) and width and height:
        left, top = -(width // 2), -(height // 2)
        primitives = [Bitmap(thing.image, (left, top, left + width, top + height), is_flipped=thing.flip)]
    return Group(primitives, None, thing.opacity, centre_of(thing), angle_of(thing.angle))
