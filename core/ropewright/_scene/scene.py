"""A game in progress as lists of primitives.

A painter draws, from the bottom up: `ground`, the still walls and floor art, `bodies`, the still art in front, and
`action`. The first four are clipped to the level's area.
"""

from collections.abc import Sequence
from typing import Any

from ropewright._scene.cut import draw_cut, place_of_cut
from ropewright._scene.deadline import draw_last_seconds, is_running_out, ticks_left
from ropewright._scene.floors import FloorMarks
from ropewright._scene.moment import Moment, moment_of, place_of
from ropewright._scene.overlays import MarkerOverlay, draw_overlays, draw_pivot, is_in_view
from ropewright._scene.primitives import EAST, Discs, Figure, Group, Lines, Paint, circle
from ropewright._scene.rope import draw_blocker, draw_rope
from ropewright._scene.sight import Sight, needs_solids
from ropewright._scene.stage import Actor, Body, Label, Stage
from ropewright._scene.wiring import draw_caption, draw_label, draw_wire, wire_may_meet
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import (
    EVERYWHERE,
    ORIGIN,
    UNITS_PER_PIXEL,
    Box,
    Point,
    add,
    box_corners,
    box_sum,
    boxes_meet,
    segment_box,
    squared_distance,
    subtract,
)
from ropewright._sim.geometry.rings import corners_of
from ropewright._sim.simulation import Simulation
from ropewright._sim.state import Ending
from ropewright._sim.system import MarkerState

DIM = 0.45  # This is the opacity of a marker that is switched off, or does not count yet.
# With more wires or labels than this in view, none is drawn. Of fields of view, those nearest the player are.
MOST_WIRES, MOST_LABELS, MOST_VIEWS = 400, 500, 24
_GRID = 60 * UNITS_PER_PIXEL
_FLASH_TICKS = 18
_LEAST_LOAD = 8 * UNITS_PER_PIXEL  # Carried cargo keeps this radius, however small the player is.
_HALO = 11.0  # This is the radius, in screen px, of the ring round a player who is hard to see.


def draw_body(body: Body, moment: Moment) -> Group:
    is_lit = body.id in moment.touched or body.id in moment.sending or body.id in moment.forbidden
    look = body.open if body.id in moment.open else body.lit if is_lit else body.plain
    return Group(look, None, 1.0, *moment.placements.get(body.id, ()))


