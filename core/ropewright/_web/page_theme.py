"""The colours of a page's menus, which follow from the game's palette."""

from ropewright._drawing.look import Look
from ropewright._kinds.glyph import mixed_colour

_BLACK, _WHITE = "#000000", "#ffffff"
_READABLE, _AMPLE = 5.5, 10.0  # These are ratios of contrast. The second leaves room for the surfaces between.


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(first: str, second: str) -> float:
    """Return the contrast of two colours as WCAG measures it, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _apart(colour: str, others: list[str], ratio: float, towards: str) -> str:
    """Return the colour, mixed with just enough of `towards` to have this contrast with all the others."""
    steps = (mixed_colour(colour, towards, step / 20) for step in range(20))
    return next((each for each in steps if all(contrast(each, other) >= ratio for other in others)), towards)


def menu_colours(look: Look) -> dict[str, str]:
    """Return the variables of style.css. Whatever the palette, each colour of text is readable on each surface."""
    floor, wall, rope, goal, deadly = map(look.role, ("floor", "wall", "rope", "goal", "deadly"))
    is_dark = look.is_dark
    paper, ink = (_BLACK, _WHITE) if is_dark else (_WHITE, _BLACK)
    base = _apart(floor, [ink], _AMPLE, paper)
    tint = _apart(wall, [base], 3, ink)
    surfaces = {
        "void": mixed_colour(base, _BLACK, 0.37) if is_dark else mixed_colour(base, tint, 0.12),
        "glow": mixed_colour(base, tint, 0.1) if is_dark else mixed_colour(base, _WHITE, 0.3),
        "panel": mixed_colour(base, tint, 0.06) if is_dark else mixed_colour(base, _WHITE, 0.55),
        "raised": mixed_colour(base, tint, 0.19) if is_dark else mixed_colour(base, _WHITE, 0.2),
    }
    texts = {"text": mixed_colour(tint, ink, 0.82 if is_dark else 0.6), "muted": mixed_colour(tint, ink, 0.22)}
    texts |= {"good": goal, "accent": rope, "bad": deadly}
    legible = {name: _apart(colour, [*surfaces.values()], _READABLE, ink) for name, colour in texts.items()}
    edges = {"border": mixed_colour(base, tint, 0.36 if is_dark else 0.45), "shadow": "#0009" if is_dark else "#0004"}
    return surfaces | legible | edges | {"veil": surfaces["void"] + "b0"}
