"""Selecting, moving and reshaping."""

from collections.abc import Callable, Iterable

from ropewright import LevelObject, Pillar, Solid
from ropewright._editor_api import Point, add, centre_of, outline_of, segment_box, squared_distance, subtract
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.document import Document
from ropewright_editor.document.picking import ids_in, things_at
from ropewright_editor.keys import with_key_names
from ropewright_editor.tools.grip import Handle, HandleDrag, Node, handle_at
from ropewright_editor.tools.handles import handles_for
from ropewright_editor.tools.nodes import with_node_at, without_node
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import along_main_axis
from ropewright_editor.tools.tool import Tool, ToolContext, pixels
from ropewright_editor.tools.wire import WireDrag

_PICK_REACH = 4  # screen px


def _describe(document: Document) -> str:
    return document.selected[0].type if len(document.selection) == 1 else f"{len(document.selection)} objects"


class SelectTool(Tool):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._press: Pointer | None = None
        self._is_dragging = False
        self._on_drag: Callable[[Pointer, Pointer], None] = self._stretch_band
        self._on_click: Callable[[], None] = lambda: None
        self._step_name = ""
        self._held: frozenset[str] = frozenset()  # the selection, during a drag
        self._result: Iterable[LevelObject] = ()  # of the drag so far; worked out only when it is read
        self._wiring: WireDrag | None = None  # from the selection's port
        self._hovered_handle: Handle | None = None
        self._node: tuple[LevelObject, Node] | None = None  # the clicked point, and its object as it then was
        self._handles: tuple[object, list[Handle]] = (None, [])

    @property
    def hint(self) -> str:
        if self._hovered_handle:
            return with_key_names(self._hovered_handle.hint)
        if self._wiring:
            return self._wiring.hint
        if self._is_dragging:
            return with_key_names("Shift keeps to one axis, Ctrl suspends snapping, Esc cancels.")
        if self.document.selection:
            return "Drag to move, or pull a handle. Double-click a polygon's edge or a path to add a point."
        return with_key_names("Click an object or drag a box to select. Shift adds; Alt picks what lies beneath.")

    @property
    def is_busy(self) -> bool:
        return self._press is not None

    @property
    def node(self) -> Node | None:
        """The clicked point, for as long as its object is the selection and unchanged."""
        return self._node[1] if self._node and self.document.selected == [self._node[0]] else None

    def handles(self, zoom: float) -> list[Handle]:
        if self._is_dragging:
            return []
        key = (self.document.selected_stack, zoom if len(self.document.selection) == 1 else None)
        if self._handles[0] != key:
            self._handles = key, handles_for(self.document.selected_stack, zoom)
        return self._handles[1]

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        return handle_at(self.handles(pointer.zoom), pointer)

    def _stack_at(self, pointer: Pointer) -> list[LevelObject]:
        return things_at(self.document, pointer.at, pointer.units(_PICK_REACH), self.context.tick)

    def hover(self, pointer: Pointer) -> None:
        self._hovered_handle = self._handle_at(pointer)
        stack = [] if self._hovered_handle else self._stack_at(pointer)
        self.sketch.hovered = stack[0].id if stack else None

    def press(self, pointer: Pointer) -> None:
        document = self.document
        self._press, self._node, self._on_click = pointer, None, lambda: None
        stack = self._stack_at(pointer)
        handle = None if pointer.alt else self._handle_at(pointer)
        if handle and handle.shape == "port":
            wiring = self._wiring = WireDrag(self.context, document.selected[0])
            self._on_drag = lambda _, now: wiring.follow(now, self.sketch)
        elif handle:
            self._step_name = handle.verb
            self._on_drag = lambda press, now: self._pull(handle, press, now)
            self._node = (document.selected[0], handle.node) if handle.node else None
        elif stack:
            grabbed = self._choose(stack, pointer)
            self._step_name = f"Move {_describe(document)}"
            self._on_drag = lambda press, now: self._move(grabbed, press, now)
        else:
            self._on_drag = self._stretch_band
            if not pointer.shift and not self._added_node(pointer):  # which may be half of a double click
                document.select(())

    def _added_node(self, pointer: Pointer) -> tuple[LevelObject, Node] | None:
        """What a double click here would make of the selected object."""
        if len(self.document.selection) != 1 or pointer.alt or self._handle_at(pointer):
            return None
        return with_node_at(self.document.selected[0], pointer.at, pointer.units(_PICK_REACH))

    def _choose(self, stack: list[LevelObject], pointer: Pointer) -> LevelObject:
        """Select on the press what a drag would move. What only a click would do waits for the release."""
        document = self.document
        chosen = [place for place, thing in enumerate(stack) if thing.id in document.selection]
        top = stack[0]
        if pointer.alt:
            beneath = stack[((chosen[-1] if chosen else 0) + 1) % len(stack)]
            document.select([*document.selection, beneath.id] if pointer.shift else [beneath.id])
            return beneath
        if pointer.shift and top.id in document.selection:
            self._on_click = lambda: document.select(key for key in document.selection if key != top.id)
        elif pointer.shift:
            document.select([*document.selection, top.id])
        elif chosen and isinstance(stack[chosen[0]], Solid) == isinstance(top, Solid):
            self._on_click = lambda: document.select([top.id])
            return stack[chosen[0]]
        else:
            document.select([top.id])
        return top

    def drag(self, pointer: Pointer) -> None:
        if self._press and (self._is_dragging or pointer.has_left(self._press)):
            if not self._is_dragging:
                self._held = frozenset(self.document.selection)
            self._is_dragging, self._hovered_handle, self.sketch.hovered = True, None, None
            self._on_drag(self._press, pointer)

    def _move(self, grabbed: LevelObject, press: Pointer, pointer: Pointer) -> None:
        """The corner nearest the press is what snaps."""
        corners = outline_of(grabbed) if isinstance(grabbed, Solid) and not isinstance(grabbed, Pillar) else ()
        anchor = min(corners, key=lambda corner: squared_distance(corner, press.at), default=centre_of(grabbed))
        wanted = pointer._replace(at=add(anchor, subtract(pointer.at, press.at)))
        step = subtract(self.snap(wanted, self._held), anchor)
        if pointer.shift:
            step = along_main_axis(step)
        self.document.show_move(step)
        self._result = all_moved(self.document, step)
        self.sketch.note = f"{pixels(step[0])}, {pixels(step[1])}"

    def _pull(self, handle: Handle, press: Pointer, pointer: Pointer) -> None:
        self._result = self.pull(handle, press, pointer, self._held)

    def _stretch_band(self, press: Pointer, pointer: Pointer) -> None:
        self.sketch.band = segment_box(press.at, pointer.at)

    def release(self, pointer: Pointer) -> None:
        if self._press is None:
            return
        self.drag(pointer)
        document, band, was_dragging = self.document, self.sketch.band, self._is_dragging
        reshaped, self._result, wiring = self._result, (), self._wiring
        self.cancel()
        if wiring:
            wiring.finish(pointer)
        elif band:
            document.select([*document.selection, *ids_in(document, band)])
        elif was_dragging:
            document.commit(self._step_name, reshaped)
        else:
            self._on_click()

    def double_click(self, pointer: Pointer) -> None:
        if added := self._added_node(pointer):
            self.document.commit("Add point", [added[0]])
            self._node = added
        else:
            self.press(pointer)

    def nudge(self, step: Point, *, continues: bool) -> None:
        """The clicked point if there is one, else the selection."""
        node = self.node
        self.cancel()
        grip = next((handle for handle in self.handles(1) if node and handle.node == node), None)
        if node is None or grip is None:
            super().nudge(step, continues=continues)
            return
        target = add(grip.at, step)
        (thing,), _ = grip.apply(HandleDrag(Pointer(target), lambda: target, lambda _: 0))
        self.document.commit(grip.verb, [thing], continues=continues)
        self._node = next(((thing, h.node) for h in self.handles(1) if h.node and h.at == target), None)

    def erase(self) -> bool:
        node = self.node
        self.cancel()
        if node:
            self.document.commit("Remove point", [without_node(self.document.thing(node.owner), node)])
        return node is not None

    def cancel(self) -> None:
        self._press, self._is_dragging, self._hovered_handle, self._wiring = None, False, None, None
        super().cancel()
