"""The tags that an object wears: its order, the badge of the signal that it sends, and those that it hears."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

from ropewright._drawing.circuit import Circuit, spot_on
from ropewright._drawing.dials import dial_of
from ropewright._drawing.digits import number_path
from ropewright._drawing.look import Look
from ropewright._drawing.places import spot_of
from ropewright._kinds import caption_of
from ropewright._kinds.glyph import FORBIDDEN, MUST_TOUCH, circle, line, polar, polygon, scaled_path
from ropewright._model.objects import LevelObject, Region, Solid
from ropewright._model.shapes import body_box, centre_of, must_be_touched, pivot_of, wrap_of
from ropewright._model.signals import Term, compile_condition
from ropewright._model.wiring import signal_of, terms_of
from ropewright._scene.primitives import GlyphPart
from ropewright._scene.stage import Glyph, Label, Spot, Tag
from ropewright._scene.wiring import TAG_RADIUS

_MOST_TERMS, _MOST_STEPS = 8, 12
_SLASH = line((-0.66, 0.66), (0.66, -0.66))


@lru_cache(maxsize=1024)
def _badge(path: str, colour: str, floor: str, ink: str, need: str, share: float) -> Glyph:
    mark = GlyphPart(scaled_path(path, 0.42 if need == "all" else 0.55), colour if share == 1 else "", colour, 0.14)
    parts = [GlyphPart(circle(0.95), floor), mark]
    if need == "all":
        arc = line(*(polar(0.78, 360 * share * step / 24 - 90) for step in range(25)))
        parts.append(GlyphPart(circle(0.78), "", colour + "77", 0.1))
        parts += [GlyphPart(arc, "", colour, 0.18)] if share else []
    elif need == "not":
        parts += [GlyphPart(_SLASH, "", floor, 0.3), GlyphPart(_SLASH, "", ink, 0.15)]
    return tuple(parts)


def badge_glyph(look: Look, term: Term, share: float = 1) -> Glyph:
    """Return a signal's badge, lit if `share` is 1. "not" strikes it through, and "all" adds a ring that fills."""
    path, colour = look.badges[term.signal].path, look.signal_colour(term.signal)
    return _badge(path, colour, look.colours.floor, look.colours.ink, term.need, share)


@lru_cache(maxsize=8)
def touch_glyph(look: Look, *, is_lit: bool) -> Glyph:
    ring = GlyphPart(circle(0.85), look.colours.floor, look.shade(MUST_TOUCH), 0.18)
    return (
        (ring, GlyphPart(line((-0.42, 0), (-0.1, 0.36), (0.44, -0.32)), "", look.colours.ink, 0.22))
        if is_lit
        else (ring,)
    )


@lru_cache(maxsize=256)
def order_glyphs(look: Look, order: int) -> list[Glyph]:
    """Return a number as it waits, filled while the rope is on it, and square and struck through when out of order."""
    digits, (floor, danger), colour = str(order), (look.colours.floor, look.colours.danger), look.shade(MUST_TOUCH)
    scale = min(0.105, 0.19 / len(digits))
    path = number_path(digits, scale)
    square, width = polygon((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)), 1.7 * scale
    return [
        (GlyphPart(circle(0.9), floor, colour, 0.14), GlyphPart(path, "", colour, width)),
        (GlyphPart(circle(0.9), colour, colour, 0.14), GlyphPart(path, "", floor, width)),
        (GlyphPart(square, danger, danger, 0.14), GlyphPart(path + line((-0.7, 0), (0.7, 0)), "", floor, width)),
    ]


@lru_cache(maxsize=256)
def _caption_glyph(caption: str, colour: str, floor: str, ink: str) -> tuple[Glyph, float]:
    """Return a number on a plate, and how many times as large as a tag the plate's figure must be to hold it."""
    size = 0.375 * len(caption) + 0.35
    scale, height = 0.1 / size, 0.74 / size
    path = number_path(caption, scale)
    cut = 0.3 * height
    right = (1 - cut, -height), (1, cut - height), (1, height - cut), (1 - cut, height)
    plate = polygon(*right, *((-x, -y) for x, y in right))
    return (GlyphPart(plate, floor, colour, scale), GlyphPart(path, "", ink, 1.5 * scale)), size


