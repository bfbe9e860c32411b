"""What the page is told about a game. `page/pack.js` declares the same shapes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ropewright._formats.game_file import fingerprint, game_data
from ropewright._formats.records import plain
from ropewright._geometry.regions import spot_in
from ropewright._kinds import KINDS, glyph, kind_of, zone_of
from ropewright._kinds.badges import Badge, badges_for
from ropewright._kinds.kind import Kind
from ropewright._kinds.losses import loss_wordings
from ropewright._kinds.start import PLAYER_GLYPH, Start
from ropewright._kinds.turret import Turret, fan_of
from ropewright._model.fields import fields_of
from ropewright._model.level import Level, area_of, hint_of
from ropewright._model.objects import LevelObject, Polygon, Solid
from ropewright._model.shapes import (
    centre_of,
    is_static,
    must_be_touched,
    outline_of,
    pivot_of,
    reach_of,
    route_of,
    spin_of,
)
from ropewright._model.signals import read_term
from ropewright._model.wiring import ears_of, signal_of, signals_of
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    XY,
    add,
    box_around,
    box_union,
    subtract,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._web.page_looks import Looks, legend, painted, without_blanks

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


def _kind(kind: Kind) -> dict[str, Any]:
    return {
        "colour": kind.colour.dark,
        "glyph": painted(kind.glyph, kind.colour),
        "about": " ".join((kind.record.__doc__ or "").split()),
        **without_blanks({"isTarget": kind.is_target, "isZoneDashed": kind.is_zone_dashed}),
    }


def _spot(solid: Solid) -> XY:
    """Where its badges and wires go. The centre of a concave polygon may lie outside it."""
    return to_pixels(spot_in(outline_of(solid)) if isinstance(solid, Polygon) else centre_of(solid))


def _movement(thing: LevelObject) -> dict[str, Any]:
    """The route of something that spins is its pivot's."""
    route = route_of(thing)
    if spin_of(thing) is None:
        return {"route": plain(tuple(route))}
    shift = subtract(pivot_of(thing), centre_of(thing))
    return {
        "route": plain(tuple(to_pixels(add(to_point(point), shift)) for point in route)),
        "pivot": plain(to_pixels(pivot_of(thing))),
        "orbit": plain(reach_of(thing) / UNITS_PER_PIXEL),
    }


def _wiring(thing: LevelObject) -> dict[str, Any]:
    opener = read_term(thing.open_when[0]).signal if isinstance(thing, Solid) and thing.open_when else ""
    return {"signal": signal_of(thing), "terms": [*dict.fromkeys(ear.term for ear in ears_of(thing))], "door": opener}


def _solid(solid: Solid) -> dict[str, Any]:
    has_tags = solid.order is not None or signal_of(solid) or any(ears_of(solid))
    return {
        "flags": [
            flag for flag in _FLAGS if (must_be_touched(solid) if flag == "must_touch" else getattr(solid, flag))
        ],
        "moves": not is_static(solid),
        "order": "" if solid.order is None else str(solid.order),
        "spot": has_tags and plain(_spot(solid)),
    }


def _marker(marker: LevelObject) -> dict[str, Any]:
    entries = {"type": marker.type, "radius": plain(glyph.glyph_radius(marker)), "zone": plain(zone_of(marker))}
    entries["needsSight"] = getattr(marker, "needs_sight", False) and zone_of(marker) != 0
    entries["isOptional"] = not getattr(marker, "required", True)
    if not kind_of(marker).rules:  # the game says where the others are
        entries["place"] = plain(to_pixels(centre_of(marker)))
    if isinstance(marker, Turret) and (marker.aim is not None or marker.shots > 1):
        entries["fan"] = plain(tuple({round(angle, 2): None for angle in fan_of(marker)}))
        entries["isFixed"] = marker.aim is not None
    return entries


def _thing(thing: LevelObject, exported: dict[str, Any], looks: Looks, badges: dict[str, Badge]) -> dict[str, Any]:
    entries = {"id": thing.id, "name": thing.name} | _movement(thing) | _wiring(thing)
    if isinstance(thing, Solid):
        entries |= _solid(thing)
    else:
        entries |= _marker(thing) | {"looks": looks.of(thing, badges.get(signal_of(thing)))}
    return without_blanks(entries) | {key: value for key, value in exported.items() if key == "compiled"}


def _area(level: Level) -> Any:
    """With the player at the start, which may lie beyond the edge."""
    starts = [centre_of(thing) for thing in level.objects if isinstance(thing, Start)]
    box = box_union(area_of(level), box_around(starts, to_units(level.player.radius)))
    return plain((*to_pixels(box[:2]), *to_pixels(box[2:])))


def _level(entry: PageLevel, looks: Looks) -> dict[str, Any]:
    level, exported = entry.level, game_data(entry.level)
    pairs = zip(level.objects, exported["objects"], strict=True)
    badges = badges_for(signals_of(level.objects))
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
        "badges": [[signal, {"colour": each.colour.dark, "path": each.path}] for signal, each in badges.items()],
        "objects": [_thing(thing, record, looks, badges) for thing, record in pairs if not isinstance(thing, Start)],
    }


def _used(levels: Iterable[dict[str, Any]]) -> set[str]:
    """The kinds of marker and the flags of solids."""
    things = (thing for level in levels for thing in level["objects"])
    return {word for thing in things for word in thing.get("flags") or [thing.get("type", "")]}


def page_data(title: str, author: str, levels: Sequence[PageLevel]) -> dict[str, Any]:
    looks = Looks()
    described = [_level(entry, looks) for entry in levels]
    used = _used(described)
    return {
        "title": title.strip() or "Untitled",
        "author": author.strip(),
        "palette": {name: colour.dark for name, colour in _PALETTE.items()},
        "pen": {"gaze": glyph.GAZE, "thinLine": glyph.THIN_LINE, "leastRadius": glyph.LEAST_RADIUS},
        "player": painted(PLAYER_GLYPH, glyph.PLAYER),
        "kinds": {name: _kind(kind) for name, kind in KINDS.items() if name in used},
        "flags": {flag: about for flag, about in _FLAGS.items() if flag in used},
        "looks": looks.listed(),
        "legend": legend(entry.level for entry in levels),
        "losses": loss_wordings(),
        "levels": described,
    }
