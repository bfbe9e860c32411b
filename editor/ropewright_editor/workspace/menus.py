"""The menus and the tool bars, which are lists of the ids of commands."""

from ropewright_editor.tools.catalogue import TOOL_GROUPS
from ropewright_editor.workspace.commands import COMMANDS, GRID_SIZES, KINDS_MENU, OVERLAYS, SIDES, THEMES

# In a layout, "|" is a separator and ">Title" the submenu of that name, with "_" for a space.
_TOOLS = {title: " ".join(f"tool.{name}" for name in group) for title, group in TOOL_GROUPS.items()}
_TOOL_MENUS = {title: layout for title, layout in _TOOLS.items() if " " in layout}
MAIN_BAR = """edit.undo edit.redo | view.grid view.snap_grid view.fit | play.start play.pause play.stop |
    solve.start | file.ship"""
SHORT_BAR = "play.start play.stop file.ship"  # This is the main bar in a narrow window.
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
    "Align": " ".join(f"align.{side}" for side in SIDES) + " | distribute.across distribute.down",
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


def submenu_in(word: str) -> str | None:
    return word[1:].replace("_", " ") if word.startswith(">") else None


def commands_in(layout: str) -> list[str]:
    """Return the id of each command in the layout, with those of its submenus."""
    found: list[str] = []
    for word in layout.replace("|", " ").split():
        found += commands_in(SUBMENUS[title]) if (title := submenu_in(word)) else [word]
    return found
