"""What the canvas shows of the rules, beyond the objects themselves: sight, wires, badges, numbers and pivots."""

from math import dist

from PySide6.QtCore import Qt

from ropewright import Instance, LevelObject, Solid, Turret
from ropewright._api.geometry import Box, box_corners, to_pixels
from ropewright._api.levels import area_of
from ropewright._api.objects import centre_of, pivot_of, spin_of, zone_of
from ropewright._api.scene import badges_for
from ropewright_editor.document.circuit import Circuit, Wire
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.index import AIMS, MOVES, MUST_TOUCH, WIRED, has_lines_of_fire, traits_of
from ropewright_editor.document.places import carried_to, is_foremost, rings_at, spot_of
from ropewright_editor.document.stacks import of_class
from ropewright_editor.drawing.artist import Artist, facing_of
from ropewright_editor.drawing.editor_layers import FADED
from ropewright_editor.drawing.sight import View, draw_fan, draw_field_of_view, solids_near
from ropewright_editor.drawing.signals import draw_pivot, draw_tags, draw_wire
from ropewright_editor.drawing.strokes import point_of, rect_of
from ropewright_editor.scenery.scenery import Scenery

# These are drawn anew in each frame. With more in view, only the selection's are shown.
_MOST_TAGGED, _MOST_WIRES, _MOST_VIEWS = 500, 400, 40
_FAR_ZOOM, _MOST_TAGGED_AFAR = 0.4, 150  # badges shrink less than the level does, so a crowd of them would hide it


class RuleLayers:
    def __init__(self, document: Document, scenery: Scenery) -> None:
        self._document, self._scenery = document, scenery
        self.shows_wires = True
        self._views: dict[str, View] = {}
        self._views_for: tuple[int, object, object] = (0, None, None)

    def _shown(self, traits: int, visible: Box | None, most: int) -> list[LevelObject]:
        """Those with any of these traits, as the gesture under way has them."""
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

    def _view_from(self, thing: LevelObject, tick: int) -> View:
        document, centre = self._document, centre_of(thing)
        watchers = self._scenery.having(AIMS)  # which is a new stack after any change
        if self._views_for[:2] != (tick, watchers) or self._views_for[2] is not document.preview:
            self._views, self._views_for = {}, (tick, watchers, document.preview)
        if thing.id not in self._views:
            furthest = max(
                dist(*map(to_pixels, (centre, corner))) for corner in box_corners(area_of(document.settings))
            )
            zone = zone_of(thing)
            solids, reach = solids_near(self._scenery.within, centre, furthest if zone is None else min(zone, furthest))
            shown = (solid for solid in map(self._scenery.previewed, solids) if isinstance(solid, Solid))
            shown = (solid for solid in shown if is_in_game(document, solid) or not is_in_game(document, thing))
            outlines = (ring for solid in shown for ring in rings_at(solid, tick))
            self._views[thing.id] = View(centre, reach, outlines)
        return self._views[thing.id]

    def draw_sight(self, artist: Artist, visible: Box, tick: int) -> None:
        for thing in self._shown(AIMS, None, _MOST_VIEWS) or self._shown(AIMS, visible, _MOST_VIEWS):
            artist.painter.save()
            artist.painter.setOpacity(1 if is_in_game(self._document, thing) else FADED)
            artist.painter.setClipRect(rect_of(area_of(self._document.settings)), Qt.ClipOperation.IntersectClip)
            if getattr(thing, "needs_sight", False):
                draw_field_of_view(artist, thing, self._view_from(thing, tick))
            if isinstance(thing, Turret) and has_lines_of_fire(thing):
                draw_fan(artist, thing, self._view_from(thing, tick), facing_of(thing))
            artist.painter.restore()

    def draw_signals(self, artist: Artist, visible: Box, tick: int, in_hand: Wire | None, *, needs_wires: bool) -> None:
        """`in_hand` is a wire that the tool holds or points at."""
        document, circuit = self._document, self._scenery.circuit
        if document.preview and not self._scenery.is_live and 0 < len(circuit.things) <= _MOST_TAGGED:
            circuit = Circuit(map(self._scenery.previewed, circuit.things))
        if circuit.things and (self.shows_wires or needs_wires):
            self._draw_wires(artist, circuit, visible, tick)
        if in_hand:
            badges = badges_for([*circuit.badges, in_hand.signal])  # its signal may be new
            draw_wire(Artist(artist.painter, artist.theme, artist.zoom, badges, artist.assets), in_hand, is_bold=True)
        most = _MOST_TAGGED if artist.zoom >= _FAR_ZOOM else _MOST_TAGGED_AFAR
        for thing in self._shown(WIRED | MUST_TOUCH, visible, most):
            draw_tags(artist, circuit, thing, point_of(carried_to(thing, spot_of(thing), tick)))
        for thing in filter(spin_of, self._shown(MOVES, visible, _MOST_TAGGED)):
            draw_pivot(artist, point_of(carried_to(thing, pivot_of(thing), tick)))

    def _draw_wires(self, artist: Artist, circuit: Circuit, visible: Box, tick: int) -> None:
        document = self._document
        wires = [
            wire for wire in circuit.wires_at(tick) if wire.may_meet(visible) and all(map(document.is_shown, wire.ends))
        ]
        chosen = set(document.selected_stack.having(WIRED).ids + of_class(document.selected_stack, Instance).ids)
        is_chosen = [bool(chosen) and any(self._scenery.owner_of(end) in chosen for end in wire.ends) for wire in wires]
        for wire, is_lit in zip(wires, is_chosen, strict=True):
            if len(wires) <= _MOST_WIRES or (is_lit and len(chosen) <= _MOST_WIRES):
                draw_wire(artist, wire, is_lit=is_lit)
