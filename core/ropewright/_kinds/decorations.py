"""Text, images and patches of colour, which are no obstacles."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import Annotated, Any

from ropewright._kinds.glyph import Colour
from ropewright._kinds.kind import Kind, Tool, only_restricts
from ropewright._model import fields
from ropewright._model.objects import MAX_SPAN, Decoration
from ropewright._model.paths import ImageName
from ropewright._sim.geometry.lattice import XY, Point, box_around, subtract, to_pixels, to_point

LINE_HEIGHT = 1.25  # times the size
_BASELINE = 0.35  # times the size, below the middle of a line
_LETTER_WIDTH = 0.62  # times the size; a little over the mean of a sans-serif font
_ASCENT, _DESCENT = 0.7, 0.2  # times the size, above and below the baseline
_NARROW_LETTERS = frozenset(" !'(),-./:;I[\\]`fijlrt|")
_OUTLINE = fields.Points(
    "Its corners, anywhere: their bounds are stretched to its width and height.",
    fields.Pair("", fields.Number("", minimum=-MAX_SPAN, maximum=MAX_SPAN)),
)
_EMOJI_MODIFIER = "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"  # a style, a keycap, a skin tone or a tag
# The characters that are drawn as one emoji: a flag's two letters, or pictographs that are joined into one.
EMOJI = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|(?:.{_EMOJI_MODIFIER}+|[\U0001f300-\U0001faff])(?:\u200d.{_EMOJI_MODIFIER}*)*"
)

# A character from the blocks that hold emoji, if it is no part of a sequence and has no selector of its style.
_LONE_SYMBOL = re.compile(f"(?<!\u200d)[\u2300-\u2bff\U0001f000-\U0001faff](?![\ufe0e\u200d]|{_EMOJI_MODIFIER})")


def _with_emoji_style(match: re.Match[str]) -> str:
    """Return the symbol, followed by the selector that asks for colour if Unicode shows it as an emoji by default.

    Without the selector, a browser draws it in outline wherever the sans-serif font has it. Python does not know the
    property Emoji_Presentation, but Unicode makes all such symbols wide. The only other wide symbols in these blocks
    are most of the enclosed ideographs, and the trigrams and other signs of the I Ching.
    """
    symbol = match[0]
    is_wide = unicodedata.east_asian_width(symbol) == "W" and unicodedata.category(symbol) in ("So", "Sm")
    is_ideograph = "\U0001f200" <= symbol <= "\U0001f2ff" and symbol not in "🈁🈚🈯🈲🈳🈴🈵🈶🈸🈹🈺🉐🉑"
    is_emoji = is_wide and not is_ideograph and "GRAM FOR" not in unicodedata.name(symbol, "")
    return symbol + "\ufe0f" if is_emoji else symbol


def is_right_to_left(line: str) -> bool:
    """Say whether a line reads from the right. As in Unicode's rules, its first letter outside an isolate decides."""
    isolates = 0
    for kind in map(unicodedata.bidirectional, line):
        if kind in ("L", "R", "AL") and not isolates:
            return kind != "L"
        isolates = max(0, isolates + (kind in ("LRI", "RLI", "FSI")) - (kind == "PDI"))
    return False


def _columns(line: str) -> int:
    letters, emoji = EMOJI.subn("", line)
    return 2 * emoji + sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in letters)


def _likely_width(line: str) -> float:
    """Return the width that a line has in a common bold sans-serif font, as a multiple of its size."""
    letters, emoji = EMOJI.subn("", line)
    return emoji + sum(map(_likely_advance, letters))


def _likely_advance(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):  # An accent or a joiner takes no room of its own.
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in "mwMW":
        return 0.92
    return 0.34 if letter in _NARROW_LETTERS else 0.73 if letter.isupper() else 0.61


