"""An orb is a deadly disc that follows its track round every corner, even within one tick."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import ORIGIN, Box, add, to_pixels
from ropewright._sim.geometry.sweep import END
from ropewright._sim.state import GameState
from ropewright._sim.strikes import Strike, lose_to_first, strike_along
from ropewright._sim.system import Sprite, System, still_sprite
from ropewright._sim.track import Track, TrackData
from ropewright._sim.world import World


class OrbData(NamedTuple):
    home: Disc
    track: TrackData | None


class OrbSystem(System[OrbData, Sequence[Disc]]):
    cause = "orb"

    def __init__(self, rows: list[OrbData], slot: int) -> None:
        super().__init__(rows, slot)
        self._tracks = [Track(row.track) if row.track else None for row in rows]

    def start(self, tick: int) -> Sequence[Disc]:
        offsets = [track.offset(tick) if track else ORIGIN for track in self._tracks]
        return [
            Disc(home.id, add(home.centre, offsets[place]), home.radius) for place, (home, _) in enumerate(self.rows)
        ]

    def before_player(self, world: World, state: GameState) -> None:
        orbs, strikes = list(self.value(state)), []
        for place, track in enumerate(self._tracks):
            stops = track.passage(state.tick) if track else []
            for index, offset in enumerate(stops):
                end = add(self.rows[place].home.centre, offset)
                orbs[place], strike = strike_along(world, state, orbs[place], end, END)
                if strike:
                    strikes.append(Strike((index * END + strike.time) // len(stops), strike.by))
                    break
        self.store(state, orbs)
        lose_to_first(state, self.cause, strikes)

    def hazards(self, world: World, state: GameState, box: Box) -> Sequence[Disc]:
        return self.value(state)

    def describe(self, world: World, state: GameState, is_brief: bool) -> dict[str, Any]:
        return {"orbs": {orb.id: to_pixels(orb.centre) for orb in self.value(state)}}

    def sprites(self, world: World, state: GameState) -> list[Sprite]:
        return [still_sprite(orb, False) for orb in self.value(state)]
