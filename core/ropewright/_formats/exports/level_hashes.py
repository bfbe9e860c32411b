"""The two hashes by which a level is known to players' progress and attempts.

The fingerprint covers all that affects play, with the objects' ids and the names of signals. Stored times and attempts
hold it, so its value must never change. The blind hash leaves out those ids and names, and so still finds a level in
which they were changed. It also ignores the stacking order wherever that only breaks ties, since Make Prefab
changes it.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ropewright._formats.exports.game_file import digest_of, fingerprint
from ropewright._game.compiler import Compiler
from ropewright._kinds import rules_of
from ropewright._kinds.floor import Floor
from ropewright._kinds.kind import figure_of
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.objects import LevelObject, Piece, Solid, is_cutting_actor
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import body_box, outline_of
from ropewright._model.wiring import with_signals_renamed
from ropewright._resolve.resolution import resolve
from ropewright._sim.data import LevelData
from ropewright._sim.geometry.grid import Grid

T = TypeVar("T", bound=LevelObject)


class _Numbering(dict[str, str]):
    """A mapping that gives each name a number, in the order in which the names are first asked for."""

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, str(len(self)))


def _standard_order(thing: LevelObject) -> tuple[Any, ...]:
    """Return a key that sorts objects by their kind and how they play, except where their order is a rule.

    Moving solids take turns in the order of the file. It also decides which of two doors shuts first, and which of two
    overlapping checkpoints counts.
    """
    if isinstance(thing, Solid):
        if thing.motion or thing.spin or thing.open_when:
            return ("changing solid",)
        return "still solid", outline_of(thing), thing.deadly, thing.cuts_rope, thing.pushable
    if not (rules := rules_of(thing)) or rules.is_ordered:
        return (thing.type,)
    nameless = replace(thing, id="-")
    return thing.type, repr(rules.compile(nameless)), is_cutting_actor(thing), repr(figure_of(nameless, rules))


def _floors_in_standard_order(floors: Iterable[Floor]) -> list[Floor]:
    """Return the floors in an order that depends only on how they play, and on which of two neighbours is on top."""
    grid, keyed = Grid[int](), list[tuple[int, str, Floor]]()
    for floor in floors:
        if rules := rules_of(floor):
            depth = 1 + max((keyed[below][0] for below in grid.query(body_box(floor))), default=0)
            grid.insert(len(keyed), body_box(floor))
            keyed.append((depth, repr(rules.compile(replace(floor, id="-"))), floor))
    return [floor for *_, floor in sorted(keyed, key=lambda entry: entry[:2])]


def blind_hash(level: Level) -> str:
    """Return a hash of how a level plays, whatever its objects and signals are called. It must have no errors."""
    revision, ids, signals = resolve(level).revision, _Numbering(), _Numbering()

    def anonymous(thing: T) -> T:
        # Only objects that the rules name get a number, so that adding a decoration changes nothing.
        if not (isinstance(thing, Solid) or rules_of(thing)):
            return thing
        whole = {"whole": ids[thing.whole]} if isinstance(thing, Piece) else {}
        return replace(with_signals_renamed(thing, signals.__getitem__), id=ids[thing.id], **whole)

    compiler = Compiler()
    ordered = sorted(
        (each for each in reported(revision.level.objects) if isinstance(each, Solid)), key=_standard_order
    )
    solids = [compiler.solid(anonymous(each)) for each in reported(ordered)]
    floors = _floors_in_standard_order(each for each in revision.dynamic_objects if isinstance(each, Floor))
    others = sorted((each for each in revision.dynamic_objects if not isinstance(each, Floor)), key=_standard_order)
    dynamic = tuple(map(anonymous, [*others, *floors]))
    setup = compiler.setup(LevelRevision.of(with_checked_objects(revision.settings, dynamic)))
    return digest_of(LevelData(setup, solids))


def level_hashes(level: Level) -> frozenset[str]:
    """Return both hashes of a level, or none if it cannot be played."""
    exact = fingerprint(level)
    return frozenset({exact, blind_hash(level)} if exact else ())
