"""A game in progress: the order of a tick, and going back in time."""

from typing import Any

from ropewright._sim.crates.walk import walk_among_crates
from ropewright._sim.footing import Footing, carried_step
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    UNITS_PER_PIXEL,
    XY,
    Point,
    add,
    step_towards,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._sim.grip import release, set_snug
from ropewright._sim.leg import arrive, cut_where_laid, follow_to_pause, move_markers
from ropewright._sim.mover import DRAWN_POSE
from ropewright._sim.moving import move_solids
from ropewright._sim.rope.rope import LENGTH_PER_PIXEL, Rope, straight_rope
from ropewright._sim.signals import send_signals, start_drives, work_doors
from ropewright._sim.state import Ending, GameState, Snapshot
from ropewright._sim.steering import Walk
from ropewright._sim.systems.goal_rope import counted_ids
from ropewright._sim.track import FINE, TICKS_PER_SECOND, stride_at
from ropewright._sim.world import World

_HORIZON = 1 << 48  # units; a direction is given as a vector whose longer part has this size
_CURSOR_PACE = 240 * UNITS_PER_PIXEL * FINE // TICKS_PER_SECOND  # at which a cursor follows a direction


def compile_input(to: XY | None, move: XY | None) -> tuple[Point | None, Point | None]:
    """Convert an input in pixels to the point and the direction that `Simulation.step` takes."""
    if move is not None and (size := max(abs(move[0]), abs(move[1]))):
        return None, (round(move[0] / size * _HORIZON), round(move[1] / size * _HORIZON))
    return None if to is None else to_point(to), None


