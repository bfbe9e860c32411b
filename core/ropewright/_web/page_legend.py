"""The legend of the rules that a page's levels use."""

from collections.abc import Iterable, Iterator
from typing import Any

from ropewright._kinds import KINDS, glyph, glyph_of
from ropewright._kinds.appearance import is_floor_dark, role_colour
from ropewright._kinds.badges import badges_for
from ropewright._kinds.glyph import Colour, Glyph, Paint, Shape, circle, line, polygon
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.switch import Switch
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.style import Style
from ropewright._model.wiring import terms_of
from ropewright._web.page_looks import painted

_BADGE = badges_for(["red"])["red"]
_BLOCK = polygon((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9))
_MARK = polygon((0, -0.45), (0.47, 0.36), (-0.47, 0.36))
_ONE = line((-0.2, -0.22), (0.06, -0.45), (0.06, 0.45))
_LOOP = "M-0.9 0.7L0.3 0.7C1.1 0.7 1.1 -0.7 0.2 -0.7C-0.3 -0.7 -0.4 -0.3 -0.4 0.1"
_SWITCHES = {
    "toggle": "Each touch turns it on or off.",
    "hold": "Is on while you touch it.",
    "timed": "Stays on after a touch, until its ring runs out.",
}
_Entry = tuple[str, str, Glyph, Colour]  # its name, what it does, and its picture


def _solid_entries(solid: Solid, plate: Paint) -> Iterator[_Entry]:
    if solid.open_when:
        shapes = Shape(_BLOCK, "shade", "own"), Shape(circle(0.68), plate), Shape(_MARK, stroke="own")
        yield "door", "Is gone while all its badges are lit.", shapes, _BADGE.colour
    if solid.signal:
        shapes = Shape(_BLOCK, "pale", "own"), Shape(circle(0.68), plate), Shape(_MARK, "own")
        yield "powered pillar", "Lights its badge while the rope touches it.", shapes, _BADGE.colour
    if solid.order is not None:
        shapes = Shape(_BLOCK, "pale", "own"), Shape(circle(0.68), plate), Shape(_ONE, stroke="own", width=0.18)
        yield "numbered pillar", "From the anchor, the rope must touch these in rising order.", shapes, glyph.MUST_TOUCH


def _entries(thing: LevelObject, style: Style) -> Iterator[_Entry]:
    floor: Paint = "ink" if is_floor_dark(style) else "white"  # a badge's plate has the colour of the floor
    if needs := {term.need for term in terms_of(thing)}:
        plate, mark = Shape(circle(), floor), Shape(polygon((0, -0.6), (0.63, 0.48), (-0.63, 0.48)), "own")
        about = "Is lit by a sender with the same shape. What wears it works only while all its badges are lit."
        yield "badge", about, (plate, mark), _BADGE.colour
        if "all" in needs:
            ring = Shape(circle(), stroke="own", width=0.15)
            yield (
                "ringed badge",
                "Is lit while all its senders are on. The ring fills as they come on.",
                (plate, mark, ring),
                _BADGE.colour,
            )
        if "not" in needs:
            stroke = Shape(line((-0.7, 0.7), (0.7, -0.7)), stroke="white" if floor == "ink" else "ink", width=0.18)
            yield "struck badge", "Is lit while none of its senders is on.", (plate, mark, stroke), _BADGE.colour
    if isinstance(thing, Solid):
        yield from _solid_entries(thing, floor)
    elif isinstance(thing, Switch) and thing.mode != "latch":  # that has the look of its kind
        sort = "timed" if thing.mode == "hold" and thing.seconds else thing.mode
        yield f"{sort} switch", _SWITCHES[sort], glyph_of(thing), KINDS["switch"].colour
    elif isinstance(thing, Pickup) and not thing.required:
        yield "optional pickup", "The goal does not wait for it.", glyph_of(thing), role_colour(style, "pickup")


def legend(levels: Iterable[Level], style: Style) -> list[dict[str, Any]]:
    """What the kinds and the flags do not explain."""
    entries: set[_Entry] = set()
    for level in levels:
        entries.update(entry for thing in level.objects for entry in _entries(thing, style))
        if not level.rope.can_cross:
            shapes = Shape(_LOOP, stroke="own", width=0.14), Shape(circle(0.24, -0.4, 0.3), "white", "own")
            about = "In some levels it cannot cross itself, and stops you like a wall."
            entries.add(("rope", about, shapes, role_colour(style, "rope")))
    ordered = sorted(entries, key=lambda entry: entry[0].split()[::-1])  # so that the sorts of one thing are together
    is_dark = is_floor_dark(style)
    return [
        {"name": name, "about": about, "glyph": painted(shapes, colour, is_dark=is_dark)}
        for name, about, shapes, colour in ordered
    ]