@lru_cache(maxsize=8)
def no_entry_glyphs(look: Look) -> list[Glyph]:
    """Return the sign of a solid that the rope must avoid: plain, and on a burst for while the rope is on it."""
    colour, colours = look.shade(FORBIDDEN), look.colours
    bar = polygon((-0.55, -0.17), (0.55, -0.17), (0.55, 0.17), (-0.55, 0.17))
    sign = GlyphPart(circle(0.85), colour, "#ffffff", 0.14), GlyphPart(bar, "#ffffff")
    burst = polygon(*(polar(1.05 if point % 2 else 1.6, 15 * point) for point in range(24)))
    return [sign, (GlyphPart(burst, colours.ink, colours.floor, 0.1), *sign)]


def barred_label(goal: LevelObject, look: Look) -> Label:
    """Return the sign that lies on a goal while the rope is on a solid that it must avoid."""
    return Label(Spot(goal.id, centre_of(goal), 0), [Tag("barred", [(), no_entry_glyphs(look)[1]])], [(1.2, 1.2)])


def has_tags(thing: LevelObject) -> bool:
    if isinstance(thing, Solid) and (thing.must_avoid or (must_be_touched(thing) and wrap_of(thing))):
        return True
    return bool(
        caption_of(thing) or signal_of(thing) or getattr(thing, "order", None) is not None or any(terms_of(thing))
    )


def _tags_of(thing: LevelObject, circuit: Circuit, look: Look) -> Iterator[Tag]:
    if isinstance(thing, Solid) and thing.order is not None:
        yield Tag("touch", order_glyphs(look, thing.order))
    elif isinstance(thing, Solid) and thing.must_touch:
        yield Tag("touch", [touch_glyph(look, is_lit=is_lit) for is_lit in (False, True)])
    if isinstance(thing, Solid) and thing.must_avoid:
        yield Tag("forbidden", no_entry_glyphs(look))
    terms = list(dict.fromkeys(terms_of(thing)))[:_MOST_TERMS]
    # One badge is enough for a gear that drives itself.
    if (signal := signal_of(thing)) in look.badges and Term("some", signal) not in terms:
        yield Tag("sending", [badge_glyph(look, Term("some", signal), share) for share in (0, 1)])
    for term in terms:
        senders = [sender.id for sender in circuit.senders.get(term.signal, ())] if term.need == "all" else []
        steps = min(max(1, len(senders)), _MOST_STEPS)
        if term.signal in look.badges:
            glyphs = [badge_glyph(look, term, step / steps) for step in range(steps + 1)]
            yield Tag("condition", glyphs, compile_condition((str(term),)), senders)


def label_of(thing: LevelObject, circuit: Circuit, look: Look) -> Label:
    """Return its row of tags, which lies along a solid's longer side. It stands clear above a marker or a pivot."""
    tags: Sequence[Tag] = list(_tags_of(thing, circuit, look))
    spot, lift, is_upright = spot_on(thing, spot_of(thing)), 0.0, False
    if not isinstance(thing, Solid):
        lift = 0.0 if isinstance(thing, Region) else 1.0
    elif thing.spin:
        lift = 1.8 if dist(pivot_of(thing), spot.place) < 2 * TAG_RADIUS else 0.0
    else:
        left, top, right, bottom = body_box(thing)
        is_upright = bottom - top > 1.5 * (right - left)
        if thing.must_avoid and (thing.deadly or thing.cuts_rope) and max(right - left, bottom - top) < 3 * TAG_RADIUS:
            lift = 2.4  # The sign would hide the danger.
    places = [2.0 * place + 1 - len(tags) for place in range(len(tags))]
    shifts = [(0.0, place) if is_upright else (place, -lift) for place in places]
    if caption := caption_of(thing):
        glyph, size = _caption_glyph(caption, look.role("rope"), look.colours.floor, look.colours.ink)
        return Label(spot, tags, shifts, glyph, size)
    return Label(spot, tags, shifts, dial=dial_of(thing, look))
