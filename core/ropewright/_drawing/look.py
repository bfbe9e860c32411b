"""The colour, paint and glyph of each object under a project's style."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

from ropewright._kinds import glyph, glyph_of, kind_of
from ropewright._kinds.appearance import BUILT_IN, chosen_colour, is_floor_dark, rim_of, sprite_of
from ropewright._kinds.badges import CARGO, Badge, badge_keys, badges_for
from ropewright._kinds.blades import bullet_saw, saw_round
from ropewright._kinds.cargo import as_inset, cargo_of, with_emblem
from ropewright._kinds.glyph import Colour, mixed_colour
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.start import PLAYER_GLYPH
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import must_be_touched
from ropewright._model.signals import read_term
from ropewright._model.style import Style
from ropewright._model.wiring import signal_of
from ropewright._scene.primitives import Figure, GlyphPart, Paint
from ropewright._scene.stage import Colours
from ropewright._sim.geometry.lattice import ORIGIN, to_units

_WALL_FILL, _DEADLY_FILL = Colour("#46526a", "#b3bdcf"), Colour("#55202c", "#ffd7da")
_CRATE_FILL, _CRATE_EDGE = Colour("#6e4d2a", "#e6c08a"), Colour("#d2a164", "#8a5a23")
_INK, _BULLET = Colour("#e9edf5", glyph.INK.light), Colour("#ffd9b8", "#ffb070")
_STRAINED = Colour("#ff9147", "#e8670f")


class SolidStyle(NamedTuple):
    """The paint of a solid. `main_colour` stands for it where there is no room for a fill and an edge."""

    paint: Paint
    has_teeth: bool
    main_colour: str


def faded(colour: str, opacity: float) -> str:
    return colour if opacity == 1 else f"{colour}{round(opacity * 255):02x}"


@lru_cache(maxsize=4096)
def coloured(shapes: glyph.Glyph, colour: str, is_dark: bool) -> tuple[GlyphPart, ...]:
    """Return a kind's glyph in this colour, for a dark floor or a light one."""

    def paint(name: glyph.Paint | None) -> str:
        return faded(*glyph.resolve_paint(name, Colour(colour, colour), is_dark=is_dark)) if name else ""

    return tuple(
        GlyphPart(each.path, paint(each.fill), paint(each.stroke), each.width, each.follows or "") for each in shapes
    )


