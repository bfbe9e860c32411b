"""Writes primitives and stages as the tagged JSON that `page/pack.js` reads, with nothing in it twice."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

from ropewright._drawing.look import Look
from ropewright._formats.exports.game_file import tagged
from ropewright._model.assets import ImageFile
from ropewright._scene.primitives import Bitmap, GlyphPart, Paint
from ropewright._sim.data import SolidData
from ropewright._web.sources import IMAGE_SEPARATOR


class Images:
    """The images of a page. Each is in it once, for the game and for its sources alike."""

    def __init__(self, first: Iterable[ImageFile] = ()) -> None:
        self._places = {image: place for place, image in enumerate(first)}

    def place_of(self, image: ImageFile) -> int:
        return self._places.setdefault(image, len(self._places))

    def text(self) -> str:
        addresses = (f"data:{image.media_type};base64,{b64encode(image.data).decode()}" for image in self._places)
        return IMAGE_SEPARATOR.join(addresses)


class SharedValues:
    """The paints and the glyphs of a page, each of which is stored once. A value refers only to earlier ones."""

    def __init__(self, images: Images) -> None:
        self.images = images
        self.values: list[Any] = []
        self._places: dict[str, int] = {}

    def place_of(self, data: Any) -> int:
        place = self._places.setdefault(repr(data), len(self.values))
        if place == len(self.values):
            self.values.append(data)
        return place


def _is_glyph(value: Any) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], GlyphPart)


class RecordWriter:
    """Writes the records of one level.

    `{"shared": n}` stands for one of the page's shared values, and `{"outline": n}` for the outline of the level's nth
    compiled solid. An image is named by its place in the page, since its path is the designer's own business.
    """

    def __init__(self, shared: SharedValues, look: Look, solids: Sequence[SolidData] = ()) -> None:
        self._shared, self._look, self._solids = shared, look, solids
        self._by_first_corner = {solid.outline[0]: place for place, solid in enumerate(solids)}
        self._references: dict[object, Any] = {}

    def write(self, value: Any) -> Any:
        return tagged(value, self._substitute)

    def _substitute(self, value: Any) -> Any:
        first = value[0] if value else None
        if isinstance(value, GlyphPart | Bitmap) and (image := self._look.image(value.image)):
            return tagged(value._replace(image=str(self._shared.images.place_of(image))))
        if isinstance(value, Paint) or _is_glyph(value) or (type(value) is tuple and _is_glyph(first)):
            if value not in self._references:
                data = tagged(value) if isinstance(value, Paint) else [*map(self.write, value)]
                self._references[value] = {"shared": self._shared.place_of(data)}
            return self._references[value]
        is_line = type(first) is tuple and len(first) == 2 and type(first[0]) is int
        place = self._by_first_corner.get(value[0]) if is_line else None
        return {"outline": place} if place is not None and [*value] == [*self._solids[place].outline] else None
