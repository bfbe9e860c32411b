"""The table of tools: one for each kind of object, and a few of their own."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ropewright._api.objects import KINDS, Kind
from ropewright_editor.document.points import can_have_area
from ropewright_editor.tools.cargo import CargoTool, ReceiverTool
from ropewright_editor.tools.last_used import AS_AREA, BRUSH
from ropewright_editor.tools.lines import CorridorTool, WallTool
from ropewright_editor.tools.placing import LinkTool, PatrolTool, PointTool, RadialTool, RectTool, StampTool, TextTool
from ropewright_editor.tools.ready_made import CrateTool, CrossTool, DoorTool, PatrolRowTool, TimedSwitchTool
from ropewright_editor.tools.regions import AreaTool, FloorTool, RoomTool
from ropewright_editor.tools.rooms import BrushTool
from ropewright_editor.tools.select import SelectTool
from ropewright_editor.tools.spin import SpinTool
from ropewright_editor.tools.tool import Tool, ToolContext
from ropewright_editor.tools.tracing import OutlineTool, PathTool, RulerTool
from ropewright_editor.tools.wire import WireTool

_GESTURES = {"box": RectTool, "radial": RadialTool, "patrol": PatrolTool, "link": LinkTool, "point": PointTool}


class ToolEntry(NamedTuple):
    title: str
    key: str
    make: Callable[[ToolContext], Tool]
    synonyms: str


def _disc_or_area_tool(context: ToolContext, kind: Kind) -> Tool:
    return AreaTool(context, kind) if context.last_used.get(AS_AREA, kind.name) else RadialTool(context, kind)


def _entry_for(kind: Kind) -> ToolEntry:
    make: Callable[[ToolContext], Tool]
    make = OutlineTool if kind.tool.gesture == "outline" else partial(_GESTURES[kind.tool.gesture], kind=kind)
    if can_have_area(kind.record):
        make = partial(_disc_or_area_tool, kind=kind)
    return ToolEntry(kind.name.capitalize(), kind.tool.key, make, kind.tool.synonyms)


def _placing(group: str) -> dict[str, ToolEntry]:
    return {
        name: _entry_for(kind)
        for name, kind in KINDS.items()
        if kind.tool.group == group and kind.tool.gesture != "own"
    }


def _own(kind: str, key: str, make: Callable[[ToolContext], Tool]) -> dict[str, ToolEntry]:
    return {kind: ToolEntry(kind.capitalize(), key, make, KINDS[kind].tool.synonyms)}


# The tool bar has one button for each group.
TOOL_GROUPS = {
    "Select": {"select": ToolEntry("Select", "S", SelectTool, "move pointer arrow scale resize nodes")},
    "Rooms": _own("room", "F", RoomTool)
    | {BRUSH: ToolEntry("Room Brush", "Shift+B", BrushTool, "paint erase cells tiles grid dig")}
    | _own("corridor", "D", CorridorTool)
    | _own("floor", "Shift+G", FloorTool),
    "Walls": _placing("solids")
    | _own("wall", "W", WallTool)
    | {"crate": ToolEntry("Crate", "Shift+C", CrateTool, "pushable box block sokoban")},
    "Hazards": _placing("hazards")
    | {
        "patrols": ToolEntry("Row of Patrols", "Shift+P", PatrolRowTool, "orbs enemies balls lane hazard"),
        "cross": ToolEntry("Spinning Cross", "Shift+X", CrossTool, "spinner windmill propeller rotating hazard"),
    },
    "Start and Goal": _placing("markers"),
    "Items": _placing("items")
    | {"cargo": ToolEntry("Cargo", "Shift+H", CargoTool, "battery parcel carry haul deliver")}
    | _own("receiver", "Shift+K", ReceiverTool),
    "Switches and Doors": _placing("signals")
    | {
        "timed-switch": ToolEntry("Timed Switch", "Shift+I", TimedSwitchTool, "timer countdown clock button"),
        "door": ToolEntry("Door", "Shift+D", DoorTool, "gate lock barrier"),
        "wire": ToolEntry("Wire", "E", WireTool, "connect link signal door gate"),
    },
    "Motion": {
        "path": ToolEntry("Path", "M", PathTool, "motion patrol waypoints animate"),
        "spin": ToolEntry("Spin", "N", SpinTool, "rotating orbit pivot windmill"),
    },
    "Text": _own("text", "Shift+T", TextTool),
    "Place": {"stamp": ToolEntry("Place", "V", StampTool, "stamp prefab instance entity library")},
    "Ruler": {"ruler": ToolEntry("Ruler", "U", RulerTool, "measure distance")},
}
TOOLS = {name: entry for group in TOOL_GROUPS.values() for name, entry in group.items()}
