"""The roadmaps on which a plan may go on, as doors open and shut."""

from collections.abc import Iterator

from ropewright._kinds.switch import Switch
from ropewright._model.objects import Solid
from ropewright._model.revision import LevelRevision
from ropewright._model.wiring import signal_of, terms_of
from ropewright._sim.conditions import all_of, holds
from ropewright._solver.mesh import Mesh
from ropewright._solver.paths import Target
from ropewright._solver.rehearsal import Rehearsal
from ropewright._solver.roadmap import Roadmap
from ropewright._solver.space import Style, rooms_near
from ropewright._solver.static_level import narrowed

KEEP_AWAY = 300  # units that are kept from an entrance, or from a switch that may do harm


class RoadmapChooser:
    """Builds and caches a roadmap for each set of shut doors and of avoided switches and entrances."""

    def __init__(self, rehearsal: Rehearsal, style: Style) -> None:
        self._rehearsal, self._style, static = rehearsal, style, rehearsal.static
        things = {thing.id: thing for thing in LevelRevision.of(rehearsal.level).dynamic_objects}
        self.things = things
        terms = [term for thing in things.values() for term in terms_of(thing)]
        unwanted = {term.signal for term in terms if term.need == "not"}
        self.avoided = [
            each
            for each in narrowed(static.extras)
            if signal_of(thing := things[each.id]) in unwanted or (isinstance(thing, Switch) and thing.mode == "toggle")
        ] + narrowed(static.entrances)
        self._by_rope = {signal_of(thing) for thing in things.values() if isinstance(thing, Solid) and static.rope}
        self._by_rope |= {all_of(signal) for signal in self._by_rope}
        self._targets = narrowed([*static.goals, *static.pickups, *static.extras])
        self._known: dict[tuple[frozenset[int], tuple[Target, ...]], list[Roadmap]] = {}

    def current(self) -> Iterator[Roadmap]:
        """Yield the roadmaps for the present state, first the one with most doors open and most discs avoided."""
        state, doors = self._rehearsal.state, self._rehearsal.world.wiring.doors
        shut = [(key, when) for key, when in doors if not holds(when, state.signals)]
        stays = (
            key for key, when in shut if not holds(tuple(t for t in when if t[0] not in self._by_rope), state.signals)
        )
        avoided = tuple(each for each in self.avoided if each.gap(state.player) > 2 * KEEP_AWAY)
        for walls in dict.fromkeys([frozenset(stays), frozenset(key for key, _ in shut)]):
            for discs in dict.fromkeys([avoided, ()]):
                yield self._roadmap(walls.difference(state.open), discs)

    def _roadmap(self, walls: frozenset[int], discs: tuple[Target, ...]) -> Roadmap:
        rehearsal, known = self._rehearsal, self._known.setdefault((walls, discs), [])
        world, player = rehearsal.world, rehearsal.state.player
        found = next((each for each in known if rehearsal.static.entry(each.mesh, player)), None)
        if found is None:
            mesh = Mesh(rooms_near(world, player, self._style, walls, [(t.centre, t.reach + KEEP_AWAY) for t in discs]))
            targets = [
                each._replace(reach=each.reach + 2 * KEEP_AWAY) if each in discs else each for each in self._targets
            ]
            known.append(found := Roadmap(world, mesh, targets, {key for key, _ in world.wiring.doors} - walls))
        return found
