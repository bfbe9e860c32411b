"""The table of commands, and the menus and tool bars, which are lists of their ids."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QWidget

from ropewright_editor.keys import key_name
from ropewright_editor.look.icons import icon
from ropewright_editor.tools.catalogue import TOOL_GROUPS, TOOLS

GRID_SIZES = ("4", "5", "8", "10", "16", "20", "32", "40", "64")  # px
OVERLAYS = {
    "zones": "Zones and Ranges",
    "pieces": "Convex Pieces",
    "bends": "Bends with Their Side",
    "fire": "Lines of Fire",
}
THEMES = ("system", "light", "dark")
KINDS_MENU = "All of a Kind"  # It is filled whenever it is about to show.
_SIDES = ("left", "centre", "right", "top", "middle", "bottom")


class Command(NamedTuple):
    title: str
    keys: tuple[str, ...] = ()
    icon: str = ""


COMMANDS = {
    "file.new": Command("&New Level…", ("Ctrl+N",), "new"),
    "file.open": Command("&Open…", ("Ctrl+O",), "open"),
    "file.start": Command("S&tart Screen", ("Ctrl+Shift+O",), "gallery"),
    "file.save": Command("&Save", ("Ctrl+S",), "save"),
    "file.save_as": Command("Save &As…", ("Ctrl+Shift+S",)),
    "file.export": Command("&Export…", ("Ctrl+E",), "export"),
    "file.ship": Command("S&hip…", ("Ctrl+B",), "web"),
    "file.collect": Command("Co&llect Files"),
    "play.browser": Command("Play in &Browser", ("Ctrl+Shift+F5",)),
    "file.import": Command("&Import…", ("Ctrl+Shift+I",)),
    "file.close": Command("&Close Level", ("Ctrl+W",)),
    "file.next": Command("Next Level", ("Ctrl+PgDown",)),
    "file.previous": Command("Previous Level", ("Ctrl+PgUp",)),
    "file.quit": Command("&Quit", ("Ctrl+Q",)),
    "project.new": Command("&New Project…", ("Ctrl+Shift+N",)),
    "project.open": Command("&Open Project…"),
    "project.copy": Command("Save a Copy of the Example…"),
    "project.identify": Command("Give the Game an &Id"),
    "project.close": Command("&Close Project"),
    "project.play": Command("&Play Project", ("Ctrl+F5",), "play"),
    "project.play_here": Command("Play Project from This Level"),
    "project.skip": Command("&Skip to the Next Level", ("Ctrl+F6",)),
    "project.rate": Command("Plot the Di&fficulty Curve", icon="curve"),
    "level.open": Command("Edit Level"),
    "level.new": Command("Add New &Level…", icon="add"),
    "level.add": Command("&Add Existing Levels…", icon="open"),
    "level.add_current": Command("Add the Open Level"),
    "level.duplicate": Command("&Duplicate Level", icon="duplicate"),
    "level.rename": Command("&Rename Level…"),
    "level.locate": Command("Use Another File…"),
    "level.earlier": Command("Move Level Earlier"),
    "level.later": Command("Move Level Later"),
    "level.remove": Command("Re&move from Project", icon="remove"),
    "edit.undo": Command("&Undo", ("Ctrl+Z",), "undo"),
    "edit.redo": Command("&Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
    "edit.delete": Command("&Delete", ("Del", "Backspace"), "delete"),
    "edit.cut": Command("Cu&t", ("Ctrl+X",)),
    "edit.copy": Command("&Copy", ("Ctrl+C",)),
    "edit.paste": Command("&Paste", ("Ctrl+V",)),
    "edit.paste_in_place": Command("Paste in Place", ("Ctrl+Shift+V",)),
    "edit.duplicate": Command("Duplicate", ("Ctrl+D",), "duplicate"),
    "edit.repeat": Command("Repeat…", ("Ctrl+Shift+D",)),
    "repeat.circle": Command("Repeat round a Circle…", ("Ctrl+Shift+R",)),
    "repeat.path": Command("Repeat along a Path…", ("Ctrl+Shift+L",)),
    "group.make": Command("Group", ("Ctrl+J",)),
    "group.break": Command("Ungroup", ("Ctrl+Shift+J",)),
    "line.wider": Command("Wider", ("]",)),
    "line.narrower": Command("Narrower", ("[",)),
    "line.smooth": Command("Smooth", ("Shift+S",)),
    "line.simplify": Command("Simplify", ("Shift+F",)),
    "edit.rename": Command("Re&name", ("F2",)),
    "edit.tempo": Command("Change Te&mpo"),
    "select.all": Command("Select &All", ("Ctrl+A",)),
    "select.kind": Command("Select Same &Kind", ("Ctrl+Shift+A",)),
    "select.find": Command("&Find…", ("Ctrl+F",)),
    "flip.across": Command("Flip Left to Right", ("X",), "flip-across"),
    "flip.down": Command("Flip Top to Bottom", ("Y",), "flip-down"),
    "turn.right": Command("Quarter Turn Clockwise", ("Z",), "turn"),
    "turn.left": Command("Quarter Turn Anticlockwise", ("Shift+Z",)),
    **{f"align.{side}": Command(f"Align {side.capitalize()}") for side in _SIDES},
    "distribute.across": Command("Distribute Across"),
    "distribute.down": Command("Distribute Down"),
    "stack.front": Command("Bring to Front", ("Home",)),
    "stack.up": Command("Raise", ("PgUp",)),
    "stack.down": Command("Lower", ("PgDown",)),
    "stack.back": Command("Send to Back", ("End",)),
    "solid.union": Command("Union", ("Ctrl+U",), "union"),
    "solid.subtract": Command("Subtract", ("Ctrl+Shift+U",), "subtract"),
    "solid.intersect": Command("Intersect", ("Ctrl+I",), "intersect"),
    "spin.together": Command("Spin Together", ("Q",), "spin"),
    "prefab.make": Command("Make Prefab", ("Ctrl+M",), "prefab"),
    "prefab.edit": Command("Edit Prefab", ("Ctrl+Shift+M",)),
    "prefab.detach": Command("Detach Instance"),
    "prefab.rename": Command("Rename Prefab or Image…"),
    "prefab.add": Command("Add a Prefab from a File…"),
    "image.place": Command("Place Image…", icon="image"),
    "project.style": Command("&Look…", ("Ctrl+L",), "palette"),
    "project.kinds": Command("&Kinds…"),
    "order.number": Command("Number in Order", ("Shift+O",)),
    "signal.rename": Command("Rename Signal…"),
    "signal.separate": Command("Separate Signals"),
    "view.zoom_in": Command("Zoom &In", ("Ctrl++", "Ctrl+="), "zoom-in"),
    "view.zoom_out": Command("Zoom &Out", ("Ctrl+-",), "zoom-out"),
    "view.actual_size": Command("&Actual Size", ("Ctrl+1",)),
    "view.fit": Command("&Fit Level", ("Ctrl+0",), "fit"),
    "view.grid": Command("Show &Grid", ("Ctrl+G",), "grid"),
    "view.snap_grid": Command("&Snap to Grid", ("Ctrl+Shift+G",), "snap"),
    "view.snap_objects": Command("Snap to O&bjects"),
    "view.wires": Command("Show Wi&res", ("Shift+E",), "wire"),
    "view.construction": Command("Show &Winding and Convex Pieces", ("Ctrl+Shift+W",)),
    "view.problems": Command("&Problems", ("F3",)),
    "view.reset_layout": Command("Reset Layout"),
    "reference.choose": Command("Choose Reference Image…"),
    "reference.place": Command("Place Reference Image…"),
    "reference.remove": Command("Remove Reference Image"),
    "help.palette": Command("&Command Palette…", ("Ctrl+Shift+P",)),
    "help.shortcuts": Command("&Shortcuts", ("F1",)),
    "help.guide": Command("A First &Guided Level"),
    **{f"grid.{size}": Command(f"Grid of {size} px") for size in GRID_SIZES},
    **{f"theme.{mode}": Command(f"{mode.capitalize()} Theme") for mode in THEMES},
    "play.start": Command("&Play", ("F5",), "play"),
    "play.pause": Command("P&ause", ("F7",), "pause"),
    "play.stop": Command("&Stop", ("F8",), "stop"),
    "play.here": Command("Play from &Here", ("Shift+F5",)),
    "play.step": Command("One Tick On", ("F6",), "step-on"),
    "play.back": Command("One Tick Back", ("Shift+F6",), "step-back"),
    "play.replay": Command("&Replay", ("F9",), "replay"),
    "play.slower": Command("Slower", ("Ctrl+,",)),
    "play.faster": Command("Faster", ("Ctrl+.",)),
    "play.invulnerable": Command("&Invulnerable", ("F4",), "shield"),
    "play.full_screen": Command("&Full Screen", ("F11",), "full-screen"),
    "solve.start": Command("&Solve", ("Ctrl+Return",), "solve"),
    "solve.fit": Command("&Fit Rope…"),
    "solve.review": Command("Re&view Level", ("Ctrl+Shift+Return",)),
    "solve.generate": Command("&Generate Level…"),
    "solve.reach": Command("Show &Reach", ("Ctrl+R",), "reach"),
    "run.open": Command("Open Run…"),
    "run.save": Command("Save Run…"),
    "run.choose": Command("Ma&ke This the Winning Run", ("Ctrl+K",), "proved"),
    "run.pin": Command("Pin This Run to the Canvas", icon="pin"),
    "attempts.open": Command("Open Players' Attempts…", icon="open"),
    "attempts.replay": Command("Replay the Chosen Attempt", icon="replay"),
    "attempts.close": Command("Close Players' Attempts", icon="delete"),
    "view.ghost": Command("Show the Run on the Canvas"),
    "view.losses": Command("Show Where Runs Were Lost"),
    **{f"overlay.{name}": Command(f"Show {title}") for name, title in OVERLAYS.items()},
    **{f"tool.{name}": Command(tool.title, (tool.key,), name) for name, tool in TOOLS.items()},
}

# What other editors call these commands, for searching. A name that ends in a dot stands for its whole group.
_SYNONYMS = {
    "file.new": "create map document template",
    "file.open": "load",
    "file.start": "home welcome recent gallery examples samples",
    "file.export": "tiled tmx svg png godot image again every save",
    "file.ship": "html html5 zip itch.io publish export web game project build page sources",
    "file.collect": "gather copy outside images prefabs assets package",
    "project.identify": "players progress saves identifier",
    "play.browser": "html web preview",
    "file.import": "tiled tmx svg html page inkscape figma illustrator drawing map",
    "project.": "game pack campaign",
    "level.locate": "locate missing relink replace",
    "level.earlier": "reorder up",
    "level.later": "reorder down",
    "run.choose": "keep replace proof prove solution",
    "view.ghost": "ghost trail",
    "attempts.": "heat map heatmap deaths trails playtesters analytics",
    "file.quit": "exit",
    "edit.delete": "remove erase",
    "edit.duplicate": "clone copy",
    "edit.repeat": "array grid tile tiled clones pattern step duplicate",
    "repeat.": "array clones pattern duplicate phase wave",
    "repeat.circle": "radial polar circular ring around",
    "repeat.path": "scatter curve line follow",
    "group.make": "gather bundle",
    "group.break": "break apart release",
    "line.": "wall corridor stroke",
    "line.wider": "widen thicker thickness width brush size",
    "line.narrower": "thinner thickness width brush size",
    "line.smooth": "curve spline bezier round straight corners points nodes",
    "line.simplify": "reduce decimate fewer points nodes",
    "prefab.": "component symbol template reuse",
    "prefab.make": "create new",
    "prefab.edit": "open main master",
    "prefab.detach": "unlink unpack break apart explode",
    "prefab.rename": "file picture sprite asset",
    "prefab.add": "import link library",
    "image.place": "picture sprite decoration art insert png",
    "project.style": "style palette colours colors background sprites skin",
    "project.kinds": "entities entity custom types classes fields",
    "edit.rename": "label",
    "edit.tempo": "speed faster slower timing pace scale time",
    "select.kind": "similar matching type",
    "select.find": "search filter",
    "flip.": "mirror reflect",
    "flip.across": "horizontally",
    "flip.down": "vertically",
    "turn.": "rotate rotation 90",
    "turn.right": "right cw",
    "turn.left": "left ccw counterclockwise counter-clockwise",
    "align.centre": "center horizontally",
    "align.middle": "center centre vertically",
    "distribute.": "spacing space evenly tidy",
    "distribute.across": "horizontally",
    "distribute.down": "vertically",
    "stack.": "z-order depth",
    "stack.front": "raise top",
    "stack.up": "bring forward up",
    "stack.down": "send backward down",
    "stack.back": "lower bottom",
    "solid.": "boolean",
    "solid.union": "merge combine join unite weld add",
    "solid.subtract": "difference cut out hole minus",
    "solid.intersect": "intersection overlap crop clip",
    "spin.together": "rotating orbit pivot windmill ring",
    "order.number": "sequence",
    "view.problems": "errors warnings issues",
    "view.wires": "signals connections links",
    "view.actual_size": "zoom 100% 1:1 normal reset",
    "view.fit": "zoom page map view all",
    "view.snap_grid": "snapping magnet",
    "view.snap_objects": "snapping magnet smart guides",
    "view.reset_layout": "panels docks workspace default",
    "reference.": "background picture trace underlay",
    "help.guide": "tutorial learn tour walkthrough",
    "help.shortcuts": "keyboard keys hotkeys bindings",
    "theme.": "appearance mode colours colors",
    "play.start": "run test preview",
    "play.step": "step frame forward",
    "play.back": "step frame rewind",
    "play.slower": "speed",
    "play.faster": "speed",
    "play.invulnerable": "god mode cheat invincible",
    "play.full_screen": "fullscreen",
    "solve.start": "check verify winnable",
    "solve.fit": "least shortest length slack",
    "solve.review": "rate rating difficulty shortcuts dead weight bot",
    "solve.generate": "random procedural seed new",
    "project.rate": "rate rating pacing",
    "tool.": "tool",
    **{f"tool.{name}": tool.synonyms for name, tool in TOOLS.items()},
}


def synonyms_of(name: str) -> str:
    return " ".join(_SYNONYMS.get(key, "") for key in (name, name.partition(".")[0] + "."))


# In a layout, "|" is a separator and ">Title" the submenu of that name, with "_" for a space.
_TOOLS = {title: " ".join(f"tool.{name}" for name in group) for title, group in TOOL_GROUPS.items()}
_TOOL_MENUS = {title: layout for title, layout in _TOOLS.items() if " " in layout}
MAIN_BAR = """edit.undo edit.redo | view.grid view.snap_grid view.fit | play.start play.pause play.stop |
    solve.start | file.ship"""
LABELLED = "play.start", "solve.start", "file.ship"  # These show their titles in the main bar.
_ARRANGE = """group.make group.break | >Flip_and_Turn >Align >Stacking >Line >Combine | spin.together order.number |
    >Prefab"""
CONTEXT_MENU = """play.here | edit.cut edit.copy edit.paste edit.duplicate >Repeat edit.delete | select.kind |
    >Flip_and_Turn >Line >Combine >Prefab >Arrange"""
LEVEL_LIST_BAR = "level.new level.remove project.play file.ship"
_ADD_LEVELS = "level.new level.add level.add_current"
_CHANGE_LEVEL = """level.duplicate level.rename level.locate level.earlier level.later level.remove"""
LEVEL_LIST_MENU = f"level.open project.play_here | {_CHANGE_LEVEL} | {_ADD_LEVELS}"
# These keys work while the Project panel's list has the keyboard.
LEVEL_LIST_KEYS = {
    "level.open": ("Return", "Enter"),
    "level.duplicate": COMMANDS["edit.duplicate"].keys,
    "level.rename": COMMANDS["edit.rename"].keys,
    "level.earlier": ("Ctrl+Left", "Ctrl+Up"),
    "level.later": ("Ctrl+Right", "Ctrl+Down"),
    "level.remove": COMMANDS["edit.delete"].keys,
}
MENUS = {
    "&File": """file.new file.open >Recent file.start | file.save file.save_as |
        file.import file.collect | file.export file.ship |
        file.next file.previous | file.close file.quit""",
    "&Edit": """edit.undo edit.redo | edit.cut edit.copy edit.paste edit.paste_in_place edit.duplicate >Repeat
        edit.delete | >Select edit.rename >Signals | edit.tempo image.place""",
    "&Arrange": _ARRANGE,
    "&View": """view.zoom_in view.zoom_out view.actual_size view.fit | view.grid view.snap_grid view.snap_objects
        >Grid | view.wires view.construction >Reference | view.problems >Panels >Theme""",
    "&Tools": " ".join(
        ">" + title.replace(" ", "_") if title in _TOOL_MENUS else tool for title, tool in _TOOLS.items()
    ),
    "P&roject": """project.new project.open project.copy project.close | level.new >Levels |
        project.style project.kinds project.identify |
        project.play project.play_here project.skip | project.rate""",
    "&Play": """play.start play.here play.browser | play.pause play.stop play.replay >Time |
        play.invulnerable play.full_screen >Overlays | run.choose >Runs >Attempts""",
    "&Solve": "solve.start solve.fit solve.reach | solve.review | solve.generate",
    "&Help": "help.palette help.shortcuts | help.guide",
}
SUBMENUS = {
    "Recent": "",
    "Repeat": "edit.repeat repeat.circle repeat.path",
    "Select": "select.all select.kind >All_of_a_Kind select.find",
    KINDS_MENU: "",
    "Levels": f"level.add level.add_current | level.open {_CHANGE_LEVEL}",
    "Signals": "signal.rename signal.separate",
    "Flip and Turn": "flip.across flip.down turn.right turn.left",
    "Combine": "solid.union solid.subtract solid.intersect",
    "Prefab": "prefab.make prefab.edit prefab.detach | prefab.rename prefab.add",
    "Align": " ".join(f"align.{side}" for side in _SIDES) + " | distribute.across distribute.down",
    "Line": "line.wider line.narrower | line.smooth line.simplify",
    "Stacking": "stack.front stack.up stack.down stack.back",
    "Grid": " ".join(f"grid.{size}" for size in GRID_SIZES),
    "Reference": "reference.choose reference.place reference.remove",
    "Theme": " ".join(f"theme.{mode}" for mode in THEMES),
    "Panels": "view.reset_layout |",
    **_TOOL_MENUS,
    "Overlays": " ".join(f"overlay.{name}" for name in OVERLAYS) + " | view.ghost view.losses",
    "Time": "play.step play.back | play.slower play.faster",
    "Runs": "run.pin | run.open run.save",
    "Attempts": "attempts.open attempts.replay attempts.close",
    "Arrange": "group.make group.break | >Align >Stacking | spin.together order.number",  # the context menu's share
}


def _submenu_in(word: str) -> str | None:
    return word[1:].replace("_", " ") if word.startswith(">") else None


def commands_in(layout: str) -> list[str]:
    """Return the id of each command in the layout, with those of its submenus."""
    found: list[str] = []
    for word in layout.replace("|", " ").split():
        found += commands_in(SUBMENUS[title]) if (title := _submenu_in(word)) else [word]
    return found


class Actions(dict[str, QAction]):
    def __init__(self, window: QWidget, canvases: QWidget, before_each: Callable[[], None]) -> None:
        super().__init__()
        self.submenus = {title: QMenu(title, window) for title in SUBMENUS}
        for name, command in COMMANDS.items():
            action = self[name] = QAction(command.title, window)
            action.setShortcuts([QKeySequence(keys) for keys in command.keys])
            if command.icon:
                action.setIcon(icon(command.icon))
            if command.keys:
                action.setToolTip(f"{action.iconText()} ({key_name(command.keys[0])})")
            action.triggered.connect(lambda: before_each())
            if name.startswith("stack."):  # in a list, Home and End are the list's
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            (canvases if name.startswith("stack.") else window).addAction(action)
        for title, layout in SUBMENUS.items():
            self.fill(self.submenus[title], layout)

    def on(self, name: str, handler: Callable[[], object]) -> None:
        self[name].triggered.connect(lambda: handler())

    def fill(self, target: QMenu | QToolBar, layout: str) -> None:
        for word in layout.split():
            if word == "|":
                target.addSeparator()
            else:
                target.addAction(self.submenus[title].menuAction() if (title := _submenu_in(word)) else self[word])
