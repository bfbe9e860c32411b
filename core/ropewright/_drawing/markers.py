"""Markers as they stand before play, with the overlays that their kinds declare."""

from ropewright._drawing.look import Look
from ropewright._drawing.places import spot_of
from ropewright._kinds import kind_of
from ropewright._kinds.glyph import glyph_radius, polar
from ropewright._model.objects import LevelObject
from ropewright._scene.overlays import MarkerOverlay
from ropewright._scene.primitives import Figure
from ropewright._scene.sight import needs_solids
from ropewright._sim.geometry.lattice import Point, to_point, to_units
from ropewright._sim.overlays import Overlay
from ropewright._sim.system import MarkerState, System


def has_overlays(marker: LevelObject) -> bool:
    """Say whether its kind declares any."""
    rules = kind_of(marker).rules
    return rules is not None and rules.system.overlays is not System.overlays


def _at_rest(marker: LevelObject) -> MarkerState:
    centre = spot_of(marker)
    return MarkerState(marker.id, centre, centre, is_alert=False, is_dim=False)


def overlays_at_rest(marker: LevelObject) -> list[Overlay]:
    rules = kind_of(marker).rules
    return (
        rules.system([], 0).overlays(rules.compile(marker), _at_rest(marker)) if rules and has_overlays(marker) else []
    )


def has_sight(thing: LevelObject) -> bool:
    """Say whether it has an overlay that solids cut short, which must be drawn again when any of them changes."""
    return any(map(needs_solids, overlays_at_rest(thing)))


def shown_overlays(marker: LevelObject, look: Look) -> list[MarkerOverlay]:
    overlays, radius = overlays_at_rest(marker), to_units(glyph_radius(marker))
    return [MarkerOverlay(overlay, _at_rest(marker), radius, look.colour_of(marker)) for overlay in overlays]


def draw_marker(marker: LevelObject, look: Look, centre: Point | None = None) -> Figure:
    """Return its figure. It faces its aim if it has one, and otherwise right."""
    facing = to_point(polar(100, getattr(marker, "aim", None) or 0))
    return Figure(look.glyph_of(marker), centre or spot_of(marker), to_units(glyph_radius(marker)), facing)
