"""A level as its designer sees it, before play: on the canvas, in thumbnails and in pictures."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from ropewright._drawing.areas import draw_area
from ropewright._drawing.art import draw_background, draw_decoration, draw_underfoot
from ropewright._drawing.bodies import bodies_of, is_body
from ropewright._drawing.circuit import Circuit, Connection
from ropewright._drawing.guides import draw_designer_guides
from ropewright._drawing.look import Look, faded
from ropewright._drawing.markers import draw_marker, shown_overlays
from ropewright._drawing.places import carried_to, in_wholes, placement_at, rim_round, spot_of
from ropewright._drawing.tags import label_of
from ropewright._drawing.walls import draw_walls
from ropewright._kinds.glyph import glyph_radius
from ropewright._model.objects import Decoration, LevelObject, Marker, Solid, whole_id
from ropewright._model.progress import reported
from ropewright._model.shapes import WORLD, area_outline, centre_of, is_mover
from ropewright._scene.moment import Moment, placed
from ropewright._scene.overlays import draw_overlays
from ropewright._scene.primitives import Group, Lines, Paint, circle
from ropewright._scene.rope import draw_rope
from ropewright._scene.scene import draw_body
from ropewright._scene.sight import Sight, needs_solids
from ropewright._scene.wiring import draw_caption, draw_label, draw_wire
from ropewright._sim.geometry.lattice import Box, box_corners, squared_distance, step_towards, to_units

_AT_REST = Moment({}, {})


def draw_ground(area: Box, look: Look) -> list[Any]:
    return [Lines([box_corners(area)], Paint(look.colours.floor), True), *draw_background(area, look)]


def draw_objects(
    things: Sequence[LevelObject], look: Look, omitted: Container[str] = (), view: Box = WORLD, zoom: float = 1
) -> tuple[list[Any], list[Any]]:
    """Return two layers: the solids with the art under them, and all that lies over the solids.

    Each object's picture here depends only on its neighbours, so the canvas can cache it in tiles. The objects whose
    ids are `omitted` get only their guides and overlays, since the caller draws them in a quicker way. Floors are
    marked only within the view, and as closely as suits the zoom.
    """
    shown = [thing for thing in things if thing.id not in omitted]
    walls, bodies = list[Solid](), list[Solid]()
    for thing in shown:
        if isinstance(thing, Solid):
            (bodies if is_body(thing) else walls).append(thing)
    art = [thing for thing in shown if isinstance(thing, Decoration)]
    below = draw_underfoot(shown, look, view, zoom) + draw_walls(walls, look)
    below += [primitive for thing in shown if isinstance(thing, Marker) for primitive in draw_area(thing, look)]
    below += [primitive for body in bodies_of(bodies, look) for primitive in body.plain]
    above: list[Any] = [draw_decoration(thing, look) for thing in art if thing.in_front]
    above += draw_overlays(
        [each for thing in things if isinstance(thing, Marker) for each in shown_overlays(thing, look)], WORLD
    )
    above += draw_designer_guides([thing for thing in things if is_mover(thing)], look)
    return below, above + [draw_marker(thing, look) for thing in reported(shown) if isinstance(thing, Marker)]


def draw_movers(movers: Sequence[LevelObject], look: Look, tick: int) -> list[Any]:
    """Return the movers that are away from their drawn places at this tick, with a veil over each of those places."""
    away = [(mover, placement) for mover in movers if (placement := placement_at(mover, tick))]
    solids = [mover for mover, _ in away if isinstance(mover, Solid)]
    moment = Moment({}, {whole_id(mover): placement for mover, placement in away})
    floor = faded(look.colours.floor, 0.6)
    veil = Paint(floor, floor, 2)
    veils: list[Any] = [Lines(rim_round(*pieces), veil, True) for pieces in in_wholes(solids)]
    moved: list[Any] = [draw_body(body, moment) for body in bodies_of(solids, look)]
    for mover, placement in away:
        if not isinstance(mover, Solid):
            if ring := area_outline(mover):
                veils.append(Lines([ring], veil, True))
                moved.append(Group(draw_area(mover, look), None, 1.0, *placement))
            veils.append(circle(spot_of(mover), to_units(1.25 * glyph_radius(mover)), veil, 5))
            moved.append(draw_marker(mover, look, placed(spot_of(mover), placement)))
    return veils + moved


def draw_sight(marker: LevelObject, look: Look, sight: Sight) -> list[Any]:
    """Return its field of view and its lines of fire."""
    shown = [each for each in shown_overlays(marker, look) if needs_solids(each.overlay)]
    return [sight.draw(each.marker, each.colour, each.overlay) for each in shown]


def draw_first_rope(anchor: LevelObject, start: LevelObject, look: Look) -> list[Any]:
    """Return the rope as it lies when play begins, from rim to rim of its two markers."""
    a, b, rim = centre_of(anchor), centre_of(start), to_units(glyph_radius(anchor))
    if squared_distance(a, b) <= 4 * rim * rim:
        return []
    return draw_rope([step_towards(a, b, rim), step_towards(b, a, rim * 3 // 4)], look.colours.rope[0], WORLD)


def _draw_connection(connection: Connection, circuit: Circuit, look: Look, is_lit: bool) -> list[Any]:
    return draw_wire(circuit.wire_for(connection, look), connection.start, connection.end, is_lit)


def draw_connection(connection: Connection, circuit: Circuit, look: Look, *, is_lit: bool = False) -> list[Any]:
    return circuit.kept(_draw_connection, connection, circuit, look, is_lit)


def draw_labels(
    things: Iterable[LevelObject], circuit: Circuit, look: Look, zoom: float, tick: int | None = None
) -> list[Any]:
    """Return the tags of these objects, where they are at this tick or else at their drawn places."""
    primitives: list[Any] = []
    for thing in things:
        label = circuit.kept(label_of, thing, circuit, look)
        place = carried_to(thing, label.spot.place, tick)
        label = label._replace(spot=label.spot._replace(place=place))
        primitives += draw_label(label, _AT_REST, WORLD, zoom) + draw_caption(label, _AT_REST, WORLD, zoom)
    return primitives
