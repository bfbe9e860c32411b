"""What the page is told about a game. `page/pack.js` declares the same shapes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from ropewright._formats.exports.colours import Colours
from ropewright._formats.exports.game_file import game_data
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._formats.stored.records import plain
from ropewright._geometry.polygons import doubled_area
from ropewright._geometry.regions import spot_in
from ropewright._kinds import glyph, kind_of, zone_of
from ropewright._kinds.decorations import LINE_HEIGHT
from ropewright._kinds.losses import loss_wordings
from ropewright._kinds.start import Start
from ropewright._kinds.turret import Turret, fan_of
from ropewright._model.fields import fields_of
from ropewright._model.level import Level, area_of, assets_of, hint_of
from ropewright._model.objects import Decoration, LevelObject, Polygon, Solid, whole_id
from ropewright._model.shapes import (
    body_box,
    centre_of,
    is_static,
    must_be_touched,
    outline_of,
    pivot_of,
    reach_of,
    route_of,
    spin_of,
    swept_bounds,
)
from ropewright._model.signals import read_term
from ropewright._model.wiring import signal_of, terms_of
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    XY,
    Box,
    add,
    box_around,
    box_union,
    subtract,
    to_pixels,
    to_point,
    to_units,
)
from ropewright._web.page_art import Images, can_be_seen, decoration, in_layers, plain_box
from ropewright._web.page_legend import legend
from ropewright._web.page_looks import Looks, without_blanks
from ropewright._web.page_theme import game_colours
from ropewright._web.page_walls import turns_of

_FLAGS = {name: spec.help for name, spec, _ in fields_of(Solid) if name in ("deadly", "cuts_rope", "must_touch")}

# The titles of games whose designer chose none. Unrelated games share them, and the page keeps their progress apart.
DEFAULT_TITLES = ("Untitled", "My game", "New rope puzzle", "New cursor maze")


class PageLevel(NamedTuple):
    file: str  # as the project lists it
    level: Level
    is_proved: bool


def _spot(pieces: Sequence[Solid]) -> XY:
    """Where a solid's badges and wires go. The centre of a concave polygon may lie outside it."""
    piece = max(pieces, key=lambda each: abs(doubled_area(outline_of(each))))
    return to_pixels(spot_in(outline_of(piece)) if isinstance(piece, Polygon) else centre_of(piece))


