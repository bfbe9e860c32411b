"""A switch sends its signal from the first touch, from every other touch, or while it is touched."""

from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.leg import Leg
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

    def start(self, tick: int) -> Presses:
        return Presses({}, frozenset(), 0)

    def carry_over(self, world: World, state: GameState, earlier_rows: list[SwitchData]) -> None:
        on, held, total = self.value(state)
        self.store(state, Presses({name: tick for name, tick in on.items() if name in self._by_id}, held, total))

    def visit(self, state: GameState, leg: Leg) -> None:
        earlier, was_held, total = self.value(state)
        on, held = {name: earlier[name] for name in earlier}, []
        for disc, mode, _ in self.rows:
            time = leg.touch_time(disc)
            if time is None or time > leg.time:
                continue
            is_new = disc.id not in was_held
            total += 1 if is_new else 0
            held += [disc.id] if leg.ends_on(disc) else []
            if mode == "toggle" and is_new and disc.id in on:
                del on[disc.id]
            elif is_new or (mode == "hold" and leg.ends_on(disc)):
                on[disc.id] = state.tick
        self.store(state, Presses(on, frozenset(held), total))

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
        for (name, centre, _), mode, ticks in self.rows:
            is_timed = name in on and mode == "hold" and ticks > 0
            share = self._ticks_left(state, name, on[name]) / ticks if is_timed else None
            markers.append(MarkerState(name, centre, centre, name in on, False, None, share))
        return markers

    def overlays(self, row: SwitchData, marker: MarkerState) -> list[Overlay]:
        return [countdown(marker.centre, row.disc.radius, marker.time_left)] if marker.time_left else []

    def tally(self, world: World, state: GameState) -> frozenset[object]:
        total = self.value(state).total
        return frozenset([total] if total else [])
