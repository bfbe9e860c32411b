"""The canvas's pictures of the rules that involve several objects: sight, wires and tags."""

from functools import partial
from typing import Any

from ropewright import Instance, LevelObject, Solid
from ropewright._api.geometry import Box, Outline
from ropewright._api.levels import area_of
from ropewright._api.scene import (
    MOST_LABELS,
    MOST_SOLIDS,
    MOST_WIRES,
    Group,
    Lines,
    Look,
    Paint,
    Sight,
    badges_for,
    draw_connection,
    draw_labels,
    draw_sight,
    has_tags,
    is_foremost,
    polygons_at,
)
from ropewright._api.signals import Circuit, Connection
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.index import AIMS, CAPTIONED, MUST_TOUCH, WIRED, traits_of
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.editor_layers import FADED
from ropewright_editor.scenery.scenery import Scenery

_MOST_VIEWS = 40  # With more of anything in view than its limit, only the selection's are shown.
_FAR_ZOOM, _MOST_LABELS_AFAR = 0.4, 150  # Tags shrink less than the level does, so a crowd of them would hide it.


class RuleLayers:
    def __init__(self, document: Document, scenery: Scenery) -> None:
        self._document, self._scenery = document, scenery
        self.shows_wires = True
        self._views: dict[str, Group] = {}
        self._views_for: tuple[object, ...] = (None,)

    def _shown(self, traits: int, visible: Box | None, most: int) -> list[LevelObject]:
        """Return the objects with any of these traits, as the gesture under way has them."""
        document, scenery = self._document, self._scenery
        if scenery.is_overfull:
            return []
        stack, preview = scenery.having(traits), {} if scenery.is_live else document.preview
        stack = stack.within(visible) if visible and stack else stack
        if len(stack) > most:
            stack, preview = document.selected_stack.having(traits), scenery.shown_preview
        things = list(filter(is_foremost, stack.things)) if len(stack) <= most else []
        if len(preview) > most:
            return [thing for thing in things if scenery.owner_of(thing) not in preview]
        shown = {thing.id: scenery.previewed(thing) for thing in things} | dict(preview)
        return [thing for thing in shown.values() if thing.id not in preview or traits_of(thing) & traits]

    def _solids_near(self, watcher: LevelObject, tick: int, box: Box) -> list[Outline]:
        """Return their outlines, or enough to show that there are too many. The game sees none of the editor layers."""
        document, stack = self._document, of_class(self._scenery.within(box), Solid)
        solids = (
            solid for solid in map(self._scenery.previewed, stack.things[: 2 * MOST_SOLIDS]) if isinstance(solid, Solid)
        )
        shown = (solid for solid in solids if is_in_game(document, solid) or not is_in_game(document, watcher))
        return [Outline(ring, lasts=False) for solid in shown for ring in polygons_at(solid, tick) if ring]

    def draw_sight(self, artist: Artist, visible: Box, tick: int) -> None:
        document, look, area = self._document, artist.look, area_of(self._document.settings)
        state = tick, self._scenery.having(AIMS), look, area  # The stack is a new one after any change.
        if self._views_for[0] is not document.preview or self._views_for[1:] != state:
            self._views, self._views_for = {}, (document.preview, *state)
        for thing in self._shown(AIMS, None, _MOST_VIEWS) or self._shown(AIMS, visible, _MOST_VIEWS):
            if thing.id not in self._views:
                primitives = draw_sight(thing, look, Sight(area, partial(self._solids_near, thing, tick)))
                self._views[thing.id] = Group(primitives, area, 1 if is_in_game(document, thing) else FADED)
            artist.paint([self._views[thing.id]])

    def draw_signals(
        self, artist: Artist, visible: Box, tick: int, in_hand: Connection | None, *, needs_wires: bool
    ) -> None:
        """Draw the wires and the tags. `in_hand` is a wire that the tool holds or points at."""
        document, circuit, look = self._document, self._scenery.circuit, artist.look
        if document.preview and not self._scenery.is_live and 0 < len(circuit.things) <= MOST_LABELS:
            circuit = Circuit(map(self._scenery.previewed, circuit.things))
        if circuit.things and (self.shows_wires or needs_wires):
            artist.paint(self._wires(circuit, look, visible, tick), uses_stamps=True)
        if in_hand:  # Its signal may be new.
            fresh = Look(look.style, badges=badges_for([*circuit.badges, in_hand.signal]), is_dark=look.is_dark)
            glow = Paint("", (fresh.signal_colour(in_hand.signal) or artist.theme.accent) + "40", 7)
            artist.paint([Lines([in_hand.curve], glow, False), *draw_connection(in_hand, circuit, fresh, is_lit=True)])
        most = MOST_LABELS if artist.zoom >= _FAR_ZOOM else _MOST_LABELS_AFAR
        tagged = filter(has_tags, self._shown(WIRED | MUST_TOUCH | CAPTIONED, visible, most))
        artist.paint(draw_labels(tagged, circuit, look, artist.zoom, tick), uses_stamps=True)

    def _wires(self, circuit: Circuit, look: Look, visible: Box, tick: int) -> list[Any]:
        """Return the wires in view, with the selection's lit."""
        document, primitives = self._document, []
        wires = [
            each
            for each in circuit.connections(tick)
            if each.may_meet(visible) and all(map(document.is_shown, each.ends))
        ]
        chosen = set(document.selected_stack.having(WIRED).ids + of_class(document.selected_stack, Instance).ids)
        for wire in wires:
            is_lit = bool(chosen) and any(self._scenery.owner_of(end) in chosen for end in wire.ends)
            if len(wires) <= MOST_WIRES or (is_lit and len(chosen) <= MOST_WIRES):
                primitives += draw_connection(wire, circuit, look, is_lit=is_lit)
        return primitives
