"""The state of a game, which holds all that changes during it."""

from collections.abc import Set
from typing import Any, NamedTuple

from ropewright._sim.geometry.lattice import ORIGIN, Point
from ropewright._sim.geometry.sweep import END
from ropewright._sim.rope.rope import Rope
from ropewright._sim.rope.supply import NO_CHANGES

Span = tuple[int, int]  # a drive's progress as a tick begins, and what it gains in that tick
Pose = tuple[Point, int]  # a mover's offset from its drawn place, and its angle


class Ending(NamedTuple):
    """A win, a loss or a jump, which stops the player at once. Play goes on after a jump, so no tick ends with one."""

    cause: str | None  # None for a win or a jump
    by: str  # empty if no object is to blame
    exit: Point | None = None  # where a jump puts the player


class Load(NamedTuple):
    """The piece of cargo that the player carries."""

    id: str
    cargo: str


class GameState:
    """The state of a game. Its values are replaced and never changed, so a shallow copy is a complete one."""

    __slots__ = (
        *("tick", "player", "rope", "values", "ending", "is_rope_new", "saved"),
        *("sending", "signals", "open", "spans", "blocker", "is_snug", "jump", "heading", "anchor"),
        *("marker_time", "supply", "load"),
    )

    def __init__(self, player: Point, rope: Rope | None, values: list[Any]) -> None:
        self.tick = 0
        self.player, self.rope = player, rope
        self.values = values  # one for each system
        self.ending: Ending | None = None
        self.is_rope_new = True  # it was laid, not swept into place, so it has not been tested against cutters
        self.saved: Snapshot | None = None  # where a retry goes; None for tick 0
        self.sending: Set[object] = frozenset()  # the ids of the senders that are on
        self.signals: frozenset[str] = frozenset()  # the facts that conditions read
        self.open: list[int] = []  # the keys of the doors that are gone, sorted
        self.spans: dict[str, Span] = {}  # of the drives that have a control
        self.blocker: tuple[Point, Point] | None = None  # the part of the rope that stopped the player in this tick
        self.is_snug = False  # whether the player rides in a slot that rounding makes too narrow; see `grip`
        self.jump: Point = ORIGIN  # the displacement by which a rule put the player elsewhere in the last tick
        self.heading: Point = (0, -1)  # the way that the player last tried to go, which only pictures use
        self.anchor: Point | None = None  # where a rule has tied the rope, in place of the level's own anchor
        self.marker_time = END  # how far the markers have got with this tick's move
        self.supply = NO_CHANGES  # `World.fit_player` makes the rope's limit follow it
        self.load: Load | None = None  # what the player carries; see `systems.hands`

    @property
    def status(self) -> str:
        return "playing" if self.ending is None else "lost" if self.ending.cause else "won"

    def copy(self) -> "GameState":
        twin = GameState(self.player, self.rope, [])
        twin.assign(self)
        return twin

    def assign(self, other: "GameState") -> None:
        self.tick, self.player, self.rope, self.values = other.tick, other.player, other.rope, list(other.values)
        self.ending, self.is_rope_new, self.saved = other.ending, other.is_rope_new, other.saved
        self.sending, self.signals, self.open = other.sending, other.signals, other.open
        self.spans, self.blocker, self.is_snug, self.jump = other.spans, other.blocker, other.is_snug, other.jump
        self.heading, self.anchor, self.supply = other.heading, other.anchor, other.supply
        self.marker_time, self.load = other.marker_time, other.load


class Snapshot(NamedTuple):
    state: GameState
    poses: list[Pose]  # of the moving solids and the crates
