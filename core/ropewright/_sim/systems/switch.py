"""A switch sends its signal from the first touch, from every other touch, or while it is touched."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.crates.plates import Plate, has_come_under_crate, is_pushed_onto, is_under_crate
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, swept_box
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.leg import Leg
from ropewright._sim.markers.places import Places
from ropewright._sim.overlays import Overlay, countdown
from ropewright._sim.state import GameState
from ropewright._sim.system import MarkerState, System
from ropewright._sim.world import World


class SwitchData(NamedTuple):
    disc: Disc
    mode: str
    ticks: int  # for which a hold switch stays on after a touch


class Presses(NamedTuple):
    on: dict[str, int]  # the switches that are on, each with the last tick in which it was touched
    held: frozenset[str]  # those that the player is on, whose touch is therefore not new
    total: int  # of all new touches


class SwitchSystem(System[SwitchData, Presses]):
    def __init__(self, rows: list[SwitchData], slot: int) -> None:
        super().__init__(rows, slot)
        self._by_id = {row.disc.id: row for row in rows}
        self.places = Places([row.disc for row in rows])

    def start(self, tick: int) -> Presses:
        return Presses({}, frozenset(), 0)

    def carry_over(self, world: World, state: GameState, earlier_rows: list[SwitchData]) -> None:
        on, held, total = self.value(state)
        self.store(state, Presses({name: tick for name, tick in on.items() if name in self._by_id}, held, total))

    def visit(self, state: GameState, leg: Leg) -> None:
        earlier, was_held, total = self.value(state)
        touches = self.places.touches(state, leg)
        if not (touches or was_held):
            return
        on = {name: earlier[name] for name in earlier}
        for row, name, time in touches:
            if time > leg.time:
                continue
            mode, is_new = self.rows[row].mode, name not in was_held
            total += 1 if is_new else 0
            if mode == "toggle" and is_new and name in on:
                del on[name]
            elif is_new or (mode == "hold" and (time > 0 if leg.is_passing else self.places.ends_on(state, row, leg))):
                on[name] = state.tick
        held = self.places.held(state, leg)
        still_on = [touch.id for touch in touches if touch.time <= leg.time and touch.id in held]
        self.store(state, Presses(on, frozenset(still_on), total))

    def _plates(self, rows: Sequence[int]) -> list[Plate]:
        """Return the hold switches among these rows. They alone feel crates."""
        return [
            Plate(self.rows[row].disc, self.places.figures.get(row)) for row in rows if self.rows[row].mode == "hold"
        ]

    def _press(self, state: GameState, plates: list[Plate]) -> None:
        if plates:
            earlier, held, total = self.value(state)
            on = {name: earlier[name] for name in earlier}
            for plate in plates:
                total += 0 if plate.disc.id in on or state.tick == 0 else 1
                on[plate.disc.id] = state.tick
            self.store(state, Presses(on, held, total))

    def before_player(self, world: World, state: GameState) -> None:
        if world.crates:
            plates = self._plates(list(self.places.figures))
            self._press(state, [plate for plate in plates if has_come_under_crate(world, state, plate)])

    def after_push(self, world: World, state: GameState, pieces: Sequence[Outline], step: Point) -> None:
        plates = self._plates([row for piece in pieces for row in self.places.near(swept_box(piece.box, step))])
        self._press(state, [plate for plate in plates if is_pushed_onto(state, plate, pieces, step)])

    def feel_crates(self, world: World, state: GameState) -> None:
        plates = self._plates([row for row, _ in enumerate(self.rows)])
        self._press(state, [plate for plate in plates if is_under_crate(world, state, plate)])

    def _ticks_left(self, state: GameState, name: str, touched: int) -> int:
        _, mode, ticks = self._by_id[name]
        return touched + ticks - state.tick if mode == "hold" else ticks

    def end_tick(self, state: GameState) -> bool:
        on, held, total = self.value(state)
        on = {name: tick for name, tick in on.items() if self._ticks_left(state, name, tick) >= 0}
        self.store(state, Presses(on, held, total))
        return False

    def sending(self, state: GameState) -> frozenset[object]:
        return frozenset(self.value(state).on)

    def markers(self, world: World, state: GameState) -> list[MarkerState]:
        on, markers = self.value(state).on, []
        for row, ((name, centre, _), mode, ticks) in enumerate(self.rows):
            is_timed = name in on and mode == "hold" and ticks > 0
            share = self._ticks_left(state, name, on[name]) / ticks if is_timed else None
            markers.append(self.placed(state, row, MarkerState(name, centre, centre, name in on, False, None, share)))
        return markers

    def overlays(self, row: SwitchData, marker: MarkerState) -> list[Overlay]:
        return [countdown(marker.centre, row.disc.radius, marker.time_left)] if marker.time_left else []

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        total = self.value(state).total
        return frozenset([total] if total else [])
