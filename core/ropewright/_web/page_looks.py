"""How markers and solids look on the page, as the shapes that `page/pack.js` declares."""

from typing import Any, NamedTuple

from ropewright._formats.exports.colours import Colours
from ropewright._kinds import KINDS, glyph, glyph_of, kind_of
from ropewright._kinds.appearance import chosen_colour, rim_of, sprite_of
from ropewright._kinds.glyph import Colour, Glyph
from ropewright._kinds.start import PLAYER_GLYPH, Start
from ropewright._model.assets import Assets
from ropewright._model.objects import LevelObject, Solid
from ropewright._web.page_art import Images


def without_blanks(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def painted(shapes: Glyph, colour: Colour, *, is_dark: bool) -> list[dict[str, Any]]:
    def paint(name: glyph.Paint | None) -> str | None:
        if name is None:
            return None
        opaque, opacity = glyph.resolve_paint(name, colour, is_dark=is_dark)
        return opaque if opacity == 1 else f"{opaque}{round(opacity * 255):02x}"

    return [
        without_blanks(each._asdict() | {"fill": paint(each.fill), "stroke": paint(each.stroke)}) for each in shapes
    ]


class _Look(NamedTuple):
    shapes: Glyph
    colour: str
    image: int | None

    def described(self, is_dark: bool) -> list[dict[str, Any]]:
        """The glyph stays behind its image, in case the browser cannot decode that."""
        shapes = painted(self.shapes, Colour(self.colour, self.colour), is_dark=is_dark)
        turning = {"follows": "turning"} if any(shape.follows == "turning" for shape in self.shapes) else {}
        return shapes if self.image is None else [{"path": "", "image": self.image, **turning}, *shapes]


class Looks:
    """Each is in the page once. A kind looks as the first of its markers does, so that the legend fits the game."""

    def __init__(self, images: Images) -> None:
        self.images = images
        self._kinds: dict[str, _Look] = {}
        self._places: dict[_Look, int] = {}
        self._coats: dict[tuple[str, str], int] = {}

    def _place(self, look: _Look) -> int:
        return self._places.setdefault(look, len(self._places))

    def _image(self, marker: LevelObject, assets: Assets) -> int | None:
        return self.images.place_of(sprite_of(assets.style, marker), assets)

    def of_player(self, start: Start, colours: Colours, assets: Assets) -> dict[str, Any]:
        look = _Look(PLAYER_GLYPH, colours.of(start), self._image(start, assets))
        return {"colour": look.colour, "look": self._place(look)}

    def of_marker(self, marker: LevelObject, colours: Colours, assets: Assets) -> dict[str, Any]:
        """Only what differs from its kind."""
        kind, image = kind_of(marker), self._image(marker, assets)
        colour = chosen_colour(assets.style, marker) or colours.shade(kind.colour)
        usual = self._kinds.setdefault(kind.name, _Look(kind.glyph, colour, image))
        looks = [_Look(glyph_of(marker, is_sending=is_on), colours.of(marker), image) for is_on in (False, True)]
        return {
            "colour": colour != usual.colour and colour,
            "looks": set(looks) != {usual} and [*map(self._place, looks)],
        }

    def of_solid(self, solid: Solid, colours: Colours) -> dict[str, int]:
        if not chosen_colour(colours.style, solid):
            return {}
        return {"coat": self._coats.setdefault(colours.of_solid(solid), len(self._coats))}

    def described(self, *, is_dark: bool) -> dict[str, Any]:
        kinds = {}
        for name in filter(self._kinds.__contains__, KINDS):
            kind, look = KINDS[name], self._kinds[name]
            about = "" if name == "entity" else " ".join((kind.record.__doc__ or "").split())  # it is only scenery here
            traits = without_blanks({"about": about, "isTarget": kind.is_target, "isZoneDashed": kind.is_zone_dashed})
            kinds[name] = {"colour": look.colour, "glyph": look.described(is_dark), **traits}
        coats = [(fill, edge, rim_of(fill)) for fill, edge in self._coats]
        return {"kinds": kinds, "looks": [look.described(is_dark) for look in self._places], "coats": coats}