class Look:
    def __init__(
        self,
        style: Style,
        images: Mapping[str, ImageFile | str] = {},
        badges: Mapping[str, Badge] = {},
        *,
        is_dark: bool = True,
    ) -> None:
        """Take a style, and the badges of the level's signals. `is_dark` chooses the floor if the style does not."""
        self.style, self._images, self.badges = style, images, badges
        self.is_dark = is_floor_dark(style, is_dark)
        self._solid_styles: dict[object, SolidStyle] = {}

    @classmethod
    def of(cls, level: Level | LevelRevision, assets: Assets, *, is_dark: bool = True) -> "Look":
        """Return the look of a resolved level."""
        badges = badges_for(badge_keys(LevelRevision.of(level).dynamic_objects))
        return cls(assets.style, assets.images, badges, is_dark=is_dark)

    def shade(self, colour: Colour) -> str:
        """Return the one of its two shades that suits the floor."""
        return colour.dark if self.is_dark else colour.light

    def role(self, name: str) -> str:
        """Return the colour for a field of the palette, whether or not that is set."""
        return getattr(self.style.palette, name) or self.shade(BUILT_IN[name])

    def image(self, path: str) -> ImageFile | None:
        """Return None for an image that could not be read."""
        return image if isinstance(image := self._images.get(path), ImageFile) else None

    def signal_colour(self, signal: str) -> str:
        return self.shade(self.badges[signal].colour) if signal in self.badges else ""

    @cached_property
    def colours(self) -> Colours:
        """The rope turns orange once half of it is paid out, and red from four fifths."""
        rope, strained, danger = self.role("rope"), self.shade(_STRAINED), self.shade(glyph.DANGER)
        ropes = [rope] * 10 + [mixed_colour(rope, strained, step / 6) for step in range(6)]
        ropes += [mixed_colour(strained, danger, step / 4) for step in range(5)]
        grid = "" if self.style.palette.floor or self.style.background else faded(self.role("wall"), 0.06)
        floor, goal, player = map(self.role, ("floor", "goal", "player"))
        return Colours(floor, grid, self.shade(_INK), danger, goal, self.shade(_BULLET), player, ropes)

    def colour_of(self, thing: LevelObject) -> str:
        """Return the one colour that stands for an object: its chosen one, or its signal's, or its kind's."""
        if isinstance(thing, Solid):
            return self.solid_style(thing).main_colour
        own = chosen_colour(self.style, thing) or self.signal_colour(signal_of(thing))
        return own or self.shade(kind_of(thing).colour)

    def glyph_of(self, marker: LevelObject, *, is_sending: bool = False) -> tuple[GlyphPart, ...]:
        """Return a marker's glyph, with a saw blade if it cuts the rope, and an emblem if it deals in cargo.

        The emblem is in a corner of a sprite. A piece of the level's only cargo is known by its own sprite alone.
        """
        shapes, colour = glyph_of(marker, is_sending=is_sending), self.colour_of(marker)
        if is_cutting_actor(marker):
            body, violet = self._dressed(marker, shapes, colour), self.shade(glyph.CUTTER)
            saw = coloured(saw_round(glyph.glyph_radius(marker), is_open=bool(body[0].image)), violet, self.is_dark)
            return body + saw if body[0].image else saw + body
        if name := cargo_of(marker):
            shapes = with_emblem(shapes, badge.path) if (badge := self.badges.get(CARGO + name)) else shapes
            needs_no_emblem = badge and badge.is_only_cargo and isinstance(marker, Pickup) and marker.sprite
            if self.image(sprite_of(self.style, marker)) and not needs_no_emblem:
                return self._dressed(marker, shapes, colour) + coloured(as_inset(shapes), colour, self.is_dark)
        return self._dressed(marker, shapes, colour)

    def bullet_saw(self, radius: float) -> Figure:
        """Return the saw blade that lies under a cutting bullet of this radius in px."""
        shapes, size = bullet_saw(radius)
        return Figure(coloured(shapes, self.shade(glyph.CUTTER), self.is_dark), ORIGIN, to_units(size), least=5.0)

    def player_glyph(self, start: LevelObject) -> tuple[GlyphPart, ...]:
        """The player wears the start's colour and sprite."""
        return self._dressed(start, PLAYER_GLYPH, self.colour_of(start))

    def kind_glyph(self, marker: LevelObject) -> tuple[GlyphPart, ...]:
        """Return the glyph of a marker's kind, with the marker's sprite or chosen colour but no sign of its rules."""
        kind = kind_of(marker)
        return self._dressed(marker, kind.glyph, chosen_colour(self.style, marker) or self.shade(kind.colour))

    def _dressed(self, marker: LevelObject, shapes: glyph.Glyph, colour: str) -> tuple[GlyphPart, ...]:
        if self.image(path := sprite_of(self.style, marker)):
            turns = any(shape.follows == "turning" for shape in shapes)
            # The disc is shown only where a browser cannot decode the image.
            return (GlyphPart(glyph.circle(), colour, follows="turning" if turns else "", image=path),)
        return coloured(shapes, colour, self.is_dark)

    def door_colour(self, solid: Solid) -> str:
        return self.signal_colour(read_term(solid.open_when[0]).signal) if solid.open_when else ""

    def solid_style(self, solid: Solid, *, is_lit: bool = False) -> SolidStyle:
        """A solid is lit while the rope touches it, if that counts for something."""
        terms = (solid.motion.when if solid.motion else ()) or (solid.spin.when if solid.spin else ())
        signal = solid.signal or (read_term(terms[0]).signal if terms else "")
        key = (
            solid.color,
            solid.deadly,
            solid.cuts_rope,
            must_be_touched(solid),
            solid.must_avoid,
            solid.open_when,
            solid.pushable,
            signal,
            bool(solid.signal),
            is_lit,
        )
        if key not in self._solid_styles:
            self._solid_styles[key] = self._style_for(solid, self.signal_colour(signal), is_lit)
        return self._solid_styles[key]

    def _style_for(self, solid: Solid, wired: str, is_lit: bool) -> SolidStyle:
        """A rule shows in the edge whatever the designer's colour, and stripes mean death."""
        rules = glyph.CUTTER, glyph.MUST_TOUCH, glyph.FORBIDDEN
        rule = next(map(self.shade, compress(rules, (solid.cuts_rope, must_be_touched(solid), solid.must_avoid))), "")
        door, floor, danger = self.door_colour(solid), self.role("floor"), self.shade(glyph.DANGER)
        if own := chosen_colour(self.style, solid):
            edge, stripes = rule or door or wired, mixed_colour(own, rim_of(own), 0.6) if solid.deadly else ""
            return SolidStyle(Paint(own, edge or rim_of(own), 1.8 if edge else 1, (), stripes), solid.cuts_rope, own)
        edge = rule or (danger if solid.deadly else door or wired or self.shade(glyph.WALL))
        fill, stripes = self.shade(_WALL_FILL), ""
        if solid.deadly and not is_lit:
            fill = mixed_colour(floor, door, 0.4) if door else self.shade(_DEADLY_FILL)
            stripes = mixed_colour(self.shade(_DEADLY_FILL), danger, 0.9 if door else 0.55)
        elif door:
            fill = mixed_colour(floor, door, 0.55)
        elif rule or wired:
            fill = mixed_colour(floor, edge, 0.75 if is_lit else 0.25)
        elif solid.pushable:
            fill, edge = self.shade(_CRATE_FILL), self.shade(_CRATE_EDGE)
        return SolidStyle(Paint(fill, edge, 1.8 if rule or wired else 1, (), stripes), solid.cuts_rope, edge)
