"""Text and images, which are no obstacles."""

import unicodedata
from typing import Annotated

from ropewright._kinds.glyph import Colour
from ropewright._kinds.kind import Kind, Tool
from ropewright._model import fields
from ropewright._model.objects import MAX_SPAN, Decoration
from ropewright._model.paths import ImageName
from ropewright._sim.geometry.lattice import XY

LINE_HEIGHT = 1.25  # times the size
_LETTER_WIDTH = 0.62  # times the size; a little over the mean of a sans-serif font


class Text(Decoration, frozen=True, kw_only=True):
    """Lines of text, each centred on x."""

    type = "text"
    text: Annotated[str, fields.Text("What it says.", required=True)]
    size: Annotated[float, fields.Number("The size of its font.", minimum=1, maximum=2000)] = 24.0

    @property
    def extent(self) -> XY:
        """A guess, since the font is that of the machine. Whatever draws a wider line squeezes it to this."""
        lines = self.text.splitlines()
        widths = (sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in line) for line in lines)
        return (max(widths) + 0.5) * _LETTER_WIDTH * self.size, len(lines) * LINE_HEIGHT * self.size


class Image(Decoration, frozen=True, kw_only=True):
    """A picture, stretched to its width and height."""

    type = "image"
    image: Annotated[str, ImageName("Its file.", required=True)]
    width: Annotated[float, fields.Number("Its width, before turning.", minimum=0, maximum=MAX_SPAN)]
    height: Annotated[float, fields.Number("Its height, before turning.", minimum=0, maximum=MAX_SPAN)]
    flip: Annotated[bool, fields.Flag("Left and right change places, before it is turned.")] = False

    @property
    def extent(self) -> XY:
        return self.width, self.height


_COLOUR = Colour("#dfe5f0", "#2b3446")
TEXT = Kind(Text, Tool("", "art", "own", synonyms="label sign caption words"), _COLOUR, version=2)
IMAGE = Kind(Image, Tool("", "art", "own", synonyms="picture photo decoration"), _COLOUR, version=2)
