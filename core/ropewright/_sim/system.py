"""The hooks through which a kind of object takes part in a game. Only `start` and `markers` must be overridden."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ropewright._sim.data import Disc
from ropewright._sim.footing import Footing
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import Box, Point
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.markers.places import Places
from ropewright._sim.mover import Mover, Passage
from ropewright._sim.overlays import Overlay
from ropewright._sim.state import GameState
from ropewright._sim.systems.hands import Offer

if TYPE_CHECKING:
    from ropewright._sim.leg import Leg
    from ropewright._sim.world import World

Row = TypeVar("Row")
Value = TypeVar("Value")


class MarkerState(NamedTuple):
    """The state of one marker at one tick, as far as it can be seen."""

    id: str
    centre: Point
    zone_centre: Point
    is_alert: bool  # It minds the player, or it is a switch that is on, or a receiver that is filled.
    is_dim: bool  # It does not count yet, or it is switched off.
    facing: Point | None = None  # A marker without a direction of its own faces the player.
    time_left: float | None = None  # This is the share of its time for which a timed switch will stay on.
    pivot: Point | None = None  # This is the centre of its orbit, if that travels along a path.
    angle: int = 0  # Its area has turned this far about its centre.


class SightLine(NamedTuple):
    start: Point
    end: Point
    is_clear: bool  # it reaches the player


class System(Generic[Row, Value]):
    """The rules of one kind. A system has a row for each object, and keeps all that changes in one immutable value."""

    cause = ""  # This is the cause of a loss to one of its hazards.
    is_ground = False  # The one system that sets this is asked for the player's `footing`.

    def __init__(self, rows: list[Row], slot: int) -> None:
        self.rows, self._slot = rows, slot
        self.places = Places([])  # A system whose markers may move or have an area gives their discs here.

    def value(self, state: GameState) -> Value:
        value: Value = state.values[self._slot]
        return value

    def store(self, state: GameState, value: Value) -> None:
        state.values[self._slot] = value

    def start(self, tick: int) -> Value:
        """Return the value for objects that come into play at this tick."""
        raise NotImplementedError

    def follow_edit(self, state: GameState, earlier_rows: list[Row]) -> None:
        """Make `state.anchor` and `state.supply` follow a live edit, before the rope is fitted to the edited level."""

    def carry_over(self, world: "World", state: GameState, earlier_rows: list[Row]) -> None:
        """Make the value fit the present rows after a live edit. It is still that of the earlier rows."""
        self.store(state, self.start(state.tick))

    def movers(self) -> list[Mover]:
        return self.places.movers()

    # A tick, in order. Once the game has ended, only `feel_crates` and `end_tick` are still called.

    def footing(self, world: "World", state: GameState) -> Footing | None:
        """Return how the ground changes the player's walk in the tick that is about to begin, if it does."""
        return None

    def after_solids(self, world: "World", state: GameState, passages: Sequence[Passage]) -> None:
        pass

    def strike_time(self, world: "World", state: GameState) -> int | None:
        """Return when within the tick `before_player` will end the game, if it will. The markers move meanwhile."""
        return None

    def before_player(self, world: "World", state: GameState) -> None:
        pass

    def after_push(self, world: "World", state: GameState, pieces: Sequence[Outline], step: Point) -> None:
        """React to the step that a crate has made during the player's walk. `pieces` are its outlines before it."""

    def after_player(self, world: "World", state: GameState) -> None:
        pass

    def feel_crates(self, world: "World", state: GameState) -> None:
        """React to the crates where they stand. A level with crates calls this at tick 0 and after a live edit too."""

    def end_tick(self, state: GameState) -> bool:
        """Return whether a retry should come back to this tick."""
        return False

    def sending(self, state: GameState) -> frozenset[object]:
        """Return a set that holds the id of each of its senders that is on, and of none that is off."""
        return frozenset()

    # Each leg of the player's walk, in order. A mover may also make the player walk, and markers pass on a leg too.

    def hazards(self, world: "World", state: GameState, box: Box) -> Sequence[Disc]:
        """Return the discs that kill, or at least those that meet the box."""
        return ()

    def offers(self, state: GameState, leg: "Leg") -> Sequence[Offer]:
        """Return the cargo that it could give or take. It learns from `leg.handovers` which of that happens."""
        return ()

    def ready_time(self, state: GameState, leg: "Leg") -> int | None:
        """Return from when on this leg its objects let a goal count, or None if they do not."""
        return 0

    def cut_short(self, world: "World", state: GameState, leg: "Leg") -> None:
        """End the leg earlier than any hazard has, by `leg.stop` for the end of the game or by `leg.jump`."""

    def visit(self, state: GameState, leg: "Leg") -> None:
        """React to the leg, whose end is now settled."""

    # For those who watch. No rule reads these.

    def describe(self, world: "World", state: GameState, is_brief: bool) -> dict[str, Any]:
        """Return its keys of the public state, in pixels. A brief one may leave long lists empty."""
        return {}

    def markers(self, world: "World", state: GameState) -> list[MarkerState]:
        raise NotImplementedError

    def placed(self, state: GameState, row: int, marker: MarkerState) -> MarkerState:
        """Return the state of this row's marker, moved from its drawn place to where it is now."""
        figure = self.places.figures.get(row)
        if figure is None or figure.mover is None:
            return marker
        name, _, _, is_alert, is_dim, facing, time_left, _, _ = marker
        pose = figure.pose(state, state.marker_time)
        centre, pivot = figure.centre(pose), figure.travelling_pivot(pose)
        return MarkerState(name, centre, centre, is_alert, is_dim, facing, time_left, pivot, pose[1] % TURN)

    def left(self, state: GameState) -> int:
        """Return how many of its objects the goal still waits for."""
        return 0

    def refusal(self, world: "World", state: GameState, name: str) -> str:
        """Return the words for a player who is on this object, if it is one of its own that waits for something."""
        return ""

    def bullet_count(self, state: GameState) -> int:
        """Return how many bullets it has in flight. While it has any, its hazards are drawn as bullets."""
        return 0

    def overlays(self, row: Row, marker: MarkerState) -> list[Overlay]:
        """Return what is drawn round one of its objects to explain the rule.

        It may read only these two arguments, since the canvas and pictures also ask it about markers at rest.
        """
        return []

    def sight_lines(self, world: "World", state: GameState) -> list[SightLine]:
        return []

    def tally(self, world: "World", state: GameState) -> frozenset[object]:
        """Return a set that gains a member when something happens that is worth a mark on a timeline."""
        return frozenset()


def still_marker(disc: Disc, is_dim: bool) -> MarkerState:
    return MarkerState(disc.id, disc.centre, disc.centre, False, is_dim)