def _movement(pieces: Sequence[LevelObject]) -> dict[str, Any]:
    """The route is that of the middle of them all, or of their pivot if they spin."""
    first = pieces[0]
    route, entries = route_of(first), {}
    if spin_of(first):
        middle = pivot_of(first)
        entries = {"pivot": plain(to_pixels(middle)), "orbit": plain(max(map(reach_of, pieces)) / UNITS_PER_PIXEL)}
    elif route:
        left, top, right, bottom = reduce(box_union, map(body_box, pieces))
        middle = centre_of(first) if len(pieces) == 1 else ((left + right) // 2, (top + bottom) // 2)
    else:
        return {}
    shift = subtract(middle, centre_of(first))
    return entries | {"route": plain(tuple(to_pixels(add(to_point(point), shift)) for point in route))}


def _wiring(thing: LevelObject) -> dict[str, Any]:
    opener = read_term(thing.open_when[0]).signal if isinstance(thing, Solid) and thing.open_when else ""
    return {"signal": signal_of(thing), "terms": [*dict.fromkeys(terms_of(thing))], "door": opener}


def _is_lively(solid: Solid) -> bool:
    return bool(not is_static(solid) or solid.signal or must_be_touched(solid))


def _solid(pieces: Sequence[Solid], gangs: dict[str, int]) -> dict[str, Any]:
    solid = pieces[0]
    has_tags = solid.order is not None or signal_of(solid) or any(terms_of(solid))
    has_tags = has_tags or (solid.must_touch and isinstance(solid, Polygon))
    movement = solid.motion, solid.spin and (solid.spin.speed, solid.spin.when, pivot_of(solid)), solid.open_when
    return {
        "pieces": [piece.id for piece in pieces[1:]],
        "flags": [
            flag for flag in _FLAGS if (must_be_touched(solid) if flag == "must_touch" else getattr(solid, flag))
        ],
        "isLively": _is_lively(solid),
        "gang": not is_static(solid) and gangs.setdefault(repr(movement), len(gangs) + 1),
        "order": "" if solid.order is None else str(solid.order),
        "spot": has_tags and plain(_spot(pieces)),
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


def _order_walls(walls: list[tuple[list[Solid], dict[str, Any]]]) -> None:
    """Without chosen colours they get no turns, and those with a rule lie on top."""
    looks = [(entries.get("coat"), *entries.get("flags", ())) for _, entries in walls]
    if len(set(looks)) > 1 and any("coat" in entries for _, entries in walls):
        for (_, entries), turns in zip(walls, turns_of([pieces for pieces, _ in walls], looks), strict=True):
            entries["turns"] = turns


def _things(level: Level, looks: Looks, colours: Colours) -> list[dict[str, Any]]:
    """Of a resolved level. The pieces of a solid are one thing."""
    wholes, gangs, things, walls = defaultdict[str, list[Any]](list), dict[str, int](), [], []
    for thing in level.objects:
        if not isinstance(thing, Start | Decoration):
            wholes[whole_id(thing)].append(thing)
    for pieces in wholes.values():
        thing = pieces[0]
        entries = {"id": thing.id, "name": thing.name} | _movement(pieces) | _wiring(thing)
        if isinstance(thing, Solid):
            things.append(without_blanks(entries | _solid(pieces, gangs)) | looks.of_solid(thing, colours))
            walls += [] if _is_lively(thing) else [(pieces, things[-1])]
        else:
            things.append(without_blanks(entries | _marker(thing) | looks.of_marker(thing, colours, assets_of(level))))
    _order_walls(walls)
    return things


def _art(level: Level, area: Box, images: Images, colours: Colours) -> dict[str, Any]:
    assets = assets_of(level)
    things = [thing for thing in level.objects if isinstance(thing, Decoration) and can_be_seen(thing, area)]
    lively = [swept_bounds(each) for each in level.objects if things and isinstance(each, Solid) and _is_lively(each)]
    art: dict[str, Any] = {
        name: [decoration(thing, assets, images, colours.of(thing)) for thing in layer]
        for name, layer in in_layers(things, lively).items()
    }
    if (image := images.place_of(assets.style.background, assets)) is not None:
        art["background"] = {"image": image, "box": plain_box(area_of(level)), "isTiled": assets.style.tiled}
    return without_blanks(art)


def _level(entry: PageLevel, level: Level, looks: Looks) -> dict[str, Any]:
    """`level` is the entry's, resolved."""
    exported, assets = game_data(entry.level), assets_of(level)
    colours = Colours(level, assets.style)
    start = next(thing for thing in level.objects if isinstance(thing, Start))
    # The player at the start may lie beyond the edge.
    area = box_union(area_of(level), box_around([centre_of(start)], to_units(level.player.radius)))
    return {
        "file": entry.file,
        "name": level.name,
        "hint": hint_of(level),
        "fingerprint": exported["compiled"]["fingerprint"],
        "hash": blind_hash(entry.level),
        "isProved": entry.is_proved,
        "area": plain_box(area),
        "player": looks.of_player(start, colours, assets),
        "radius": plain(level.player.radius),
        "speed": plain(level.player.speed),
        "ropeLength": plain(level.rope.length),
        "compiled": exported["compiled"],
        "solids": [record["compiled"] for record in exported["objects"] if "compiled" in record],
        "badges": [
            [name, {"colour": colours.signal(name), "path": each.path}] for name, each in colours.badges.items()
        ],
        "objects": _things(level, looks, colours),
        "art": _art(level, area, looks.images, colours),
    }


def _flags(levels: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Those in use, each in the coat of the first solid that has it alone."""
    solids = [thing for level in levels for thing in level["objects"] if "flags" in thing]
    coats = {solid["flags"][0]: solid.get("coat") for solid in reversed(solids) if len(solid["flags"]) == 1}
    used = {flag for solid in solids for flag in solid["flags"]}
    return {flag: {"about": about, "coat": coats.get(flag)} for flag, about in _FLAGS.items() if flag in used}


def page_data(title: str, author: str, levels: Sequence[PageLevel], images: Images, colours: Colours) -> dict[str, Any]:
    """The levels must share the palette of `colours`. `images` gains those that they show."""
    looks, style = Looks(images), colours.style
    plain_levels = [resolved(entry.level) for entry in levels]
    described = [_level(entry, level, looks) for entry, level in zip(levels, plain_levels, strict=True)]
    title = title.strip() or "Untitled"
    return {
        "title": title,
        "hasDefaultTitle": title in DEFAULT_TITLES,
        "defaultNames": DEFAULT_TITLES,
        "author": author.strip(),
        "palette": game_colours(colours),
        "hasGrid": not (style.palette.floor or style.background),
        "pen": {
            "gaze": glyph.GAZE,
            "thinLine": glyph.THIN_LINE,
            "leastRadius": glyph.LEAST_RADIUS,
            "lineHeight": LINE_HEIGHT,
        },
        **looks.described(is_dark=colours.is_dark),
        "flags": _flags(described),
        "legend": legend(plain_levels, style),
        "losses": loss_wordings(),
        "levels": described,
    }
