"""The signals that crates send at tick 0, by standing on hold switches."""

from collections.abc import Callable, Iterable, Sequence

from ropewright._kinds import rules_of
from ropewright._kinds.kind import disc_of, figure_of
from ropewright._kinds.switch import Switch
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.shapes import outline_of, swept_bounds
from ropewright._model.wiring import senders_by_signal
from ropewright._sim.conditions import all_of
from ropewright._sim.crates.plates import Plate, lies_under
from ropewright._sim.geometry.lattice import ORIGIN, Box
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.markers.figure import MarkerFigure
from ropewright._sim.state import GameState

SolidsNear = Callable[[Box], Sequence[Solid]]  # the valid solids that may ever meet a box, in file order


def _is_pressed(sender: LevelObject, solids_near: SolidsNear) -> bool:
    if not (isinstance(sender, Switch) and sender.mode == "hold" and (rules := rules_of(sender))):
        return False
    crates = [Outline(outline_of(solid)) for solid in solids_near(swept_bounds(sender)) if solid.pushable]
    disc, figure = disc_of(sender), figure_of(sender, rules)
    return lies_under(GameState(ORIGIN, None, []), Plate(disc, figure and MarkerFigure(disc, figure)), crates)


def pressed_at_first(things: Iterable[LevelObject], solids_near: SolidsNear) -> set[str]:
    """Return the facts that crates give to conditions. `things` are resolved, and include every sender."""
    facts = set[str]()
    for signal, senders in senders_by_signal(things).items():
        if any(pressed := [_is_pressed(sender, solids_near) for sender in senders]):
            facts |= {signal, all_of(signal)} if all(pressed) else {signal}
    return facts
