"""Selecting, moving and reshaping."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import filterfalse

from ropewright import Corridor, Floor, Instance, LevelObject, Pillar, Room, Text, Wall
from ropewright._api.geometry import Box, Point, add, box_contains, segment_box, squared_distance, subtract
from ropewright._api.objects import Region, centre_of
from ropewright_editor.document import groups
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.document import Document
from ropewright_editor.document.points import FIELDS, PointSet
from ropewright_editor.document.stacks import of_class
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.picking import Ground, ids_in, is_backdrop, part_at, things_at, tier_of
from ropewright_editor.tools.grip import Handle, Node, handle_at
from ropewright_editor.tools.handles import handles_for
from ropewright_editor.tools.nodes import with_node_at
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.snapping import along_main_axis, corners_for
from ropewright_editor.tools.tool import Tool, ToolContext, pixels
from ropewright_editor.tools.wire import WireDrag

_PICK_REACH = 4  # screen px
_LINE_HINT = (
    "Drag to move. [ and ] set the width, and a diamond the width there. A box chooses points; a double click adds one."
)
_HINTS: dict[type, str] = {
    Wall: _LINE_HINT,
    Corridor: _LINE_HINT,
    Room: "Drag to move, or pull a handle. Double-click an edge to add a corner. Esc lets go of the room.",
    Floor: "Drag to move, or pull a handle. The handle in the middle sets its flow. Esc lets go of the floor.",
    Text: "Drag to move, or pull a handle. A double click or Enter changes what it says.",
    Instance: "Drag to move, or turn it by its handle. Click a part to override it; a double click opens the prefab.",
}


def _describe(document: Document) -> str:
    return document.selected[0].type if len(document.selection) == 1 else f"{len(document.selection)} objects"


class SelectTool(Tool):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._on_drag: Callable[[Pointer, Pointer], None] = self._stretch_band
        self._on_click: Callable[[], None] = lambda: None
        self._step_name = ""
        self._held: frozenset[str] = frozenset()  # the selection, during a drag
        self._result: Iterable[LevelObject] = ()  # of the drag so far; worked out only when it is read
        self._wiring: WireDrag | None = None  # from the selection's port
        self._hovered_handle: Handle | None = None
        self._points: PointSet | None = None  # the chosen ones, with their object as it then was
        self._pulls_points = False
        self._scope: groups.GroupPath = ()  # the group that was entered when a band began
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
            return with_key_names(self._hint_for_selection())
        return with_key_names("Click an object or drag a box to select. Shift adds; Alt picks what lies beneath.")

    def _hint_for_selection(self) -> str:
        document = self.document
        if points := self.chosen:
            count = f"{len(points.places):,} point{'s' * (len(points.places) > 1)}"
            return f"{count}. Drag or nudge; Delete removes, Shift+S smooths, Shift+F simplifies, Esc lets go."
        if scope := groups.scope_of(document):
            return f"Inside {scope[-1]}. Drag to move, or pull a handle. Esc leaves the group."
        first = document.thing(document.selection[0])
        if len(document.selection) == 1 and type(first) in _HINTS:
            return _HINTS[type(first)]
        if first.group:
            return "Drag to move, or pull a handle. A double click enters a group."
        return "Drag to move, or pull a handle. Double-click a polygon's edge or a path to add a point."

    @property
    def chosen(self) -> PointSet | None:
        """The chosen points, for as long as their object is the selection and unchanged."""
        points = self._points
        is_current = points and len(self.document.selection) == 1 and self.document.selected == [points.thing]
        return points if is_current and points and points.places else None

    def handles(self, zoom: float) -> list[Handle]:
        if self._is_dragging and not self.sketch.band:
            return []
        document = self.document
        assets = document.index.measuring_assets
        key = (document.selected_stack, id(assets), len(document.selection) == 1 and zoom, self.chosen)
        if self._handles[0] != key:
            self._handles = key, handles_for(document.selected_stack, zoom, assets, self.chosen)
        return self._handles[1]

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        return handle_at(self.handles(pointer.zoom), pointer)

    def _stack_at(self, pointer: Pointer) -> list[LevelObject]:
        return things_at(self.document, pointer.at, pointer.units(_PICK_REACH), self.context.tick)

    def hover(self, pointer: Pointer) -> None:
        self._hovered_handle = self._handle_at(pointer)
        stack = [] if self._hovered_handle else self._stack_at(pointer)
        self.sketch.hovered = stack[0].id if stack and not is_backdrop(self.document, stack[0]) else None

    def press(self, pointer: Pointer) -> None:
        document = self.document
        self._press, self._on_click, self._pulls_points = pointer, lambda: None, False
        stack = self._stack_at(pointer)
        handle = None if pointer.alt else self._handle_at(pointer)
        if handle and handle.shape == "port":
            wiring = self._wiring = WireDrag(self.context, document.selected[0])
            self._on_drag = lambda _, now: wiring.follow(now, self.sketch)
        elif handle and handle.node and handle.is_shy:
            self._on_click = partial(self._choose_point, handle.node, adds=pointer.shift)
            self._grab(document.selected[0])
        elif handle:
            self._grab_handle(handle, pointer)
        elif stack and isinstance(stack[0], Region) and not pointer.alt:
            self._press_region(stack, pointer)
        elif stack and (pointer.alt or not is_backdrop(document, stack[0])):
            self._points = None
            self._grab(self._choose(stack, pointer))
        else:
            self._begin_band(pointer, stack[0] if stack else None)

    def _press_region(self, stack: list[LevelObject], pointer: Pointer) -> None:
        """Handle a press in a room or on a floor, where a drag is a rubber band unless that is selected.

        A click lets go of the things there before it picks the room or the floor, so that a band can follow it.
        """
        document = self.document
        if any(thing.type == stack[0].type and thing.id in document.selection for thing in stack):
            self._points = None
            self._grab(self._choose(stack, pointer))
            return
        self._begin_band(pointer, None)
        unit = groups.with_their_groups(document, [stack[0].id])
        if pointer.shift:
            self._on_click = lambda: document.select([*document.selection, *unit])
        elif len(of_class(document.selected_stack, Region)) == len(document.selection) and not self._added_node(
            pointer
        ):
            self._on_click = lambda: document.select(unit)

    def _grab(self, thing: LevelObject) -> None:
        self._step_name = f"Move {_describe(self.document)}"
        self._on_drag = partial(self._move, thing)

    def _grab_handle(self, handle: Handle, pointer: Pointer) -> None:
        """Begin to drag a handle. A chosen point takes the others along; only a click singles it out or lets it go."""
        if (node := handle.node) is None:
            self._points = None
        elif handle.is_chosen:
            self._on_click = partial(self._choose_point, node, adds=pointer.shift)
        else:
            self._choose_point(node, adds=pointer.shift)
            handle = next((each for each in self.handles(pointer.zoom) if each.node == node), handle)
        self._step_name, self._on_drag, self._pulls_points = handle.verb, partial(self._pull, handle), bool(node)

    def _places_in(self, field: str) -> frozenset[int]:
        return points.places if (points := self.chosen) and points.field == field else frozenset()

    def _choose_point(self, node: Node, *, adds: bool) -> None:
        others = self._places_in(node.field) if adds else frozenset()
        self._points = PointSet(self.document.thing(node.owner), node.field, others ^ {node.place})

    def _begin_band(self, pointer: Pointer, backdrop: LevelObject | None) -> None:
        """Begin a rubber band. A click on a backdrop clears the selection, or picks the backdrop if that is empty."""
        document = self.document
        self._on_drag, self._scope = self._stretch_band, groups.scope_of(document)
        if backdrop and pointer.shift:
            self._on_click = lambda: document.select([*document.selection, backdrop.id])
        elif backdrop and not document.selection:
            self._on_click = lambda: document.select([backdrop.id])
        elif not pointer.shift and not self._added_node(pointer):  # which may be half of a double click
            self._on_click = lambda: document.select(())

    def _end_band(self, band: Box, *, adds: bool) -> None:
        """Select what the band holds: points of the one selected object, unless it seems meant for other objects."""
        document, ids = self.document, ids_in(self.document, band)
        if len(document.selection) == 1:
            (thing,), (key,) = document.selected, document.selection
            points = next((each for field in FIELDS if (each := PointSet.within(thing, field, band)).places), None)
            wants_more = box_contains(band, document.index[key].body) or (adds and not self.chosen)
            if isinstance(thing, Region):  # a band that takes in a corner by the way is meant for the things in it
                wants_more = wants_more or not all(isinstance(other, Ground) for other in document.things(ids))
            if points and not (wants_more and set(ids) - {key}):
                earlier = self._places_in(points.field) if adds else frozenset()
                self._points = points._replace(places=points.places | earlier)
                return
        self._points = None
        document.select([*(document.selection if adds else ()), *groups.with_their_groups(document, ids, self._scope)])

    def _added_node(self, pointer: Pointer) -> PointSet | None:
        """Return what a double click here would make of the selected object."""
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
        unit = groups.with_their_groups(document, [top.id])
        if pointer.shift and top.id in document.selection:
            self._on_click = lambda: document.select(filterfalse(set(unit).__contains__, document.selection))
        elif pointer.shift:
            document.select([*document.selection, *unit])
        elif chosen and tier_of(stack[chosen[0]]) == tier_of(top) and not is_backdrop(document, stack[chosen[0]]):
            self._on_click = partial(self._narrow, top, unit, pointer)
            return stack[chosen[0]]
        else:
            document.select(unit)
        return top

    def _narrow(self, top: LevelObject, unit: Sequence[str], pointer: Pointer) -> None:
        """Keep only what was clicked selected. In an instance that is so already, choose a part or let it go."""
        document = self.document
        if isinstance(top, Instance) and document.selection == (top.id,) == tuple(unit):
            key = part_at(document, top, pointer.at, pointer.units(_PICK_REACH), self.context.tick)
            document.choose_part("" if key == document.chosen_part else key)
        else:
            document.select(unit)

    def drag(self, pointer: Pointer) -> None:
        if self._press and (self._is_dragging or pointer.has_left(self._press)):
            if not self._is_dragging:
                self._held = frozenset(self.document.selection)
            self._is_dragging, self._hovered_handle, self.sketch.hovered = True, None, None
            self._on_drag(self._press, pointer)

    def _move(self, grabbed: LevelObject, press: Pointer, pointer: Pointer) -> None:
        """Preview a move of the selection. The corner nearest the press is what snaps."""
        corners = () if isinstance(grabbed, Pillar) else corners_for(grabbed)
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
        reshaped, self._result, wiring, points = self._result, (), self._wiring, self.chosen
        adds = self._press.shift
        self.cancel()
        if wiring:
            wiring.finish(pointer)
        elif band:
            self._end_band(band, adds=adds)
        elif was_dragging:
            document.commit(self._step_name, reshaped)
            self._points = points.following(document.selected[0]) if points and self._pulls_points else None
        else:
            self._on_click()

    def double_click(self, pointer: Pointer) -> None:
        document = self.document
        is_plain = not (pointer.shift or pointer.alt or self._handle_at(pointer))
        top = next(iter(self._stack_at(pointer)), None) if is_plain else None
        if top and top.id in document.selection and groups.enter(document, top):
            return
        if added := self._added_node(pointer):
            document.commit("Add point", [added.thing])
            self._points = added
        elif isinstance(top, Text | Instance) and document.selection == (top.id,):
            self.context.open(top)
        else:
            self.press(pointer)

    def confirm(self) -> None:
        if len(self.document.selection) == 1 and isinstance(text := self.document.selected[0], Text):
            self.context.open(text)

    def edit_points(self, verb: str, edit: Callable[[PointSet], LevelObject], *, continues: bool = False) -> None:
        """Commit an edit of the chosen points. Those that are left stay chosen."""
        points = self.chosen
        self.cancel()
        if points:
            self.document.commit(verb, [edit(points)], continues=continues)
            self._points = points.following(self.document.thing(points.thing.id))

    def nudge(self, step: Point, *, continues: bool) -> None:
        """Nudge the chosen points if there are any, and otherwise the selection."""
        if self.chosen:
            self.edit_points("Nudge points", lambda points: points.moved(step), continues=continues)
        else:
            super().nudge(step, continues=continues)

    def erase(self) -> bool:
        points = self.chosen
        self.edit_points("Remove point" + "s" * bool(points and len(points.places) > 1), PointSet.removed)
        return points is not None

    def step_out(self) -> None:
        if self.chosen:
            self._points = None
        else:
            groups.leave(self.document)

    def cancel(self) -> None:
        self._hovered_handle = self._wiring = None
        super().cancel()
