"""The legend of How to play: a name, a sentence and an icon for each rule that the levels use."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from ropewright._drawing.dials import dial_of
from ropewright._drawing.look import Look
from ropewright._drawing.tags import badge_glyph, no_entry_glyphs, order_glyphs
from ropewright._kinds import KINDS, bullet_radius_of
from ropewright._kinds.cargo import cargo_of
from ropewright._kinds.entity import Entity
from ropewright._kinds.floor import Floor
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.receiver import Receiver
from ropewright._kinds.socket import Socket
from ropewright._kinds.start import Start
from ropewright._kinds.switch import Switch
from ropewright._model.fields import fields_of
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Solid, is_cutting_actor
from ropewright._model.shapes import area_points, must_be_touched
from ropewright._model.signals import Term, read_term
from ropewright._model.wiring import terms_of
from ropewright._scene.primitives import Figure
from ropewright._scene.rope import draw_blocker, draw_rope
from ropewright._scene.stage import Glyph
from ropewright._sim.geometry.lattice import ORIGIN
from ropewright._web.page_icons import (
    area_icon,
    bullet_icon,
    countdown_icon,
    dial_icon,
    flag_icon,
    floor_icon,
    glyph_icon,
    solid_icon,
)
from ropewright._web.page_records import RecordWriter, SharedValues

_ICON = (-2400, -2400, 2400, 2400)  # The page fits this box into an icon.
_FLAGS = {name: spec.help for name, spec, _ in fields_of(Solid) if name in ("deadly", "cuts_rope", "must_touch")}
_FIRST = ["player", *(name for name, kind in KINDS.items() if issubclass(kind.record, Marker)), *_FLAGS]
_SUBJECTS = {"cargo": "pickup", "reel": "pickup", "bullet": "turret", "rope": "anchor"}  # These go with a marker.
_BADGES = {
    "some": ("badge", "Is lit by a sender with the same shape. What wears it works only while all its badges are lit."),
    "all": ("ringed badge", "Is lit while all its senders are on. The ring fills as they come on."),
    "not": ("struck badge", "Is lit while none of its senders is on."),
}
_SWITCHES = {
    "toggle": "Each touch turns it on or off.",
    "hold": "Is on while you touch it.",
    "timed": "Stays on after a touch, until its ring runs out.",
}
_AREA_STATES = {
    "goal": " Its edge is broken while it does not count.",
    "checkpoint": " The last one that you reached has an unbroken edge.",
    "switch": " It is filled, with a thick edge, while it is on.",
}
_LOOP = [(-2100, 1400), (1700, 1400), (1700, -1600), (-700, -1600), (-700, 900)]
_Entry = tuple[str, str, Callable[[], list[Any]]]  # These are its name, what it does, and what draws its icon.


def _solid_entries(solid: Solid, look: Look) -> Iterator[_Entry]:
    for flag, about in _FLAGS.items():
        if must_be_touched(solid) if flag == "must_touch" else getattr(solid, flag):
            yield flag, about, partial(flag_icon, look, solid, flag)
    if solid.pushable and not solid.deadly:
        about = "Push it on a flat side. It holds down a hold switch, and stops where the rope would come to harm."
        yield "crate", about, lambda: solid_icon(look, color=solid.color, pushable=True)
    if solid.open_when:
        badge = badge_glyph(look, Term("some", read_term(solid.open_when[0]).signal), 0)
        yield (
            "door",
            "Is gone while all its badges are lit.",
            lambda: solid_icon(look, badge, open_when=solid.open_when),
        )
    if solid.signal:
        lit, about = badge_glyph(look, Term("some", solid.signal)), "Lights its badge while the rope touches it."
        yield "powered pillar", about, lambda: solid_icon(look, lit, signal=solid.signal)
    if solid.must_avoid:
        about = "No goal counts while the rope touches it. Lead the rope round something else."
        yield "no-entry pillar", about, lambda: solid_icon(look, no_entry_glyphs(look)[0], must_avoid=True)
    if dial := dial_of(solid, look):
        about = "Counts once you wind the rope round it until its arrow is full. A cross means the wrong way."
        arrow = dial._replace(way=1, degrees=270, radius=1700, counts=())
        yield "winding pillar", about, lambda: dial_icon(look, arrow)
    if solid.order is not None:
        about = "From the anchor, the rope must touch these in rising order."
        yield "numbered pillar", about, lambda: solid_icon(look, order_glyphs(look, 1)[0], order=1)


def _cargo_entries(marker: Pickup | Receiver, look: Look) -> Iterator[_Entry]:
    def draw(*, is_filled: bool = False) -> list[Any]:
        return glyph_icon(look.glyph_of(marker, is_sending=is_filled))

    if isinstance(marker, Pickup):
        unframed = look.glyph_of(replace(marker, required=False))
        if look.glyph_of(marker) != unframed:
            yield "framed cargo", "The goal waits until you have picked it up.", draw
        plain = partial(glyph_icon, unframed)
        yield "cargo", "You carry one piece at a time. While your hands are full, the rest is faint.", plain
    elif marker.required:
        yield "receiver", "Takes one piece of the cargo that it shows. The goal waits until it is filled.", draw
    else:
        yield "optional receiver", "Takes one piece of the cargo that it shows. The goal does not wait for it.", draw
    if isinstance(marker, Receiver):
        yield "filled receiver", "Has its cargo, and takes no more.", partial(draw, is_filled=True)


def _marker_entries(marker: Marker, look: Look) -> Iterator[_Entry]:
    def draw(glyph_of: Callable[[Marker], Glyph] = look.glyph_of) -> list[Any]:
        return glyph_icon(glyph_of(marker))

    if isinstance(marker, Pickup) and marker.rope:  # A reel looks like no other pickup.
        yield "reel", "Makes the rope longer by the number under it.", draw
        if not marker.required:
            return
    if isinstance(marker, Start):
        yield "player", "This is you.", partial(draw, look.player_glyph)
    elif not isinstance(marker, Entity):  # That is only scenery.
        yield marker.type, " ".join((type(marker).__doc__ or "").split()), partial(draw, look.kind_glyph)
    if is_cutting_actor(marker) and bullet_radius_of(marker) is not None:
        about = f"Cuts the rope at a touch, as well as being deadly. A {marker.type} on a saw blade fires these."
        yield "cutting bullet", about, partial(bullet_icon, look)
    elif is_cutting_actor(marker):
        about = "The saw blade cuts the rope at a touch. Keep the rope clear of it, and yourself too."
        yield f"cutting {marker.type}", about, lambda: [Figure(look.glyph_of(marker), ORIGIN, 1300, (1, -1))]
    if area_points(marker):
        about = "Works wherever you touch the patch." + _AREA_STATES.get(marker.type, "")
        yield f"{marker.type} area", about, partial(area_icon, marker, look)
    if isinstance(marker, Switch) and marker.mode != "latch":
        sort = "timed" if marker.mode == "hold" and marker.seconds else marker.mode
        yield f"{sort} switch", _SWITCHES[sort], draw
    elif isinstance(marker, Pickup) and not marker.required:
        yield "optional pickup", "The goal does not wait for it.", draw
    elif isinstance(marker, Socket):
        about = "Holds the rope. A number under a socket is how much rope you get from it."
        yield "socket in use", about, partial(draw, partial(look.glyph_of, is_sending=True))


def _floor_entries(floor: Floor, look: Look) -> Iterator[_Entry]:
    draw, draw_still = (partial(floor_icon, floor, look, when=(), flow=flow) for flow in (floor.flow, (0, 0)))
    if any(floor.flow):
        yield "conveyor floor", "Carries you the way that its arrows travel.", draw
    if floor.speed > 1:
        yield "fast floor", "You move faster on it.", draw_still
    elif floor.speed == 0:
        yield "gripping floor", "You cannot walk on it, and only move if you are carried or pushed.", draw_still
    elif floor.speed < 1:
        yield "slow floor", "You move more slowly on it.", draw_still
    if floor.when and not floor.is_paint:
        about = "Does nothing while its marks are struck through."
        yield "switched floor", about, partial(floor_icon, floor, look, is_off=True)


def _entries(thing: LevelObject, look: Look) -> Iterator[_Entry]:
    for term in terms_of(thing):
        for need in dict.fromkeys(("some", term.need)):
            yield *_BADGES[need], partial(glyph_icon, badge_glyph(look, term._replace(need=need)))
    if isinstance(thing, Solid):
        yield from _solid_entries(thing, look)
    elif isinstance(thing, Pickup | Receiver) and cargo_of(thing):
        yield from _cargo_entries(thing, look)
    elif isinstance(thing, Marker):
        yield from _marker_entries(thing, look)


def _place_of(name: str) -> tuple[int, str, int, str]:
    words = name.split()
    subject = next((word for word in words if word in KINDS), _SUBJECTS.get(words[-1], words[-1]))
    subject = name if name in _FLAGS else subject
    return _FIRST.index(subject) if subject in _FIRST else len(_FIRST), subject, name != subject, name


class Legend:
    """Explains what a game's levels use. Each entry is pictured by the first object that it describes."""

    def __init__(self, shared: SharedValues) -> None:
        self._shared = shared
        self._entries: dict[str, dict[str, Any]] = {}

    def add(self, level: Level, look: Look) -> None:
        """Add the entries for a resolved level."""
        writer, colours = RecordWriter(self._shared, look), look.colours
        entries = [entry for thing in level.objects for entry in _entries(thing, look)]
        if level.player.speed is not None:  # No floor acts on a cursor.
            entries += [
                each for floor in level.objects if isinstance(floor, Floor) for each in _floor_entries(floor, look)
            ]
        if not level.rope.can_cross:
            loop = draw_rope(_LOOP, colours.rope[0], _ICON) + draw_blocker(((-1600, 1400), (200, 1400)), colours)
            entries.append(("rope", "In some levels it cannot cross itself, and stops you like a wall.", lambda: loop))
        if level.time_limit is not None:
            about = "Some levels must be won in time. The last five seconds are counted down beside you."
            entries.append(("time limit", about, partial(countdown_icon, look)))
        for name, about, draw in entries:
            if name not in self._entries:
                self._entries[name] = {"name": name, "about": about, "icon": writer.write(draw())}

    def entries(self) -> list[dict[str, Any]]:
        """Return the player, the markers and the flags first, and then the rest. Sorts of one thing stay together."""
        return [self._entries[name] for name in sorted(self._entries, key=_place_of)]
