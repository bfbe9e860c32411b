"""The data that the page is given about a game. `page/pack.js` declares the same shapes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._drawing.game import draw_below, draw_in_front, in_front_order, lies_in_front, stage_of
from ropewright._drawing.look import Look
from ropewright._formats.exports.game_file import compiled_parts, tagged
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._formats.stored.records import plain
from ropewright._game.compiler import Compiler
from ropewright._geometry.arrays import boxes_from, meeting
from ropewright._kinds import KINDS, kind_of, loss_wordings, subtype_of
from ropewright._kinds.floor import Floor
from ropewright._kinds.glyph import mixed_colour
from ropewright._model.level import Level, hint_of
from ropewright._model.objects import Decoration, LevelObject, Solid, whole_id
from ropewright._model.shapes import body_box
from ropewright._resolve.resolution import resolve
from ropewright._scene.stage import Stage
from ropewright._sim.geometry.lattice import Box, box_around, box_union, boxes_meet, to_pixels
from ropewright._web.page_icons import counters, touch_icon
from ropewright._web.page_legend import Legend
from ropewright._web.page_records import Images, RecordWriter, SharedValues
from ropewright._web.page_theme import menu_colours

# The titles of games whose designer chose none. Unrelated games share them, and the page keeps their progress apart.
# The last two are what earlier releases called a new level.
DEFAULT_TITLES = ("Untitled", "My game", "New rope puzzle", "New cursor maze")


class PageLevel(NamedTuple):
    file: str  # This is its path as the project lists it.
    level: Level
    is_proved: bool


def can_be_seen(thing: LevelObject, area: Box) -> bool:
    """Say no for art or scenery of which a page would draw nothing. That is left out, so that it is not published."""
    if isinstance(thing, Decoration):
        return thing.opacity > 0 and min(thing.extent) > 0 and boxes_meet(body_box(thing), area)
    is_only_art = lies_in_front(thing) or (isinstance(thing, Floor) and thing.is_paint)
    return not is_only_art or boxes_meet(body_box(thing), area)


def _count_never_passed_under(things: Sequence[LevelObject], stage: Stage) -> int:
    """Return how many of the objects in front come before the first that a body or a floor's mark can pass under."""
    changing = [body.box for body in stage.bodies] + [pattern.box for pattern in stage.patterns]
    changing += [actor.area.box for actor in stage.actors if actor.area]
    front, boxes = in_front_order(things), boxes_from(changing)
    passed = (place for place, thing in enumerate(front) if changing and meeting(boxes, body_box(thing)).any())
    return next(passed, len(front))


def _culprit_name(thing: LevelObject) -> str:
    """Return what the message of a loss calls the object. It is empty for a plain wall and for what is harmless."""
    if isinstance(thing, Solid):
        return thing.name or (subtype.name if (subtype := subtype_of(thing)) else "")
    rules = kind_of(thing).rules
    return (thing.name or thing.type) if rules and rules.loss else ""


def _level(entry: PageLevel, shared: SharedValues, legend: Legend) -> dict[str, Any]:
    revision = resolve(entry.level).revision
    level, look, data = revision.level, Look.of(revision, revision.assets), Compiler().level(entry.level)
    assert data.setup.start is not None
    # The player at the start may lie beyond the edge.
    area = box_union(data.setup.area, box_around([data.setup.start], data.setup.radius))
    things = [thing for thing in level.objects if can_be_seen(thing, area)]
    compiled, stage = compiled_parts(data)[0], stage_of(revision, look)
    front, still = draw_in_front(things, look), _count_never_passed_under(things, stage)
    drawing = stage, draw_below(things, look) + front[:still], front[still:]
    legend.add(level, look)
    return {
        "file": entry.file,
        "name": level.name,
        "hint": hint_of(level),
        "fingerprint": compiled["fingerprint"],
        "hash": blind_hash(entry.level),
        "isProved": entry.is_proved,
        "area": plain((*to_pixels(area[:2]), *to_pixels(area[2:]))),
        "radius": plain(level.player.radius),
        "speed": plain(level.player.speed),
        "compiled": compiled,
        "solids": tagged(data.solids),
        "names": [*{whole_id(thing): name for thing in things if (name := _culprit_name(thing))}.items()],
        "drawing": RecordWriter(shared, look, data.solids).write(drawing),
        "counters": counters(revision.dynamic_objects, look, RecordWriter(shared, look)),
        "touchIcon": RecordWriter(shared, look).write(touch_icon(revision.dynamic_objects, look)),
    }


def page_data(title: str, author: str, levels: Sequence[PageLevel], images: Images, look: Look) -> dict[str, Any]:
    """Return the page's data. The levels must share the palette of `look`. `images` gains those that they show."""
    shared = SharedValues(images)
    legend = Legend(shared)
    described = [_level(entry, shared, legend) for entry in levels]
    title, void = title.strip() or "Untitled", menu_colours(look)["void"]
    return {
        "title": title,
        "hasDefaultTitle": title in DEFAULT_TITLES,
        "defaultNames": DEFAULT_TITLES,
        "author": author.strip(),
        "palette": {"void": void, "frame": mixed_colour(void, look.role("wall"), 0.35)},
        "targets": [name for name, kind in KINDS.items() if kind.is_target],
        "legend": legend.entries(),
        "losses": loss_wordings(),
        "shared": shared.values,
        "levels": described,
    }
