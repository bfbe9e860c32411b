"""Doors that can never open, and goals that can never switch on.

At first only the rope can send. Each round adds every other sender that the doors so far do not wall in.
Until some other door opens no other sender can come on, so when a round adds none, no other door ever opens.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._kinds import freedom_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.goal import Goal
from ropewright._model.level import Level, with_checked_objects
from ropewright._model.objects import LevelObject, Solid, label, whole_id
from ropewright._model.progress import report
from ropewright._model.revision import LevelRevision
from ropewright._model.signals import Term, read_term
from ropewright._model.wiring import senders_by_signal
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel

Senders = dict[str, list[LevelObject]]  # by signal
_MOST_NAMED = 3


def contradiction(condition: Iterable[str]) -> tuple[Term, Term] | None:
    """Return two of the condition's terms that never hold at once, if it has any."""
    terms = dict.fromkeys(map(read_term, condition))
    pairs = ((term, Term("not", term.signal)) for term in terms if term.need != "not")
    return next((pair for pair in pairs if pair[1] in terms), None)


def _may_hold(condition: tuple[str, ...], senders: Senders, usable: Container[str]) -> bool:
    """Return whether the senders with the usable ids are enough to make the condition hold."""
    for need, signal in map(read_term, condition):
        can_send = [whole_id(sender) in usable for sender in senders.get(signal, ())]
        if (need != "not" and not any(can_send)) or (need == "all" and not all(can_send)):
            return False
    return not contradiction(condition)


class Locks(NamedTuple):
    level: Level  # it plays as the original does, but these doors are walls and these goals are gone
    doors: list[Solid]
    goals: list[Goal]

    def explained(self, reason: str) -> str:
        """Return a proof about `level` in words that are true of the original."""
        facts = [f"{label(goal)} can never switch on" for goal in self.goals[:_MOST_NAMED]]
        if not self.goals or any(isinstance(thing, Goal) for thing in self.level.objects):
            facts.insert(0, reason)
        return "; ".join(facts + [f"{label(door)} can never open" for door in self.doors[:_MOST_NAMED]])


def _walled_up(level: Level, doors: list[Solid], without: Container[str] = ()) -> Level:
    walls = {door.id: replace(door, open_when=()) for door in doors}
    return with_checked_objects(level, (walls.get(t.id, t) for t in level.objects if t.id not in without))


def find_locks(level: Level) -> Locks:
    """Find the doors that never open and the goals that never switch on, in a level without errors."""
    things = LevelRevision.of(level).dynamic_objects
    doors = [thing for thing in things if isinstance(thing, Solid) and thing.open_when]
    goals = [thing for thing in things if isinstance(thing, Goal) and thing.when]
    if not (doors or goals) or freedom_of(level.objects) is None:
        return Locks(level, [], [])
    senders, has_rope = senders_by_signal(things), any(isinstance(thing, Anchor) for thing in things)
    usable = {thing.id for thing in things if isinstance(thing, Solid) and has_rope}
    shut: list[Solid] | None = None
    while shut != (shut := [door for door in doors if not _may_hold(door.open_when, senders, usable)]):
        report()
        static = StaticLevel(_walled_up(level, shut))
        prover = Prover(static)
        walled_in = {t.id for t in (*static.pickups, *static.extras) if t.id not in usable and prover.walled_in(t)}
        usable |= {thing.id for thing in things if not isinstance(thing, Solid)} - walled_in
    dark = [goal for goal in goals if not _may_hold(goal.when, senders, usable)]
    return Locks(_walled_up(level, shut, {goal.id for goal in dark}), shut, dark)
