"""The words that tell a player what holds them up."""

from ropewright._scene.moment import Moment
from ropewright._sim.conditions import holds
from ropewright._sim.state import GameState
from ropewright._sim.systems.goal_rope import out_of_order
from ropewright._sim.world import World

Words = tuple[str, int | None]  # a text, and the number that its {} stands for, if it has one


def hindrance(world: World, state: GameState, moment: Moment, targets: list[str], lacks: str) -> Words:
    """Say what stopped the player, that the rope is out of order, or why the marker under the player does not count.

    `targets` are the kinds that a player is meant to get to, and `lacks` says what the counters still wait for.
    """
    if state.blocker:
        is_anchor = state.blocker[0] == state.blocker[1]
        return "The rope cannot " + ("pass over its anchor" if is_anchor else "cross itself"), None
    if moment.out_of_order:
        return "Out of order: the rope meets {} too soon", world.orders[out_of_order(world, state.rope)[0]]
    under = [
        name for kind in targets for name in world.systems[kind].places.covering(state, state.player, world.radius)
    ]
    touched = [name for name in under if name in moment.markers]
    for name in touched:
        for system in world.active:
            if refusal := system.refusal(world, state, name):
                return refusal, None
    shut = [name for name in touched if moment.markers[name].is_dim]
    return _why_shut(world, state, moment, shut[0], lacks) if shut else ("", None)


def _why_shut(world: World, state: GameState, moment: Moment, name: str, lacks: str) -> Words:
    if lacks:
        return "Not open yet: " + lacks, None
    if untouched := len({world.solids[key].id for key in world.must_touch}) - len(moment.touched):
        return "Not open yet: the rope must touch {} more", untouched
    for term in world.wiring.conditions.get(name, []):
        if not holds((term,), state.signals):
            remedy = "light all its badges" if term[1] else "turn off what its struck badge shows"
            return "Not open yet: " + remedy, None
    return "", None