class Simulation:
    def __init__(self, world: World) -> None:
        """The level must have no errors."""
        self.world = world
        self.restart()

    def restart(self) -> None:
        world = self.world
        assert world.start is not None
        rope = None if world.anchor is None else straight_rope(world.anchor, world.start)
        state = self.state = GameState(world.start, rope, [system.start(0) for system in world.systems.values()])
        world.place_movers(state)
        for key in world.crates:
            world.place(key, DRAWN_POSE)
        self.feel_crates()
        world.fit_player(state)
        world.leave_out([])
        for _ in range(2):  # first as if nothing were sent, since an open door sends nothing
            work_doors(world, state)
            send_signals(world, state)

    def feel_crates(self) -> None:
        """Let the systems feel the crates where they now stand."""
        for system in self.world.active if self.world.crates else ():
            system.feel_crates(self.world, self.state)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.state.copy(), list(self.world.poses.values()))

    def restore(self, snapshot: Snapshot) -> None:
        self.state = snapshot.state.copy()
        for place, key in enumerate(list(self.world.poses)):
            self.world.place(key, snapshot.poses[place])
        self.world.leave_out(self.state.open)
        self.world.fit_player(self.state)

    def retry(self) -> None:
        """Go back to the end of the tick that a system last asked to have saved, or to tick 0."""
        if saved := self.state.saved:
            self.restore(saved)
            self.state.saved = saved
        else:
            self.restart()

    def footing(self) -> Footing | None:
        """Return how the ground will change the player's walk in the next tick, if it will."""
        return self.world.ground.footing(self.world, self.state) if self.world.ground else None

    def step(self, to: Point | None, direction: Point | None) -> None:
        """Play one tick: head for a point, or in a direction, or wait."""
        world, state = self.world, self.state
        if state.ending:
            return
        footing = self.footing() if world.ground else None  # Most levels are spared the call.
        state.tick, state.blocker, state.jump = state.tick + 1, None, ORIGIN
        if world.has_moving_markers:
            state.marker_time = 0
        if world.drives:
            start_drives(world, state)
        if state.is_snug:
            release(world, state)
        if world.wiring.doors:
            work_doors(world, state)
        if state.is_rope_new:
            cut_where_laid(world, state)
        has_jumped = False
        if world.movers and state.ending is None:
            move_solids(world, state)
            has_jumped = state.ending is not None and self._finish_jump(state.ending)
        if world.has_moving_markers and state.ending is None:
            has_jumped = self._move_markers(has_jumped)
        for system in world.active:
            if state.ending is None:
                system.before_player(world, state)
        if state.ending is None and has_jumped:
            arrive(world, state)
        elif state.ending is None:
            self._move_player(to, direction, footing)
        for system in world.active:
            if state.ending is None:
                system.after_player(world, state)
        self._end_tick()

    def _end_tick(self) -> None:
        world, state = self.world, self.state
        if world.time_limit is not None and state.tick >= world.time_limit and state.ending is None:
            state.ending = Ending("time", "")
        if world.crates:
            self.feel_crates()
        should_save = False
        for system in world.active:
            should_save = system.end_tick(state) or should_save
        if world.wiring.senders:
            send_signals(world, state)
        if should_save:
            state.saved = None  # or each would keep all the earlier ones alive
            state.saved = self.snapshot()

    def _move_markers(self, has_jumped: bool) -> bool:
        """Move the markers, and return whether the player has jumped in this tick."""
        move_markers(self.world, self.state, has_jumped)
        ending = self.state.ending
        return (ending is not None and self._finish_jump(ending)) or has_jumped

    def _finish_jump(self, ending: Ending) -> bool:
        """Put the player at the exit if it was a jump that stopped them, and return whether it was."""
        world, state, place = self.world, self.state, ending.exit
        if place is None:
            return False
        state.ending, state.blocker, state.jump = None, None, subtract(place, state.player)
        state.player, state.anchor, state.rope = place, place, state.rope and Rope(place)
        set_snug(world, state, False)
        cut_where_laid(world, state)
        return True

    def _move_player(self, to: Point | None, direction: Point | None, footing: Footing | None) -> None:
        world, state = self.world, self.state
        start, pace = state.player, world.pace
        aim = to or start
        if direction:
            aim, pace = add(start, direction), _CURSOR_PACE if pace is None else pace
        target = aim if pace is None else step_towards(start, aim, stride_at(pace, state.tick))
        if target != start:
            state.heading = subtract(target, start)
        if footing:
            target, aim = carried_step(footing, start, aim, state.tick)
        is_under_way = True
        if world.crates and target != start:
            walk_among_crates(world, state, aim, target)
            is_under_way = False
        while is_under_way:  # The walk is planned again whenever a change of the rope or its limit bears on it.
            points, state.blocker, has_met_rope = [], None, False
            if target != state.player:
                walk = Walk(world, state.player, aim, state.rope)
                points = walk.plan(target)
                state.blocker, has_met_rope = walk.blocker, walk.has_met_rope
            # Standing still can touch things too.
            is_under_way = follow_to_pause(world, state, points or [state.player], has_met_rope)
        if state.ending and self._finish_jump(state.ending) and state.ending is None:
            arrive(world, state)

    def describe(self, is_brief: bool) -> dict[str, Any]:
        """Return the public state, in pixels. A brief one leaves out what may be many, such as the static solids."""
        world, state, rope, outlines = self.world, self.state, self.state.rope, self.world.obstacles.outlines
        line = rope.points() if rope else []
        cause, by, _ = state.ending or (None, None, None)
        limit = world.rope_limit if state.supply.limit is not None or state.supply.added else None
        description: dict[str, Any] = {
            "tick": state.tick,
            "status": state.status,
            "cause": cause,
            "by": by if cause and by else None,
            "goal": None if cause else by,
            "player": to_pixels(state.player),
            "rope": tuple(to_pixels(point) for point in (line + line if len(line) == 1 else line)),
            "rope_length": rope.length / LENGTH_PER_PIXEL if rope else 0.0,
            "rope_limit": limit / LENGTH_PER_PIXEL if limit is not None else None,
            "solids": {
                world.solids[key].piece or world.solids[key].id: tuple(
                    to_pixels(point) for point in outlines[key].points
                )
                for key in (world.poses if state.tick or is_brief else world.solids)
            },
            "touched": tuple(counted_ids(world, rope)),
            "signals": tuple(signal for signal, _ in world.wiring.senders if signal in state.signals),
            "open": tuple(sorted(dict.fromkeys([world.solids[key].id for key in state.open]))),
            "blocked": tuple(to_pixels(point) for point in dict.fromkeys(state.blocker or ())),
            "markers": {},
            "areas": {},
        }
        if world.has_moving_markers:
            for system in world.active:
                system.places.describe(state, description)
        for system in world.systems.values():
            description.update(system.describe(world, state, is_brief))
        return description
