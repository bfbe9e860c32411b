"""Making a prefab of the selection. It must not change play, so it is tried on a copy first."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ropewright import Instance, Level, LevelError, LevelObject
from ropewright._api.fields import show
from ropewright._api.files import all_or_nothing
from ropewright._api.geometry import ORIGIN, UNITS_PER_PIXEL, Box, add, bounds_of_all, box_around, box_sum, subtract
from ropewright._api.levels import Ranked, with_checked_objects
from ropewright._api.objects import Carver, kind_of, label
from ropewright._api.progress import reported
from ropewright._api.resolving import PRIVATE, size_of_instance
from ropewright._api.signals import signal_of, signals_of, terms_of
from ropewright_editor.assets.intake import write_prefab
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.groups import scope_of
from ropewright_editor.document.prefabs import instance_of, with_area
from ropewright_editor.document.stacks import of_class
from ropewright_editor.document.transforms import altered, middle_of, moved, on_grid, placed_at
from ropewright_editor.document.wiring import with_signal_names
from ropewright_editor.prefabs.stacking import Constraint, Stacking
from ropewright_editor.prefabs.trial import part_changed_by, signals_in_instances
from ropewright_editor.progress import run_with_progress

_MARGIN = 100 * UNITS_PER_PIXEL  # of floor round the objects, in the prefab's own tab
_UNSAVED = "(new)"  # the path of a prefab while it is tried out


def _contents_of_selection(document: Document) -> list[LevelObject]:
    """Return the selected objects that go into a prefab. Raises LevelError unless one can be made of them."""
    things = [thing for thing in document.selected if not kind_of(thing).is_single]
    things = [thing for thing in things if is_in_game(document, thing)] or things  # Notes beside the game stay out.
    if not things:
        raise LevelError("select the objects for the prefab; the start and the anchor cannot be in one")
    ids = {thing.id for thing in things}
    shared = signals_of(things) & signals_of(thing for thing in document.circuit.things if thing.id not in ids)
    if private := sorted(signal for signal in shared if signal.startswith(PRIVATE)):
        raise LevelError(f"the private signal {show(private[0])} would be cut; select all the objects that use it")
    return things


def _with_private_signals(document: Document, things: Sequence[LevelObject]) -> list[LevelObject]:
    """Make private the signals that run between these objects, and nowhere else.

    In a prefab none is, since a level that places it may use any signal that is not private already.
    """
    if document.settings.prefab:
        return list(things)
    ids, taken = {thing.id for thing in things}, signals_of(things)
    inner = {*map(signal_of, things)} & {term.signal for thing in things for term in terms_of(thing)}
    inner -= signals_of(thing for thing in document.circuit.things if thing.id not in ids)
    names: dict[str, str] = {}
    for signal in sorted(each for each in inner - signals_in_instances(document) if not each.startswith(PRIVATE)):
        name = PRIVATE + signal
        while name in taken:
            name = PRIVATE + name
        taken.add(name)
        names[signal] = name
    return [with_signal_names(thing, names) for thing in reported(things)]


class Plan(NamedTuple):
    """A plan for turning the selection into a prefab."""

    inside: list[LevelObject]  # as they are in the prefab
    area: Box  # of the prefab
    instance: Instance
    rank: float  # of the instance
    removed: list[str]
    staying: list[LevelObject]  # the selected corridors and rooms that stay in the level


class _Planner:
    def __init__(self, document: Document) -> None:
        self._document, self._index, self._stacking = document, document.index, Stacking(document)
        self._things = _contents_of_selection(document)
        self._selected = self._index.named(thing.id for thing in self._things)
        self._carvers: list[Carver] = of_class(self._selected, Carver).things

    def _divisions(self) -> Iterator[tuple[list[LevelObject], list[LevelObject]]]:
        """Yield what goes into the prefab and which corridors and rooms stay in the level, the better way first.

        A corridor that cuts solids on both sides is in both. Cutting a solid in the prefab and then again in the level
        may round it another way, so the second way leaves every corridor that cuts anything in the level alone.
        """
        stacking, everything = self._stacking, self._index.everything()
        others = everything.where(~np.isin(everything.slots, self._selected.slots))
        cuts_other, cuts_own = (
            {each.id: cut for each in self._carvers if (cut := stacking.first_cut(each, stacking.rank_of(each), among))}
            for among in (others, self._selected)
        )
        inside = [thing for thing in self._things if thing.id in cuts_own or thing.id not in cuts_other]
        if not inside:
            carver, solid = self._things[0], label(cuts_other[self._things[0].id])
            raise LevelError(
                f"{label(carver)} cuts {solid}, but a prefab's {carver.type}s cut only its own solids; "
                f"select {solid} too"
            )
        yield inside, [each for each in self._carvers if each.id in cuts_other]
        if cuts_own:
            cutting = cuts_own | cuts_other
            yield (
                [each for each in inside if each.id not in cutting],
                [each for each in self._carvers if each.id in cutting],
            )

    def _rank(self, inside: list[LevelObject], staying: list[LevelObject]) -> float:
        """Return a rank at which the level's corridors cut the solids that they cut now. Raises LevelError."""
        stacking, ids, kept = self._stacking, {thing.id for thing in inside}, {thing.id for thing in staying}
        leaving = self._index.named(ids - kept)
        constraints = stacking.ties(leaving)
        for carver in of_class(self._index.touching(bounds_of_all(leaving.extents)), Carver).things:
            if carver.id in kept or carver.id not in ids:
                rank = stacking.rank_of(carver)
                constraints += [
                    Constraint(rank, carver, thing)
                    for thing in stacking.crossed_by(carver, leaving)
                    if carver.id not in ids or stacking.rank_of(thing) > rank  # its copy cuts those below it
                ]
        return stacking.rank_for(inside[-1], constraints, kept)

    def _instance(self, layer: str) -> Instance:
        """Return it with an id from which no part and no private signal gets a name that is in use."""
        document = self._document
        names = [*self._index.slots, *(signal.removeprefix(PRIVATE) for signal in signals_of(document.circuit.things))]
        key = document.id_source(*(name.partition("/")[0] for name in names if "/" in name)).new(Instance.type)
        return Instance(id=key, prefab=_UNSAVED, x=0, y=0, layer=layer, group="/".join(scope_of(document)))

    def _plans(self, cell: int) -> Iterator[Plan]:
        """Yield the ways to do it, the best first. Curves and cuts may round another way when they are moved.

        The prefab's (0, 0) is a point of the grid, so that what was on the grid stays on it in every instance.
        """
        ways, conflict = [], None
        for inside, staying in self._divisions():
            try:
                ways.append((inside, staying, self._rank(inside, staying)))
            except LevelError as error:
                conflict = conflict or error
        if conflict and not ways:
            raise conflict
        for step in ((0, 0), (cell, cell), (-cell, 0), (0, -cell), None):
            for inside, staying, rank in ways:
                stack, kept = self._index.named(thing.id for thing in inside), {thing.id for thing in staying}
                origin = ORIGIN if step is None else add(on_grid(middle_of(stack.bounds), cell), step)
                back = subtract(ORIGIN, origin)
                yield Plan(
                    [moved(thing, back, layer="") for thing in reported(_with_private_signals(self._document, inside))],
                    box_sum(bounds_of_all(stack.bodies), box_around([back], _MARGIN)),
                    placed_at(self._instance(inside[-1].layer), origin),
                    rank,
                    [key for key in stack.ids if key not in kept],
                    staying,
                )

    def plan(self, cell: int) -> Plan:
        assets = self._document.assets
        for instance in self._selected.of_type(Instance.type).things:
            if isinstance(fault := size_of_instance(instance, assets), str):
                raise LevelError(f"leave out {label(instance)} or mend it first, since its prefab {fault}")
        self._stacking.require_resolved(self._things)
        for plan in self._plans(cell):
            prefabs = {**assets.prefabs, _UNSAVED: with_checked_objects(Level(size=(1, 1)), plan.inside)}
            changes = {**dict.fromkeys(plan.removed), plan.instance.id: Ranked(plan.rank, plan.instance)}
            if (
                changed := part_changed_by(self._document, changes, dataclasses.replace(assets, prefabs=prefabs))
            ) is None:
                return plan
        assert changed is not None
        raise LevelError(
            f"{label(changed)} would not play exactly as it does now; "
            "select every corridor and room that cuts it too, or leave it out"
        )


def plan_prefab(document: Document, cell: int) -> Plan:
    """Find how to make a prefab of the selection so that the level plays as before. Raises LevelError."""
    planner = _Planner(document)
    return run_with_progress("Make Prefab", lambda: planner.plan(cell))


def make(document: Document, name: str, file: Path, plan: Plan) -> None:
    """Write the plan's prefab as a new file, and put an instance in. Raises LevelError, and then does neither."""
    stamp, earlier_stamp, inside = instance_of(document, file), document.stamp, plan.inside
    blank = with_area(Level(name=name, size=(1, 1), player=document.settings.player, prefab=True), plan.area)

    def write() -> None:
        write_prefab(altered(blank, objects=tuple(inside)), file, document.assets, undo)

    instance = altered(plan.instance, prefab=stamp.prefab)
    with all_or_nothing() as undo:
        run_with_progress(f"Saving {file.name}", write, writes=True)
        document.set_stamp(stamp)  # first, so that the instance never lacks its prefab
        undo.callback(document.set_stamp, earlier_stamp)
        ranks = {instance.id: plan.rank}
        document.commit("Make Prefab", [instance], remove=plan.removed, ranks=ranks, select=[instance.id])
