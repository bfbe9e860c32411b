"""What the page is told about a game. `page/pack.js` declares the same shapes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ropewright._formats.game_file import fingerprint, game_data
from ropewright._formats.records import plain
from ropewright._kinds import KINDS, glyph, kind_of, zone_of
from ropewright._kinds.kind import Kind
from ropewright._kinds.losses import loss_wordings
from ropewright._kinds.start import PLAYER_GLYPH, Start
from ropewright._model.fields import fields_of
from ropewright._model.level import Level, area_of, hint_of
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.shapes import centre_of, is_static, route_of
from ropewright._sim.geometry.lattice import box_around, box_union, to_pixels, to_units

_PALETTE = {
    "floor": glyph.FLOOR,
    "wall": glyph.WALL,
    "deadly": glyph.DANGER,
    "cuts_rope": glyph.CUTTER,
    "must_touch": glyph.MUST_TOUCH,
    "player": glyph.PLAYER,
    "rope": glyph.ROPE,
}
_FLAGS = {field.name: field.spec.help for field in fields_of(Solid) if field.name in _PALETTE}


class PageLevel(NamedTuple):
    file: str  # as the project lists it
    level: Level
    is_proved: bool


def _without_blanks(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def _paint(paint: glyph.Paint | None, colour: glyph.Colour) -> str | None:
    if paint is None:
        return None
    opaque, opacity = glyph.resolve_paint(paint, colour)
    return opaque if opacity == 1 else f"{opaque}{round(opacity * 255):02x}"


def _shapes(shapes: glyph.Glyph, colour: glyph.Colour) -> list[dict[str, Any]]:
    return [
        _without_blanks(shape._asdict() | {"fill": _paint(shape.fill, colour), "stroke": _paint(shape.stroke, colour)})
        for shape in shapes
    ]


def _kind(kind: Kind) -> dict[str, Any]:
    return {
        "colour": kind.colour.dark,
        "glyph": _shapes(kind.glyph, kind.colour),
        "about": " ".join((kind.record.__doc__ or "").split()),
        **_without_blanks({"isTarget": kind.is_target, "isZoneDashed": kind.is_zone_dashed}),
    }


def _thing(thing: LevelObject, exported: dict[str, Any]) -> dict[str, Any]:
    entries = {"id": thing.id, "name": thing.name, "route": plain(tuple(route_of(thing)))}
    if isinstance(thing, Solid):
        entries |= {"flags": [flag for flag in _FLAGS if getattr(thing, flag)], "moves": not is_static(thing)}
    else:
        entries |= {"type": thing.type, "radius": plain(glyph.glyph_radius(thing)), "zone": plain(zone_of(thing))}
        if not kind_of(thing).rules:  # the game says where the others are
            entries["place"] = plain(to_pixels(centre_of(thing)))
    return _without_blanks(entries) | {key: value for key, value in exported.items() if key == "compiled"}


def _area(level: Level) -> Any:
    """With the player at the start, which may lie beyond the edge."""
    starts = [centre_of(thing) for thing in level.objects if isinstance(thing, Start)]
    box = box_union(area_of(level), box_around(starts, to_units(level.player.radius)))
    return plain((*to_pixels(box[:2]), *to_pixels(box[2:])))


def _level(entry: PageLevel) -> dict[str, Any]:
    level, exported = entry.level, game_data(entry.level)
    pairs = zip(level.objects, exported["objects"], strict=True)
    return {
        "file": entry.file,
        "name": level.name,
        "hint": hint_of(level),
        "fingerprint": fingerprint(level),
        "isProved": entry.is_proved,
        "area": _area(level),
        "radius": plain(level.player.radius),
        "speed": plain(level.player.speed),
        "ropeLength": plain(level.rope.length),
        "compiled": exported["compiled"],
        "objects": [_thing(thing, record) for thing, record in pairs if not isinstance(thing, Start)],
    }


def _used(levels: Iterable[dict[str, Any]]) -> set[str]:
    """The kinds of marker and the flags of solids."""
    things = (thing for level in levels for thing in level["objects"])
    return {word for thing in things for word in thing.get("flags") or [thing.get("type", "")]}


def page_data(title: str, author: str, levels: Sequence[PageLevel]) -> dict[str, Any]:
    described = [_level(entry) for entry in levels]
    used = _used(described)
    return {
        "title": title.strip() or "Untitled",
        "author": author.strip(),
        "palette": {name: colour.dark for name, colour in _PALETTE.items()},
        "pen": {"gaze": glyph.GAZE, "thinLine": glyph.THIN_LINE, "leastRadius": glyph.LEAST_RADIUS},
        "player": _shapes(PLAYER_GLYPH, glyph.PLAYER),
        "kinds": {name: _kind(kind) for name, kind in KINDS.items() if name in used},
        "flags": {flag: about for flag, about in _FLAGS.items() if flag in used},
        "losses": loss_wordings(),
        "levels": described,
    }