class Scene:
    """Draws a simulation as it stands. Call `update` when that has changed, and before the methods that draw."""

    def __init__(self, stage: Stage, simulation: Simulation) -> None:
        self.stage, self._simulation, world = stage, simulation, simulation.world
        self._sight = Sight(world.area, lambda box: world.obstacles.near(box), world.poses)
        self._floors = FloorMarks(stage.patterns, world) if stage.patterns else None
        self._wires: dict[int, tuple[Any, list[Any]]] = {}  # By the wire's place in the stage.
        self._blocker: tuple[Point, Point] | None = None
        self._blocked_at = 0
        self._areas = [(actor.id, actor.area) for actor in stage.actors if actor.area]
        self.update()

    def update(self) -> None:
        state = self._simulation.state
        self.moment, self._player = moment_of(self._simulation.world, state), state.player
        if self._areas:
            self.moment = self.moment._replace(markers=self._with_symbols_placed())
        if state.blocker or not 0 <= state.tick - self._blocked_at < _FLASH_TICKS:
            self._blocker, self._blocked_at = state.blocker, state.tick

    def _with_symbols_placed(self) -> dict[str, MarkerState]:
        """Return the markers, with the centre of each area moved to its symbol, where its wires and tags belong."""
        markers = {name: marker for name, marker in self.moment.markers.items()}  # noqa: C416
        for name, area in self._areas:
            if marker := markers.get(name):
                shift = rotated(area.shift, ORIGIN, rotation(marker.angle)) if marker.angle else area.shift
                markers[name] = marker._replace(centre=add(marker.centre, shift))
        return markers

    def _draw_areas(self, view: Box) -> list[Group]:
        groups = []
        for name, area in self._areas:
            if (marker := self.moment.markers.get(name)) and boxes_meet(area.box, view):
                look = area.dim if marker.is_dim else area.lit if marker.is_alert else area.plain
                groups.append(Group(look, None, 1.0, subtract(marker.centre, area.symbol), marker.angle, area.symbol))
        return groups

    @property
    def rope_colour(self) -> str:
        """The colour that shows how much of the rope is paid out."""
        limit, rope = self._simulation.world.rope_limit, self._simulation.state.rope
        shades, tension = self.stage.colours.rope, rope.length * 1000 // limit / 1000 if rope and limit else 0.0
        return shades[round(min(tension, 1.0) * (len(shades) - 1))]

    @property
    def ticks_left(self) -> int | None:
        """The time that is left of the level's limit, if it has one."""
        return ticks_left(self._simulation.world.time_limit, self._simulation.state.tick)

    @property
    def is_short_of_time(self) -> bool:
        return is_running_out(self.ticks_left)

    def ground(self, view: Box, zoom: float) -> list[Any]:
        """Return the floor, with a faint grid by which the player can see the view move."""
        area, colours = self._simulation.world.area, self.stage.colours
        primitives = [Lines([box_corners(area)], Paint(colours.floor), True), *self.stage.background]
        if colours.grid and zoom > 0.3:
            left, top, right, bottom = view
            lines = [((x * _GRID, top), (x * _GRID, bottom)) for x in range(left // _GRID + 1, right // _GRID + 1)]
            lines += [((left, y * _GRID), (right, y * _GRID)) for y in range(top // _GRID + 1, bottom // _GRID + 1)]
            primitives.append(Lines(lines, Paint("", colours.grid)))
        return primitives

    def bodies(self, view: Box) -> list[Group]:
        """Return the solids that move, open or light up, over the marks on the floors and the markers' areas."""
        marks = [Group(self._floors.draw(self._simulation.state, view))] if self._floors else []
        marks += self._draw_areas(view)
        return marks + [
            draw_body(body, self.moment) for body in self.stage.bodies if boxes_meet(self._box_of(body), view)
        ]

    def _box_of(self, body: Body) -> Box:
        if body.own_box is None or body.id not in self.moment.placements:
            return body.box
        x, y = self.moment.placements[body.id].offset
        return box_sum(body.own_box, (x, y, x, y))

    def action(self, view: Box, zoom: float, shows_zones: bool = True) -> list[Any]:
        """Return all that lies over the walls and the art. `zoom` is the screen px in one px of the level."""
        world, state, stage = self._simulation.world, self._simulation.state, self.stage
        primitives: list[Any] = [Group([*self._overlays(view, shows_zones), *self._draw_wires(view)], world.area)]
        if state.rope:
            primitives += draw_rope(state.rope.points(), self.rope_colour, view)
        if self._blocker:  # It fades over some ticks, since one tick is too short to see.
            strength = 1 - (state.tick - self._blocked_at) / _FLASH_TICKS
            primitives.append(Group(draw_blocker(self._blocker, stage.colours), None, strength))
        if stage.anchor:
            primitives += self._draw_anchor(stage.anchor)
        primitives += self.markers(view)
        labels = [tags for label in stage.labels if (tags := self._draw_label(label, view, zoom))]
        if len(labels) <= MOST_LABELS:
            primitives += [tag for tags in labels for tag in tags]
        if world.time_limit is not None and state.ending is None:
            primitives += draw_last_seconds(self.ticks_left or 0, self._player, world.radius, zoom, stage.colours)
        return [*primitives, *self._bullets(view), *self._draw_player(zoom), *self._draw_load(), *self._ending()]

    def markers(self, view: Box) -> list[Any]:
        """Return the markers that have rules. One that is switched off is faint, and has a broken ring."""
        primitives: list[Any] = []
        markers, sending, colours = self.moment.markers, self.moment.sending, self.stage.colours
        for actor in self.stage.actors:
            marker = markers.get(actor.id)
            if marker is None:
                continue
            centre = marker.centre
            if actor.orbit and marker.pivot:
                primitives.append(circle(marker.pivot, actor.orbit, Paint("", actor.colour + "33", 1.0, (4, 5))))
                primitives.append(draw_pivot(marker.pivot, colours.floor, colours.ink))
            if boxes_meet(segment_box(centre, centre, 2 * actor.radius), view):
                glyph = actor.glyphs[1 if marker.is_alert or actor.id in sending else 0]
                primitives.append(
                    Figure(glyph, centre, actor.radius, self._facing_of(marker), DIM if marker.is_dim else 1.0)
                )
                if marker.is_dim and not actor.area:
                    primitives.append(
                        circle(centre, actor.radius + 400, Paint("", actor.colour + "88", 1.0, (3, 4)), 5.0)
                    )
        return primitives

    def steering_aids(self, is_waiting: bool, aim: Point | None) -> list[Discs]:
        """Return a ring round a player who waits for the first input, and one at the point that they are led to."""
        colour, radius = self.stage.colours.player, self._simulation.world.radius + 8 * UNITS_PER_PIXEL
        aids = [circle(aim, 0, Paint("", colour, 2.0), 7.0)] if aim else []
        return [*aids, circle(self._player, radius, Paint("", colour, 2.0, (5, 4)), 17.0)] if is_waiting else aids

    def _draw_anchor(self, anchor: Figure) -> list[Any]:
        """Return the anchor where the rope is tied. Once that is plugged in elsewhere, a faint one stays behind."""
        state = self._simulation.state
        tied = anchor._replace(centre=state.anchor or anchor.centre)
        if not state.supply.plugs or tied.centre == anchor.centre:
            return [tied]
        ring = circle(
            anchor.centre, anchor.radius + 400, Paint("", self.stage.colours.rope[0] + "88", 1.0, (3, 4)), 5.0
        )
        return [anchor._replace(opacity=DIM), ring, tied]

    def _draw_label(self, label: Label, view: Box, zoom: float) -> list[Figure]:
        """Return its tags, and its caption unless the marker has been collected."""
        tags = draw_label(label, self.moment, view, zoom)
        if label.caption and label.spot.id in self.moment.markers:
            return tags + draw_caption(label, self.moment, view, zoom)
        return tags

    def _facing_of(self, marker: MarkerState) -> Point:
        facing = marker.facing or subtract(self._player, marker.centre)
        return EAST if facing == ORIGIN else facing

    def _overlays_of(self, actor: Actor) -> list[MarkerOverlay]:
        marker, system = self.moment.markers.get(actor.id), self._simulation.world.systems[actor.system]
        if marker is None:
            return []
        overlays = system.overlays(system.rows[actor.row], marker)
        return [MarkerOverlay(overlay, marker, actor.radius, actor.colour) for overlay in overlays]

    def _overlays(self, view: Box, shows_zones: bool) -> list[Any]:
        """Links and countdowns are always shown, since nobody could play without them."""
        declared = [shown for actor in self.stage.actors if actor.system for shown in self._overlays_of(actor)]
        plain: list[MarkerOverlay] = []
        sighted: list[MarkerOverlay] = []
        for shown in declared:
            if (shows_zones or shown.overlay.form in ("link", "countdown")) and is_in_view(shown, view):
                (sighted if needs_solids(shown.overlay) and not shown.marker.is_dim else plain).append(shown)
        if len(sighted) > MOST_VIEWS:
            sighted = sorted(sighted, key=lambda each: squared_distance(each.marker.centre, self._player))[:MOST_VIEWS]
        return [
            *draw_overlays(plain, view),
            *[self._sight.draw(each.marker, each.colour, each.overlay) for each in sighted],
        ]

    def _draw_wires(self, view: Box) -> list[Any]:
        """A wire is drawn anew only when one of its ends has moved, or its light has changed."""
        shown = []
        for place, wire in enumerate(self.stage.wires):
            start, end = place_of(wire.start, self.moment), place_of(wire.end, self.moment)
            if wire_may_meet(start, end, view):
                shown.append((place, start, end, any(sender in self.moment.sending for sender in wire.senders)))
        primitives: list[Any] = []
        for place, start, end, is_lit in shown if len(shown) <= MOST_WIRES else ():
            if place not in self._wires or self._wires[place][0] != (start, end, is_lit):
                self._wires[place] = (start, end, is_lit), draw_wire(self.stage.wires[place], start, end, is_lit)
            primitives += self._wires[place][1]
        return primitives

    def _bullets(self, view: Box) -> list[Any]:
        world, state, colours = self._simulation.world, self._simulation.state, self.stage.colours
        firing = [system for system in world.active if system.bullet_count(state)]
        discs = [disc for system in firing for disc in system.hazards(world, state, view)]
        saws = dict(self.stage.bullet_saws)
        under = [saws[disc.id]._replace(centre=disc.centre) for disc in discs if disc.id in saws] if saws else []
        return [*under, Discs(discs, Paint(colours.bullet, colours.danger), 1.5)]

    def _draw_player(self, zoom: float) -> list[Any]:
        radius, colour = self._simulation.world.radius, self.stage.colours.player
        figure = Figure(self.stage.player, self._player, radius, self._simulation.state.heading)
        if radius * zoom >= _HALO / 2 * UNITS_PER_PIXEL:
            return [figure]
        return [circle(self._player, 0, Paint(colour + "30", colour + "aa"), _HALO), figure]

    def _draw_load(self) -> list[Figure]:
        """Return the cargo that the player carries, held above them and no larger than they are."""
        load, radius = self._simulation.state.load, self._simulation.world.radius
        if load is None:
            return []
        top, size = (self._player[0], self._player[1] - radius), max(radius, _LEAST_LOAD)
        return [
            Figure(actor.glyphs[0], top, min(actor.radius, size), EAST, 1.0, 6.0, 1e9, (0.0, -0.6))
            for actor in self.stage.actors
            if actor.id == load.id
        ]

    def _ending(self) -> list[Any]:
        """Return a ring round the player once the game is over, and a line round what beat them."""
        world, ending, colours = self._simulation.world, self._simulation.state.ending, self.stage.colours
        if ending is None:
            return []
        colour, gap = colours.danger if ending.cause else colours.goal, 8 * UNITS_PER_PIXEL
        primitives: list[Any] = [circle(self._player, world.radius + gap, Paint(colour + "44", colour, 2.5), 11.0)]
        if ending.cause:
            line, markers = Paint("", colours.ink, 2.0), self.moment.markers
            culprits = [actor for actor in self.stage.actors if actor.id == ending.by and actor.id in markers]
            primitives += [circle(markers[actor.id].centre, actor.radius + gap, line, 8.0) for actor in culprits]
            pieces = [
                world.obstacles.outlines[solid.key].points for solid in world.solids.values() if solid.id == ending.by
            ]
            primitives.append(Group([Lines(_outer_edges(pieces), line)], world.area))
        return primitives + self._cut(ending)

    def _cut(self, ending: Ending) -> list[Figure]:
        """Return a mark where a blade has cut the rope, if that is how the game ended."""
        world, state = self._simulation.world, self._simulation.state
        if ending.cause != "cut" or ending.by not in world.cutting or state.rope is None:
            return []
        discs = [disc for system in world.active for disc in system.hazards(world, state, EVERYWHERE)]
        blades = [disc for disc in discs if disc.id == ending.by]
        return [draw_cut(place_of_cut(state.rope.points(), blades), self.stage.colours)] if blades else []


def _outer_edges(pieces: Sequence[Sequence[Point]]) -> list[tuple[Point, Point]]:
    """Return the edges of a solid's pieces, without the cuts between them."""
    edges = dict.fromkeys([(at, after) for piece in pieces for _, at, after in corners_of(piece)])
    return [(at, after) for at, after in edges if (after, at) not in edges]
