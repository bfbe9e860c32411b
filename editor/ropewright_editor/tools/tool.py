"""The base class of the tools, with their context and their sketch."""

from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ropewright import LevelObject
from ropewright._api.fields import format_number
from ropewright._api.geometry import UNITS_PER_PIXEL, Box, Point, add, subtract
from ropewright._api.signals import Connection
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.change import MANY
from ropewright_editor.document.document import Document
from ropewright_editor.document.wiring import Need
from ropewright_editor.tools.grip import Handle, HandleDrag
from ropewright_editor.tools.last_used import LastUsed
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import Segment, Snapping

T = TypeVar("T", bound=LevelObject)


@dataclass
class ToolContext:
    """The document that tools work on, and the settings and callbacks that they work with."""

    document: Document
    snapping: Snapping
    last_used: LastUsed
    say: Callable[[str], None]  # tells the designer why nothing, or something odd, happened
    offer_wire: Callable[[Connection], None]  # shows what can be done with a wire
    open: Callable[[LevelObject], None]  # begins editing what a text says, or what an instance shows
    tick: int = 0  # at which the canvas shows movers
    need: Need = "some"  # of the terms that new wires make

    def new(self, kind: type[T], **fields: Any) -> T:
        return kind(id=self.document.id_source().new(kind.type), **self.last_used.values_for(kind) | fields)

    def add(self, thing: LevelObject) -> None:
        self.document.add(f"Add {thing.type}", [thing])


@dataclass
class Sketch:
    """The marks that the canvas draws for the tool, over the level."""

    crosshair: Point | None = None
    guides: tuple[Segment, ...] = ()
    line: list[Point] = field(default_factory=list)
    line_is_faulty: bool = False
    band: Box | None = None
    hovered: str | None = None
    wire: Connection | None = None  # one that is being drawn, or that is under the pointer
    note: str = ""  # shown beside the pointer


def pixels(units: float) -> str:
    return format_number(round(units) / UNITS_PER_PIXEL)


class Tool:
    """The base of every tool. A gesture previews its result, and ends in one commit or in `cancel`."""

    def __init__(self, context: ToolContext) -> None:
        self.context, self.document = context, context.document
        self.sketch = Sketch()
        self._press: Pointer | None = None  # where the button went down, until the gesture ends
        self._is_dragging = False

    @property
    def hint(self) -> str:
        """The status line's words for what the tool expects now."""
        raise NotImplementedError

    @property
    def is_busy(self) -> bool:
        """Whether a gesture has begun and not ended."""
        return self._press is not None

    def handles(self, zoom: float) -> list[Handle]:
        return []

    def snap(self, pointer: Pointer, ignored: Container[str] = ()) -> Point:
        point, self.sketch.guides = self.context.snapping.snap(self.document, pointer, ignored)
        return point

    def pull(self, handle: Handle, press: Pointer, pointer: Pointer, held: Collection[str]) -> Iterable[LevelObject]:
        """Previews and returns what a drag of the handle makes of the objects with the ids `held`."""
        grip = pointer._replace(at=add(handle.at, subtract(pointer.at, press.at)))
        pull = HandleDrag(
            grip, lambda: self.snap(grip, held), lambda start: self.context.snapping.length(start, grip), press
        )
        things, self.sketch.note = handle.apply(pull)
        if len(held) <= MANY:  # of more, only the note tells until the release
            things = list(things)
            self.document.show_preview(things)
        return things

    def hover(self, pointer: Pointer) -> None:
        """The pointer moved with no button down."""
        self.sketch.crosshair = self.snap(pointer)

    def unhover(self) -> None:
        """The pointer left the canvas."""
        self.sketch.hovered = self.sketch.wire = None
        self.sketch.guides = ()

    def press(self, pointer: Pointer) -> None:
        self._press = pointer

    def drag(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def double_click(self, pointer: Pointer) -> None:
        """Comes in place of the second press, and is followed by a release."""

    def confirm(self) -> None:
        """Enter was pressed."""

    def erase(self) -> bool:
        """Delete or Backspace was pressed. Returns whether the tool had something of its own to erase."""
        return False

    def take_back(self) -> None:
        """Undo was pressed in the middle of a gesture."""
        self.cancel()

    def nudge(self, step: Point, *, continues: bool) -> None:
        self.cancel()
        self.document.commit("Nudge", all_moved(self.document, step), continues=continues)

    def redraw(self) -> None:
        """The tool's options have changed."""

    def step_out(self) -> None:
        """Esc was pressed, with no gesture to cancel and no other tool to go back to."""

    def interrupt(self) -> None:
        """The focus has left, or the level was changed from elsewhere. A drag ends; clicked points are kept."""
        self.cancel()

    def leave(self) -> None:
        """The tool is being put away. Whatever work it holds becomes an undo step."""
        self.cancel()

    def cancel(self) -> None:
        self._press, self._is_dragging = None, False
        self.sketch = Sketch()
        self.document.show_preview()
