"""Compiling a level's objects to the integer data that the rules play."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, cast

from ropewright._kinds import KINDS, rules_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.kind import figure_of
from ropewright._kinds.start import Start
from ropewright._model.level import Level, area_of
from ropewright._model.motion import compile_motion, compile_spin, compile_wrap, pace_of, ticks_of
from ropewright._model.objects import LevelObject, Solid, is_cutting_actor, whole_id
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import centre_of, is_crate, is_mover, must_be_touched, outline_of
from ropewright._model.signals import compile_condition
from ropewright._model.wiring import senders_by_signal
from ropewright._resolve.resolution import resolve
from ropewright._sim.data import FigureData, LevelData, Setup, SolidData, Wiring
from ropewright._sim.geometry.lattice import Point, to_units
from ropewright._sim.world import World

SYSTEM_TYPES = {name: kind.rules.system for name, kind in KINDS.items() if kind.rules}


def _first_place(things: Iterable[LevelObject], kind: type[LevelObject]) -> Point | None:
    return next((centre_of(thing) for thing in things if isinstance(thing, kind)), None)


class Compiler:
    """Compiles a level. It gives each solid a key in the file's order, which stays with its id through live edits."""

    def __init__(self) -> None:
        self._keys: dict[str, int] = {}

    def key_for(self, object_id: str) -> int:
        return self._keys.setdefault(object_id, len(self._keys))

    def solid(self, solid: Solid) -> SolidData:
        """Compile a solid, which must be a valid shape."""
        key, track, spin = self.key_for(solid.id), compile_motion(solid), compile_spin(solid)
        name, piece = whole_id(solid), None if solid.id == whole_id(solid) else solid.id
        return SolidData(
            key, name, outline_of(solid), solid.deadly, solid.cuts_rope, track, spin, piece, solid.pushable
        )

    def _wiring(self, things: list[LevelObject]) -> Wiring | None:
        senders = [
            (signal, [*dict.fromkeys(map(whole_id, each))]) for signal, each in senders_by_signal(things).items()
        ]
        solids = [thing for thing in things if isinstance(thing, Solid)]
        ruled = filter(rules_of, things)
        wiring = Wiring(
            senders,
            [self.key_for(solid.id) for solid in solids if solid.signal],
            sorted((self.key_for(solid.id), compile_condition(solid.open_when)) for solid in solids if solid.open_when),
            {thing.id: compile_condition(when) for thing in ruled if (when := getattr(thing, "when", ()))},
        )
        return wiring if any(wiring) else None

    def _keys_of(self, solids: list[Solid], is_wanted: Callable[[Solid], object]) -> list[int]:
        return [self.key_for(solid.id) for solid in solids if is_wanted(solid)]

    def setup(self, revision: LevelRevision) -> Setup:
        level, things = revision.settings, revision.dynamic_objects
        solids = [thing for thing in things if isinstance(thing, Solid)]
        tables: dict[str, list[Any]] = {name: [] for name in SYSTEM_TYPES}
        figures: dict[str, FigureData] = {}
        for thing in things:
            if rules := rules_of(thing):
                tables[thing.type].append(rules.compile(thing))
                if figure := figure_of(thing, rules):
                    figures[thing.id] = figure
        return Setup(
            area=area_of(level),
            radius=to_units(level.player.radius),
            pace=None if level.player.speed is None else pace_of(level.player.speed),
            start=_first_place(things, Start),
            anchor=_first_place(things, Anchor),
            rope_length=None if level.rope.length is None else to_units(level.rope.length),
            movers=self._keys_of(solids, is_mover),
            must_touch=self._keys_of(solids, must_be_touched),
            tables={name: rows for name, rows in tables.items() if rows},
            wiring=self._wiring(things),
            orders={self.key_for(solid.id): solid.order for solid in solids if solid.order is not None} or None,
            crates=self._keys_of(solids, is_crate) or None,
            can_cross=level.rope.can_cross,
            time_limit=None if level.time_limit is None else ticks_of(level.time_limit),
            cutting=sorted(thing.id for thing in things if is_cutting_actor(thing)) or None,
            figures=figures or None,
            must_avoid=self._keys_of(solids, attrgetter("must_avoid")) or None,
            wraps={self.key_for(solid.id): wrap for solid in solids if (wrap := compile_wrap(solid))} or None,
        )

    def level(self, level: Level | LevelRevision) -> LevelData:
        revision = resolve(level).revision
        solids = [self.solid(thing) for thing in reported(revision.level.objects) if isinstance(thing, Solid)]
        return LevelData(self.setup(revision), solids)

    def world(self, level: Level | LevelRevision) -> World:
        setup, solids = self.level(level)
        return World(LevelData(setup, cast(list[SolidData], reported(solids))), SYSTEM_TYPES)
