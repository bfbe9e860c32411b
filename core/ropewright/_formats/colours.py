"""The colours that exports give each kind of object."""

from ropewright._model.objects import LevelObject, Solid

FLOOR, ROPE, TRAIL = "#1b202b", "#ecc58c", "#5aa7ff"
COLOURS = {
    "wall": "#8998b5",
    "deadly": "#ff5f70",
    "cuts_rope": "#d884ff",
    "must_touch": "#35d6c3",
    "start": TRAIL,
    "anchor": ROPE,
    "goal": "#56d97f",
    "pickup": "#6fe0f5",
    "orb": "#ff5f70",
    "chaser": "#ffd836",
    "turret": "#ff9147",
    "path": "#939db2",
}


def style_of(thing: LevelObject) -> str:
    """A key of COLOURS."""
    if isinstance(thing, Solid):
        if thing.cuts_rope or thing.must_touch:
            return "cuts_rope" if thing.cuts_rope else "must_touch"
        return "deadly" if thing.deadly else "wall"
    return thing.type
