"""The guided level, whose strip gives one instruction at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import shapely
from PySide6.QtCore import QObject

from ropewright import Goal, Level, Motion, Orb, Pickup, Rect, Room, Start
from ropewright_editor.document.document import Document
from ropewright_editor.files.templates import DODGING_GAME, named
from ropewright_editor.keys import key_name
from ropewright_editor.look.notices import Notice
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

# This is drawn on the start screen, to show what the steps lead to.
GUIDED_SAMPLE = Level(
    size=(400, 225),
    player=DODGING_GAME.level.player,
    objects=(
        Rect(id="rock1", x=0, y=0, width=400, height=225),
        Room(id="room1", points=((25, 35), (375, 35), (375, 190), (25, 190))),
        Start(id="start", x=65, y=112),
        Orb(id="orb1", x=160, y=60, motion=Motion(path=((0, 105),), speed=120)),
        Pickup(id="pickup1", x=240, y=112),
        Goal(id="goal1", x=335, y=112),
    ),
)
_SKIP = "Skip"


class Step(NamedTuple):
    command: str  # Its first shortcut takes the place of {} in the instruction.
    instruction: str
    is_drawn: Callable[[Document], bool] = lambda _: False

    @property
    def text(self) -> str:
        return self.instruction.format(key_name(COMMANDS[self.command].keys[0]))


def _has_walls(document: Document) -> bool:
    """Return whether there is a wall of any sort. Rooms count once neither the start nor the goal is left in rock."""
    if rooms := [shapely.Polygon(each.points) for each in document.of_type("room") if isinstance(each, Room)]:
        ends = [each for kind in ("start", "goal") for each in document.of_type(kind) if isinstance(each, Start | Goal)]
        return all(shapely.contains_xy(rooms, end.x, end.y).any() for end in ends)
    return any(document.of_type(kind) for kind in ("corridor", "wall", "rect", "polygon", "pillar"))


def _has_patrol(document: Document) -> bool:
    return any(isinstance(thing, Orb) and thing.motion for thing in document.of_type("orb"))


_WIN = Step("play.start", "Press {} to play. Steer with the arrow keys, take the pickup, and reach the flag.")
_SHIP = Step("file.ship", "You can ship it now: press {}, and the level becomes one web page.")
STEPS = (
    Step("tool.room", "Press {}, and drag a room round both the player and the flag.", _has_walls),
    Step("tool.orb", "Press {}, and drag across the room, from where a patrol starts to where it turns.", _has_patrol),
    Step(
        "tool.pickup",
        "Press {}, and click in the room to place a pickup, the coin of this game.",
        lambda each: bool(each.of_type("pickup")),
    ),
    _WIN,
    _SHIP,
)
_END = Step("project.new", "That is all it takes. Press {} to begin a game of your own.")


class Guide(QObject):
    """Follows one level through the steps. What is drawn is read from the level, so Undo brings its step back."""

    def __init__(self, tab: LevelTab, project: OpenProject) -> None:
        super().__init__(tab)
        self._document, self._project, self._passed = tab.document, project, set[Step]()
        self.step: Step | None = None
        self.strip = Notice()
        tab.add_under_canvas(self.strip)
        self._document.changed.connect(self._show)
        self._show()

    def _is_done(self, step: Step) -> bool:
        return step in self._passed or step.is_drawn(self._document)

    def note(self, step: Step) -> None:
        """Count a win or a shipment. The steps that were done by then stay done, whatever is edited later."""
        if self.step is step:
            self._passed.update(STEPS[: STEPS.index(step) + 1])
            self._show()

    def _skip(self) -> None:
        assert self.step is not None
        self._passed.add(self.step)
        self._show()

    def _show(self) -> None:
        step = next((each for each in STEPS if not self._is_done(each)), _END)
        if step is self.step or (self.step and self.strip.isHidden()):  # A strip that was closed stays so.
            return
        self.step = step
        if step is _END:
            self.strip.say(step.text, {})
        else:
            text = f"{STEPS.index(step) + 1} of {len(STEPS)}.  {step.text}"
            if step is _SHIP and self._project.levels and self._document.path not in self._project.levels:
                text += " Choose this level alone, since another game is open."
            self.strip.say(text, {_SKIP: self._skip}, lasting=[_SKIP])


class GuideCommands(Feature):
    def __init__(self, services: Services, project: OpenProject, pane: PlayPane) -> None:
        super().__init__(services)
        self._project, self._pane = project, pane
        self.guides: dict[Document, Guide] = {}
        self._actions.on("help.guide", self._begin)
        self._workspace.closed.connect(lambda document: self.guides.pop(document, None))
        pane.won.connect(self._note_win)

    def _begin(self) -> None:
        tab = self._workspace.add(Document(named(DODGING_GAME.level, "My first level")))
        self.guides[tab.document] = Guide(tab, self._project)
        tab.setFocus()

    def _note_win(self) -> None:
        if guide := self.guides.get(self._workspace.document):
            guide.note(_WIN)

    def note_shipment(self, shipped: Path | Document) -> None:
        """Follow the shipping of a level alone, or of the open project's file."""
        for document, guide in self.guides.items():
            if shipped is document or (shipped == self._project.path and document.path in self._project.levels):
                guide.note(_SHIP)
