"""A level as a player sees it: its stage, and the two layers that never change. The objects must be resolved."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ropewright._drawing.areas import area_looks
from ropewright._drawing.art import draw_background, draw_decoration, draw_underfoot
from ropewright._drawing.bodies import bodies_of, is_body
from ropewright._drawing.circuit import Circuit
from ropewright._drawing.floors import patterns_of
from ropewright._drawing.guides import draw_player_guides
from ropewright._drawing.look import Look
from ropewright._drawing.markers import draw_marker, has_overlays
from ropewright._drawing.tags import barred_label, has_tags, label_of
from ropewright._drawing.walls import draw_walls
from ropewright._kinds import bullet_radius_of, rules_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.glyph import glyph_radius
from ropewright._kinds.goal import Goal
from ropewright._kinds.start import Start
from ropewright._model.level import area_of
from ropewright._model.objects import Decoration, LevelObject, Marker, Solid, is_cutting_actor
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import is_mover, motion_of, reach_of, spin_of
from ropewright._scene.primitives import Figure
from ropewright._scene.stage import Actor, Label, Stage
from ropewright._sim.geometry.lattice import to_units


def draw_below(things: Sequence[LevelObject], look: Look) -> list[Any]:
    """Return what lies under the bodies: the floors, the art among them, the movers' guides, and the walls."""
    art = draw_underfoot(things, look)
    guides = draw_player_guides([thing for thing in things if is_mover(thing)], look)
    return (
        art + guides + draw_walls([thing for thing in things if isinstance(thing, Solid) and not is_body(thing)], look)
    )


def lies_in_front(thing: LevelObject) -> bool:
    """Say whether it is art in front of the solids, or a marker that is only scenery."""
    if isinstance(thing, Decoration):
        return thing.in_front
    return isinstance(thing, Marker) and not (rules_of(thing) or isinstance(thing, Start | Anchor))


def in_front_order(things: Sequence[LevelObject]) -> list[LevelObject]:
    """Return the objects that lie in front, with the markers last."""
    return sorted(filter(lies_in_front, things), key=lambda thing: isinstance(thing, Marker))


def draw_in_front(things: Sequence[LevelObject], look: Look) -> list[Any]:
    """Return one primitive for each object of `in_front_order`."""
    ordered = in_front_order(things)
    return [
        draw_decoration(each, look) if isinstance(each, Decoration) else draw_marker(each, look) for each in ordered
    ]


def _actors(things: Sequence[LevelObject], look: Look) -> list[Actor]:
    actors, rows = [], Counter[str]()
    for marker in reported([thing for thing in things if isinstance(thing, Marker) and rules_of(thing)]):
        glyphs, radius = (look.glyph_of(marker), look.glyph_of(marker, is_sending=True)), to_units(glyph_radius(marker))
        system, row = (marker.type, rows[marker.type]) if has_overlays(marker) else ("", 0)
        orbit = reach_of(marker) if spin_of(marker) and motion_of(marker) else 0
        actors.append(
            Actor(marker.id, radius, look.colour_of(marker), glyphs, system, row, orbit, area_looks(marker, look))
        )
        rows[marker.type] += 1
    return actors


def _barred_labels(things: Sequence[LevelObject], look: Look) -> list[Label]:
    may_be_barred = any(isinstance(thing, Solid) and thing.must_avoid for thing in things)
    return [barred_label(thing, look) for thing in things if may_be_barred and isinstance(thing, Goal)]


def _bullet_saws(things: Sequence[LevelObject], look: Look) -> tuple[tuple[str, Figure], ...]:
    radii = ((thing.id, bullet_radius_of(thing)) for thing in things if is_cutting_actor(thing))
    return tuple((name, look.bullet_saw(radius)) for name, radius in radii if radius is not None)


def stage_of(revision: LevelRevision, look: Look) -> Stage:
    """Return the stage of a level that is being played. An edit may have deleted its start meanwhile."""
    things, circuit = revision.dynamic_objects, Circuit(filter(has_tags, revision.dynamic_objects))
    start = next((thing for thing in things if isinstance(thing, Start)), Start(id="start", x=0, y=0))
    return Stage(
        look.colours._replace(player=look.colour_of(start)),
        draw_background(area_of(revision.settings), look),
        look.player_glyph(start),
        next((draw_marker(thing, look) for thing in things if isinstance(thing, Anchor)), None),
        _actors(things, look),
        bodies_of([thing for thing in things if isinstance(thing, Solid) and is_body(thing)], look),
        [label_of(thing, circuit, look) for thing in reported(circuit.things)] + _barred_labels(things, look),
        [circuit.wire_for(connection, look) for connection in circuit.connections()],
        _bullet_saws(things, look),
        patterns_of(things, look),
    )