class Text(Decoration, frozen=True, kw_only=True):
    """Words for the player to read. They are no obstacle."""

    type = "text"
    leading = ("text", "size")
    text: Annotated[str, fields.Text("What it says.", required=True)]
    size: Annotated[float, fields.Number("The size of its font.", minimum=1, maximum=2000)] = 24.0

    @property
    def lines(self) -> list[str]:
        """The lines as they are drawn. Programs disagree about tabs and emoji, so both are made unambiguous."""
        return _LONE_SYMBOL.sub(_with_emoji_style, self.text.replace("\t", " ")).splitlines()

    @property
    def baselines(self) -> list[float]:
        """The distance from y down to each line's baseline, in px."""
        count = len(self.lines)
        return [((row - (count - 1) / 2) * LINE_HEIGHT + _BASELINE) * self.size for row in range(count)]

    @property
    def extent(self) -> XY:
        """A guess at the size, since the font is the machine's. Whatever draws a wider line squeezes it to this."""
        lines = self.lines
        return (max(map(_columns, lines)) + 0.5) * _LETTER_WIDTH * self.size, len(lines) * LINE_HEIGHT * self.size

    def letter_corners(self) -> list[Point]:
        """Return the corners of what each line's letters are likely to cover, which is less than the extent."""
        (x, y), cos, sin = (self.x, self.y), math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        widest, corners = self.extent[0], list[XY]()
        for line, baseline in zip(self.lines, self.baselines, strict=True):
            if line.strip():
                half = min(_likely_width(line.strip()) * self.size, widest) / 2
                corners += product((-half, half), (baseline - _ASCENT * self.size, baseline + _DESCENT * self.size))
        return [to_point((x + dx * cos - dy * sin, y + dx * sin + dy * cos)) for dx, dy in corners]


class Stretched(Decoration, frozen=True, kw_only=True):
    """A decoration that fills a box of any proportions."""

    width: Annotated[float, fields.Number("Its width, before turning.", minimum=0, maximum=MAX_SPAN)]
    height: Annotated[float, fields.Number("Its height, before turning.", minimum=0, maximum=MAX_SPAN)]
    flip: Annotated[bool, fields.Flag("Left and right change places, before it is turned.")] = False

    @property
    def extent(self) -> XY:
        return self.width, self.height


class Image(Stretched, frozen=True, kw_only=True):
    """A picture, which is no obstacle."""

    type = "image"
    leading = ("image", "width", "height")
    image: Annotated[str, ImageName("Its file.", required=True)]


class Patch(Stretched, frozen=True, kw_only=True):
    """An area of one colour, which is no obstacle."""

    type = "patch"
    leading = ("color", "width", "height")
    outline: Annotated[tuple[XY, ...], _OUTLINE]

    @property
    def corners(self) -> list[XY]:
        """The corners in px from the centre, stretched and flipped, but not turned."""
        if not self.outline:
            return []
        xs, ys = zip(*self.outline, strict=True)
        return list(zip(_spread(xs, -self.width if self.flip else self.width), _spread(ys, self.height), strict=True))


def _spread(values: Sequence[float], span: float) -> list[float]:
    least, most = min(values), max(values)
    middle, scale = (least + most) / 2, span / ((most - least) or 1)
    return [round((value - middle) * scale, 3) + 0.0 for value in values]  # adding turns -0 into 0


def patch_over(ring: Sequence[Point], **values: Any) -> Patch:
    """Return a patch that covers a ring of lattice points. Raises LevelError."""
    left, top, right, bottom = box_around(ring)
    size = right - left, bottom - top
    (x, y), (width, height) = to_pixels((left + size[0] // 2, top + size[1] // 2)), to_pixels(size)
    outline = tuple(to_pixels(subtract(point, (left, top))) for point in ring)
    return Patch(x=x, y=y, width=width, height=height, outline=outline, **values)


_COLOUR = Colour("#dfe5f0", "#2b3446")
TEXT = Kind(
    Text, Tool("", "art", "own", synonyms="label sign caption words"), _COLOUR, version=2, freedom=only_restricts
)
IMAGE = Kind(
    Image, Tool("", "art", "own", synonyms="picture photo decoration"), _COLOUR, version=2, freedom=only_restricts
)
PATCH = Kind(Patch, Tool("", "art", "own"), Colour("#566078", "#aab3c5"), version=2, freedom=only_restricts)
