"""The images, text and patches of an SVG picture. Each image is embedded once, however often it is shown."""

import unicodedata
from base64 import b64encode
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element

from ropewright._formats.disk.xml_text import xml_safe
from ropewright._formats.picture.svg_shapes import draw, placing, svg_number
from ropewright._kinds.decorations import EMOJI, Image, Patch, Text, is_right_to_left
from ropewright._model.assets import ImageFile
from ropewright._model.level import Level
from ropewright._model.objects import Decoration
from ropewright._model.style import Style
from ropewright._sim.geometry.lattice import XY

Measure = Callable[[str], float]  # the width of a line in bold sans-serif, as a multiple of the font's size
_EMOJI_WIDTH = 1.245
_WIDTHS = {" .,:;!|'ijlI": 0.29, "frt()-": 0.36, "mwMW@%": 0.9}
_CRISP = {"image-rendering": "optimizeSpeed", "style": "image-rendering:pixelated"}  # for Qt, and for browsers


def guessed_width(line: str) -> float:
    def of(letter: str) -> float:
        if unicodedata.category(letter) in ("Mn", "Me", "Cf"):  # Accents and controls take no room.
            return 0
        usual = 1 if unicodedata.east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.58
        return next((width for letters, width in _WIDTHS.items() if letter in letters), usual)

    letters, emoji = EMOJI.subn("", line)
    return emoji * _EMOJI_WIDTH + sum(map(of, letters))


def _turned(thing: Decoration) -> str:
    return f"{placing((thing.x, thing.y), 1)} rotate({svg_number(thing.angle)})"


def draw_patch(parent: Element, patch: Patch, colour: str) -> None:
    points = " ".join(f"{svg_number(x)},{svg_number(y)}" for x, y in patch.corners)
    rim = {"stroke": colour, "stroke_width": "0.6", "stroke_linejoin": "round"} if patch.has_hairline else {}
    draw(parent, "polygon", points=points, transform=_turned(patch), fill_rule="evenodd", **rim)


class ArtPicture:
    def __init__(self, root: Element, images: Mapping[str, ImageFile], measure: Measure) -> None:
        self._root, self._images, self._measure = root, images, measure
        self._definitions = Element("defs")
        self._embedded: dict[str, str] = {}
        self._stripes: dict[str, str] = {}

    def _define(self, tag: str, **attributes: str | float) -> Element:
        if not len(self._definitions):
            self._root.insert(1, self._definitions)
        return draw(self._definitions, tag, id=f"{tag}{len(self._definitions) + 1}", **attributes)

    def _place(self, parent: Element, path: str, centre: XY, scale: XY, angle: float = 0) -> None:
        image = self._images[path]
        width, height = image.width, image.height
        if path not in self._embedded:
            self._root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            element = self._define("image", width=width, height=height, preserveAspectRatio="none")
            element.set("xlink:href", f"data:{image.media_type};base64,{b64encode(image.data).decode()}")
            self._embedded[path] = element.attrib["id"]
        steps = f"{placing(centre, 1)} rotate({svg_number(angle)}) scale({scale[0]:.6g} {scale[1]:.6g})"
        use = draw(parent, "use", transform=f"{steps} translate({svg_number(-width / 2)} {svg_number(-height / 2)})")
        use.attrib |= {"xlink:href": f"#{self._embedded[path]}"} | (_CRISP if min(map(abs, scale)) > 1 else {})

    def stripes(self, colour: str) -> str:
        """A fill that marks a solid as deadly."""
        if colour not in self._stripes:
            pattern = self._define("pattern", width=12, height=12, patternUnits="userSpaceOnUse")
            draw(pattern, "path", d="M0 12L12 0V4L4 12ZM0 0H4L0 4Z", fill=colour, fill_opacity=0.45, stroke="none")
            self._stripes[colour] = f"url(#{pattern.attrib['id']})"
        return self._stripes[colour]

    def draw_background(self, level: Level, style: Style) -> None:
        if (image := self._images.get(style.background)) is None:
            return
        (x, y), (across, down), (width, height) = level.origin, level.size, (image.width, image.height)
        if style.tiled:
            tile = Element("g")  # made first, since Qt wants an image defined before the pattern that uses it
            self._place(tile, style.background, (width / 2, height / 2), (1, 1))
            pattern = self._define("pattern", x=x, y=y, width=width, height=height, patternUnits="userSpaceOnUse")
            pattern.extend(tile)
            draw(self._root, "rect", x=x, y=y, width=across, height=down, fill=f"url(#{pattern.attrib['id']})")
        else:
            scale = max(across / width, down / height)
            self._place(self._root, style.background, (x + across / 2, y + down / 2), (scale, scale))

    def has(self, path: str) -> bool:
        return path in self._images

    def draw_sprite(self, parent: Element, path: str, centre: XY, radius: float, angle: float = 0) -> None:
        image = self._images[path]
        scale = 2 * radius / max(image.width, image.height)
        self._place(parent, path, centre, (scale, scale), angle)

    def draw_image(self, parent: Element, image: Image) -> None:
        if self.has(image.image) and all(image.extent):
            file = self._images[image.image]
            scale = image.width / file.width * (-1 if image.flip else 1), image.height / file.height
            self._place(parent, image.image, (image.x, image.y), scale, image.angle)

    def draw_text(self, parent: Element, text: Text) -> None:
        """Each line states its width, so that it keeps within the extent in whatever font a viewer has."""
        font = {"font_family": "sans-serif", "font_weight": "bold", "font_size": text.size, "text_anchor": "middle"}
        group = draw(parent, "g", transform=_turned(text), **font)
        for line, y in zip(text.lines, text.baselines, strict=True):
            if line.strip() and (width := self._measure(line) * text.size):
                squeeze = f"scale({svg_number(min(1, text.extent[0] / width))} 1)"
                element = draw(group, "text", y=y, transform=squeeze, textLength=width, lengthAdjust="spacingAndGlyphs")
                element.set("xml:space", "preserve")
                if is_right_to_left(line):
                    element.set("direction", "rtl")
                element.text = xml_safe(line)
