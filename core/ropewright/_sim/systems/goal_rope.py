"""The rope's part in a win: it must be on every must-touch solid, in order, and on no must-avoid solid."""

from ropewright._sim.rope.contacts import first_contact
from ropewright._sim.rope.rope import Rope
from ropewright._sim.world import World


def lets_goal_count(world: World, rope: Rope | None) -> bool:
    if not all(world.is_whole_counted(key, rope) for key in world.must_touch) or out_of_order(world, rope):
        return False
    return not any(world.is_touched(key, rope) for key in world.must_avoid)


def counted_ids(world: World, rope: Rope | None) -> list[str]:
    """Return the ids of the must-touch solids whose touch counts."""
    return list(dict.fromkeys([world.solids[key].id for key in world.must_touch if world.is_counted(key, rope)]))


def forbidden_ids(world: World, rope: Rope | None) -> list[str]:
    """Return the ids of the must-avoid solids that the rope is on."""
    return list(dict.fromkeys([world.solids[key].id for key in world.must_avoid if world.is_touched(key, rope)]))


def rope_refusal(world: World, rope: Rope | None) -> str:
    """Return the words for a player whose rope touches the wrong solid, or the right one without enough turn."""
    if forbidden_ids(world, rope):
        return "Not open: the rope is on a no-entry pillar"
    for key in world.must_touch:
        if key in world.wraps and world.is_touched(key, rope) and not world.is_counted(key, rope):
            return "Not open yet: wind the rope as the arrow shows"
    return ""


def out_of_order(world: World, rope: Rope | None) -> list[int]:
    """Return the solids that the rope meets before it has met all those of a lower order."""
    if not (rope and world.orders):
        return []
    line, never = rope.points(), (rope.count, 0)
    places = {
        key: (world.is_counted(key, rope) and first_contact(line, world.obstacles.outlines[key])) or never
        for key in world.orders
    }
    places = {key: min([places[piece] for piece in world.pieces(key)]) for key in world.orders}
    latest: dict[int, tuple[int, int]] = {}  # for each order, where the rope has met all its solids
    for key, order in world.orders.items():
        latest[order] = max(latest.get(order, places[key]), places[key])
    due, furthest = {}, (0, 0)
    for order in sorted(latest):
        due[order], furthest = furthest, max(furthest, latest[order])
    return [key for key, order in world.orders.items() if places[key] < due[order] and key == world.pieces(key)[0]]
