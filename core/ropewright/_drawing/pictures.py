"""A whole level as one list of primitives, for an exported picture."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ropewright._drawing.circuit import Circuit
from ropewright._drawing.design import (
    draw_connection,
    draw_first_rope,
    draw_ground,
    draw_labels,
    draw_objects,
    draw_sight,
)
from ropewright._drawing.game import draw_below, draw_in_front, stage_of
from ropewright._drawing.look import Look, faded
from ropewright._drawing.markers import draw_marker
from ropewright._drawing.places import polygons_of
from ropewright._drawing.tags import has_tags
from ropewright._game.editable import EditableGame
from ropewright._game.trails import extend_trail
from ropewright._kinds import rules_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.start import Start
from ropewright._model.inputs import Input
from ropewright._model.level import Level, area_of
from ropewright._model.objects import LevelObject, Marker, Solid
from ropewright._model.progress import report, reported
from ropewright._model.revision import LevelRevision
from ropewright._resolve.resolution import resolve
from ropewright._scene.primitives import Lines, Paint
from ropewright._scene.scene import DIM, Scene
from ropewright._scene.sight import Sight
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline


def _obstacles(things: Sequence[LevelObject]) -> Obstacles:
    obstacles = Obstacles()
    rings = (ring for thing in reported(things) if isinstance(thing, Solid) for ring in polygons_of(thing) if ring)
    for key, ring in enumerate(rings):
        obstacles.put(outline := Outline(ring, key), outline.box)
    return obstacles


def _draw_design(revision: LevelRevision, look: Look) -> list[Any]:
    things, area = revision.level.objects, area_of(revision.settings)
    markers = [thing for thing in revision.dynamic_objects if isinstance(thing, Marker)]
    circuit, obstacles = Circuit(filter(has_tags, revision.dynamic_objects)), cache(lambda: _obstacles(things))
    below, above = draw_objects(things, look, view=area)
    primitives, sight = draw_ground(area, look) + below + above, Sight(area, lambda box: obstacles().near(box))
    primitives += [each for marker in reported(markers) for each in draw_sight(marker, look, sight)]
    anchor, start = (next((thing for thing in markers if isinstance(thing, kind)), None) for kind in (Anchor, Start))
    primitives += draw_first_rope(anchor, start, look) if anchor and start else []
    primitives += [each for wire in reported(circuit.connections()) for each in draw_connection(wire, circuit, look)]
    return primitives + draw_labels(reported(circuit.things), circuit, look, 1)


def _draw_history(revision: LevelRevision, scene: Scene, trail: list[list[Point]], look: Look) -> list[Any]:
    """Return the player's trail, with faint markers at the start and wherever one has been collected."""
    gone = [
        draw_marker(thing, look)._replace(opacity=DIM)
        for thing in revision.dynamic_objects
        if isinstance(thing, Marker)
        and (isinstance(thing, Start) or (rules_of(thing) and thing.id not in scene.moment.markers))
    ]
    return [*gone, Lines(trail, Paint("", faded(scene.stage.colours.player, 0.8), 1.5))]


def _draw_run(level: Level, run: Sequence[Input], look: Look) -> list[Any]:
    """Return what a player would see at the end of the run, with the history of how they got there."""
    game, ticks, revision = EditableGame(level), sum(held.ticks for held in run), resolve(level).revision
    scene, trail = Scene(stage_of(revision, look), game.simulation), [[game.position]]
    for tick in game.play(run):
        report(tick / ticks)
        extend_trail(trail, game.simulation.state)
    scene.update()
    things, area = revision.level.objects, game.simulation.world.area
    primitives = scene.ground(area, 1) + draw_below(things, look) + scene.bodies(area) + draw_in_front(things, look)
    return primitives + _draw_history(revision, scene, trail, look) + scene.action(area, 1)


def draw_picture(level: Level, run: Sequence[Input] | None = None) -> list[Any]:
    """Return the level as it is drawn, or as a run leaves it."""
    revision = resolve(level).revision
    look = Look.of(revision, revision.assets)
    return _draw_design(revision, look) if run is None else _draw_run(level, run, look)
