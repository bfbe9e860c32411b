"""Paints the primitives of a level's picture as SVG, in which a pixel of the level is a pixel of the screen."""

import unicodedata
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from math import atan2, cos, degrees, sin
from typing import Any

from ropewright._drawing.pictures import draw_picture
from ropewright._formats.disk.xml_text import xml_safe
from ropewright._kinds.decorations import EMOJI
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.inputs import Input
from ropewright._model.level import Level, area_of, assets_of
from ropewright._model.progress import reported
from ropewright._scene.primitives import (
    GAZE,
    STRIPE,
    THIN_LINE,
    Bitmap,
    Discs,
    Figure,
    GlyphPart,
    Group,
    Lines,
    Mass,
    TextLine,
)
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Box, Point, box_corners

_MOST_SHAPES = 500  # A path holds no more, since viewers are slow with a huge one, and libxml2 refuses it.
_EMOJI_WIDTH = 1.245
_WIDTHS = {" .,:;!|'ijlI": 0.29, "frt()-": 0.36, "mwMW@%": 0.9}
_CRISP = ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"'  # Browsers heed only the second.


def _guessed_width(line: str) -> float:
    """Return the width of a line in bold sans-serif, as a multiple of the font's size."""

    def width_of(letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):  # Accents and controls take no room.
            return 0
        usual = 1 if unicodedata.east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.58
        return next((width for letters, width in _WIDTHS.items() if letter in letters), usual)

    letters, emoji = EMOJI.subn("", line)
    return emoji * _EMOJI_WIDTH + sum(map(width_of, letters))


def _pixels(*lengths: float) -> str:
    return " ".join([f"{length / UNITS_PER_PIXEL:.10g}" for length in lengths])


def _polyline(points: Sequence[Point], ending: str) -> str:
    return f"M{_pixels(*[part for point in points for part in point])}{ending}"


def _box(box: Box) -> str:
    left, top, right, bottom = box
    return f"M{_pixels(left, top)}H{_pixels(right)}V{_pixels(bottom)}H{_pixels(left)}Z"


def _circle(centre: Point, radius: float) -> str:
    arc = f"a{_pixels(radius, radius)} 0 0 1"
    return f"M{_pixels(centre[0] + radius, centre[1])}{arc} {_pixels(-2 * radius)} 0{arc} {_pixels(2 * radius)} 0Z"


def _paths(shapes: Sequence[str]) -> list[str]:
    starts = range(0, len(shapes), _MOST_SHAPES)
    return [f'<path d="{"".join(shapes[start : start + _MOST_SHAPES])}"/>' for start in starts]


def _opacity(colour: str) -> str:
    return f"{int(colour[7:] or 'ff', 16) / 255:.3g}"


def _colour(name: str, colour: str) -> str:
    """Return the attributes of a fill or a stroke. Many viewers cannot read an opacity inside a colour."""
    opacity = f' {name}-opacity="{_opacity(colour)}"' if colour[7:] else ""
    return f' {name}="{colour[:7]}"{opacity}' if colour else ""


def _stroke(colour: str, width: float, dashes: Sequence[float] = ()) -> str:
    pattern = f' stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else ""
    return f'{_colour("stroke", colour)} stroke-width="{width:.4g}"{pattern}' if colour else ""


def _group(attributes: str, elements: Iterable[str]) -> str:
    content = "\n".join(elements)
    if content.startswith("<path d=") and content.count('"') == 2:  # One bare path can take the attributes itself.
        return f"{content[:-2]}{attributes}/>"
    return f"<g{attributes}>{content}</g>" if attributes and content else content


def _faded(element: str, opacity: float | str) -> str:
    return _group(f' opacity="{float(opacity):.3g}"' if float(opacity) < 1 else "", [element])


@lru_cache(maxsize=256)
def _layers(glyph: tuple[GlyphPart, ...]) -> list[tuple[GlyphPart, ...]]:
    """Return the glyph in runs of parts that move together."""
    return [tuple(parts) for _, parts in groupby(glyph, lambda part: part.follows)]


