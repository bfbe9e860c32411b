"""The wiring's part of a tick: listeners read the signals as it begins, and senders set them as it ends."""

from itertools import pairwise

from ropewright._sim.conditions import all_of, holds
from ropewright._sim.cutting.cuts import cut_by_tightening
from ropewright._sim.geometry.lattice import boxes_meet, segment_box, subtract
from ropewright._sim.geometry.outline import wedges_at
from ropewright._sim.geometry.overlap import overlap
from ropewright._sim.geometry.wedges import can_pass
from ropewright._sim.rope.contacts import touches
from ropewright._sim.rope.crossing import crossed_stretch
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.tighten import Pull, tightened
from ropewright._sim.state import Ending, GameState
from ropewright._sim.world import World


def send_signals(world: World, state: GameState) -> None:
    sending: set[object] = {
        world.solids[key].id for key in world.wiring.sending_solids if world.is_counted(key, state.rope)
    }
    for system in world.active:
        sending = sending.union(system.sending(state))
    facts = []
    for signal, senders in world.wiring.senders:
        count = len([sender for sender in senders if sender in sending])
        if count == len(senders):
            facts += [signal, all_of(signal)]
        elif count:
            facts.append(signal)
    if world.cutting and state.signals != frozenset(facts):
        state.is_rope_new = True  # A blade that lies on the rope may have been switched on.
    state.sending, state.signals = sending, frozenset(facts)


def start_drives(world: World, state: GameState) -> None:
    """Settle how far each motion and spin that has a condition goes in this tick."""
    state.spans = {drive.control.name: drive.next_span(state, drive.control) for drive in world.drives if drive.control}


def work_doors(world: World, state: GameState) -> None:
    """Open and shut the doors. They open first, all at once, so that the rope is out of the way of those that shut."""
    due = [key for key, condition in world.wiring.doors if holds(condition, state.signals)]
    if due == state.open:
        return
    opening = [key for key in due if key not in world.obstacles.absent]
    if opening:
        _open(world, state, opening)
    for key in state.open if state.ending is None else ():
        if key not in due and key == world.pieces(key)[0]:
            earlier = state.open
            if not all(_try_to_shut(world, state, piece) for piece in world.pieces(key)):
                _set_open(world, state, earlier)


def _set_open(world: World, state: GameState, keys: list[int]) -> None:
    state.open = sorted(keys)
    world.leave_out(keys)


def _open(world: World, state: GameState, keys: list[int]) -> None:
    earlier, rope = state.open, state.rope
    holding = [key for key in keys if world.is_touched(key, rope)]
    _set_open(world, state, earlier + keys)
    if rope and holding:
        pulls: list[Pull] | None = [] if world.cutting else None
        line = tightened(rope.points(), world.obstacles, pulls)
        if not world.can_cross and crossed_stretch(line, rope.points()):
            _set_open(world, state, earlier)
            state.ending = Ending("crossed", world.solids[holding[0]].id)
        else:
            state.rope, state.is_rope_new = rope.rerouted(line), True
            if pulls and (blade := cut_by_tightening(world, state, rope, pulls)):
                state.ending = Ending("cut", blade)


def _try_to_shut(world: World, state: GameState, key: int) -> bool:
    """Shut a door, and return whether it may stay shut. A mere touch allows that, unless it kills, cuts or traps."""
    door, solid, rope = world.obstacles.outlines[key], world.solids[key], state.rope
    if door.compare_distance(state.player, world.radius) < (1 if solid.deadly or not world.radius else 0):
        return False
    if world.crates and any(
        each.key in world.crates and overlap(each, door) for each in world.obstacles.near(door.box)
    ):
        return False
    _set_open(world, state, [other for other in state.open if other != key])
    return not (rope and ((solid.cuts_rope and touches(rope, door)) or _is_trapped(world, rope, key)))


def _is_trapped(world: World, rope: Rope, key: int) -> bool:
    """Return whether the rope runs through this solid, or between it and one that it touches."""
    box, line = world.obstacles.outlines[key].box, rope.points()
    if any(boxes_meet(segment_box(a, b), box) and not world.can_see(a, b) for a, b in pairwise([*line, line[-1]])):
        return True
    near = world.obstacles.near(box)
    return any(
        boxes_meet(segment_box(b, b), box) and not can_pass(wedges_at(near, b), subtract(a, b), subtract(c, b))
        for a, b, c in zip(line, line[1:], line[2:], strict=False)
    )