class _Painter:
    """Turns primitives into elements, and collects the definitions that those refer to."""

    def __init__(self, assets: Assets) -> None:
        self._images = {path: image for path, image in assets.images.items() if isinstance(image, ImageFile)}
        self._ids: dict[tuple[str, str], str] = {}
        self._embedded: dict[str, str] = {}
        self._glyphs: dict[object, str] = {}

    def _define(self, tag: str, rest: str) -> str:
        """Return the id of the definition with this tag, attributes and content. Equal ones are made only once."""
        return self._ids.setdefault((tag, rest), f"{tag}{len(self._ids) + 1}")

    def definitions(self) -> list[str]:
        return [f'<{tag} id="{name}"{rest}</{tag}>' for (tag, rest), name in self._ids.items()]

    def _shared(self, elements: Iterable[str]) -> list[str]:
        """Return references to the elements, so that they can be painted several times and written once."""
        return [f'<use xlink:href="#{self._define("g", f">{element}")}"/>' for element in elements]

    def paint(self, primitive: Any) -> str:
        match primitive:
            case Lines():
                return self._lines(primitive)
            case Mass():
                return self._mass(primitive)
            case Discs():
                return self._discs(primitive)
            case Figure():
                return self._figure(primitive)
            case TextLine():
                return self._text(primitive)
            case Bitmap():
                return self._bitmap(primitive)
        return self._group(primitive)

    def _stripes(self, colour: str) -> str:
        bands = "".join(f"M{x} -1h3l-{STRIPE + 2} {STRIPE + 2}h-3Z" for x in (1, STRIPE + 1))
        tile = f' width="{STRIPE}" height="{STRIPE}" patternUnits="userSpaceOnUse">'
        name = self._define("pattern", f'{tile}<path d="{bands}"{_colour("fill", colour)}/>')
        return f' fill="url(#{name})"'

    def _lines(self, lines: Lines) -> str:
        fill, stroke, width, dashes, stripes = lines.paint
        shapes = [_polyline(line, "Z" if lines.is_closed else "") for line in lines.lines if line]
        pen = _stroke(stroke, width, dashes)
        if not (fill and lines.is_closed and shapes):
            return _group(pen, _paths(shapes))
        path = f'<path d="{"".join(shapes)}" fill-rule="evenodd"'
        if stripes:
            return f"{path}{_colour('fill', fill)}/>{path}{self._stripes(stripes)}{pen}/>"
        return f"{path}{_colour('fill', fill)}{pen}/>"

    def _mass(self, mass: Mass) -> str:
        """Stroke every shape and then fill them all, which leaves only the strokes round the whole in sight."""
        if len(mass.boxes) + len(mass.polygons) == 1:  # A lone shape can have its edge centred on its outline.
            return self._lines(Lines([*map(box_corners, mass.boxes), *mass.polygons], mass.paint, True))
        fill, stroke, width, _, stripes = mass.paint
        shapes = [_box(box) for box in reported(mass.boxes)]
        shapes += [_polyline(polygon, "Z") for polygon in reported(mass.polygons) if polygon]
        paths = self._shared(_paths(shapes))
        seam = 1 if len(paths) > 1 else 0  # Cracks show only between paths, and a stroke in the fill closes them.
        coats = [_stroke(stroke, 2 * width + seam), _colour("fill", fill) + _stroke(fill if seam else "", seam)]
        coats += [self._stripes(stripes)] if stripes else []
        return "\n".join(_group(coat, paths) for coat in coats)

    def _discs(self, discs: Discs) -> str:
        (fill, stroke, width, dashes, _), least = discs.paint, discs.least * UNITS_PER_PIXEL
        paths = _paths([_circle(disc.centre, max(disc.radius, least)) for disc in discs.discs])
        pen = _stroke(stroke, width, dashes)
        if len(paths) < 2 or not fill:
            return _group(_colour("fill", fill) + pen, paths)
        paths = self._shared(paths)
        return _faded(_group(_colour("fill", fill[:7]), paths), _opacity(fill)) + _group(pen, paths)

    def _part(self, part: GlyphPart, radius: float) -> str:
        if part.image:
            image = self._images[part.image]
            scale = 2 / max(image.width, image.height)
            corner = f"{-scale * image.width / 2:.6g} {-scale * image.height / 2:.6g}"
            return self._image(part.image, corner, scale, scale, radius)
        width = f' stroke-width="{part.width:.4g}"' if part.width else ""  # A thin line inherits its figure's width.
        return f'<path d="{part.path}"{_colour("fill", part.fill)}{_colour("stroke", part.stroke)}{width}/>'

    def _glyph(self, parts: tuple[GlyphPart, ...], radius: float) -> str:
        """Return the id of the parts' definition. Only an image depends on the radius, which may enlarge it."""
        if (key := (parts, parts[0].image and radius)) not in self._glyphs:
            content = "".join(self._part(part, radius) for part in parts)
            self._glyphs[key] = self._define("g", f' fill-rule="evenodd" stroke-linecap="round">{content}')
        return self._glyphs[key]

    def _figure(self, figure: Figure) -> str:
        radius = min(max(figure.radius / UNITS_PER_PIXEL, figure.least), figure.most)
        if not radius:
            return ""
        (x, y), (right, down), size = figure.centre, figure.shift, radius * UNITS_PER_PIXEL
        angle, uses = atan2(figure.facing[1], figure.facing[0]), []
        for parts in _layers(figure.glyph):
            steps = f"translate({_pixels(x + right * size, y + down * size)}) scale({radius:.8g})"
            if parts[0].follows == "turning":
                steps += f" rotate({degrees(angle):.2f})"
            elif parts[0].follows == "looking":
                steps += f" translate({GAZE * cos(angle):.3f} {GAZE * sin(angle):.3f})"
            thin = f'stroke-width="{THIN_LINE / radius:.3g}"'
            uses.append(f'<use xlink:href="#{self._glyph(parts, radius)}" transform="{steps}" {thin}/>')
        return _faded("".join(uses), figure.opacity)

    def _text(self, line: TextLine) -> str:
        """State the line's width, so that it keeps within its room in whatever font a viewer has."""
        if not (width := round(_guessed_width(line.words) * line.size)):
            return ""
        font = f'font-family="sans-serif" font-weight="bold" font-size="{_pixels(line.size)}"'
        fit = f'textLength="{_pixels(width)}" lengthAdjust="spacingAndGlyphs"'
        place = f'y="{_pixels(line.baseline)}" text-anchor="middle"'
        if width > line.room:  # Some releases of librsvg misplace a squeezed line unless it hangs from its left end.
            steps = f"translate({_pixels(-line.room / 2, line.baseline)}) scale({line.room / width:.4g} 1)"
            place = f'transform="{steps}" text-anchor="{"end" if line.is_right_to_left else "start"}"'
        more = _colour("fill", line.colour) + (' direction="rtl"' if line.is_right_to_left else "")
        return f'<text {font} {fit} {place}{more} xml:space="preserve">{escape(xml_safe(line.words))}</text>'

    def _image(self, path: str, corner: str, across: float, down: float, zoom: float = 1) -> str:
        """Return an image at these scales, inside an element that scales it by `zoom` again."""
        if path not in self._embedded:
            image = self._images[path]
            source = f"data:{image.media_type};base64,{b64encode(image.data).decode()}"
            size = f'width="{image.width}" height="{image.height}" preserveAspectRatio="none"'
            self._embedded[path] = self._define("image", f' {size} xlink:href="{source}">')
        crisp = _CRISP if min(abs(across), down) * zoom > 1 else ""
        steps = f"translate({corner}) scale({across:.6g} {down:.6g})"
        return f'<use xlink:href="#{self._embedded[path]}" transform="{steps}"{crisp}/>'

    def _bitmap(self, bitmap: Bitmap) -> str:
        image, (left, top, right, bottom) = self._images[bitmap.image], bitmap.box
        if bitmap.is_tiled:
            tile = f' x="{_pixels(left)}" y="{_pixels(top)}" width="{image.width}" height="{image.height}"'
            content = self._image(bitmap.image, "0 0", 1, 1)
            name = self._define("pattern", f'{tile} patternUnits="userSpaceOnUse">{content}')
            return f'<path d="{_box(bitmap.box)}" fill="url(#{name})"/>'
        if bitmap.is_flipped:
            left, right = right, left
        across, down = (right - left) / image.width, (bottom - top) / image.height
        return self._image(bitmap.image, _pixels(left, top), across / UNITS_PER_PIXEL, down / UNITS_PER_PIXEL)

    def _group(self, group: Group) -> str:
        steps = [f"translate({_pixels(*group.offset)})"] if any(group.offset) else []
        if group.angle:
            steps.append(f"rotate({group.angle * 360 / TURN:.8g} {_pixels(*group.pivot)})")
        elements = [_faded(self.paint(primitive), group.opacity) for primitive in group.primitives]
        moved = _group(f' transform="{" ".join(steps)}"' if steps else "", filter(None, elements))
        if group.clip is None:
            return moved
        name = self._define("clipPath", f'><path d="{_box(group.clip)}"/>')
        return _group(f' clip-path="url(#{name})"', [moved])


def paint_svg(primitives: Sequence[Any], area: Box, assets: Assets, title: str) -> bytes:
    """Return an SVG file that shows what lies in this area."""
    painter, (left, top, right, bottom) = _Painter(assets), area
    elements = [painter.paint(primitive) for primitive in reported(primitives)]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"',
        f' width="{_pixels(right - left)}" height="{_pixels(bottom - top)}"',
        f' viewBox="{_pixels(left, top, right - left, bottom - top)}" fill="none" stroke-linejoin="round">',
        f"<title>{escape(xml_safe(title))}</title>",
        "<defs>",
        *painter.definitions(),
        "</defs>",
        *filter(None, elements),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def encode_svg(level: Level, run: Sequence[Input] | None = None) -> bytes:
    """Return the picture of a level as it is drawn, or as a run leaves it."""
    return paint_svg(draw_picture(level, run), area_of(level), assets_of(level), level.name)
