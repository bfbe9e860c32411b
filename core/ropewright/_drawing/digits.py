"""Numbers as strokes, so that they need no font and look the same in every painter."""

from ropewright._kinds.glyph import scaled_path

_DIGITS = (  # Each is about 10 high.
    "M0 -4.5C3.7 -4.5 3.7 4.5 0 4.5C-3.7 4.5 -3.7 -4.5 0 -4.5Z",
    "M-2.2 -2.6L0.6 -4.5 0.6 4.5",
    "M-2.7 -2.6C-2 -5.8 4.2 -5 2.1 -1L-2.6 4.4 2.9 4.4",
    "M-2.6 -3.4C1 -6.5 5.2 -1.4 -0.6 -0.3C5.6 0 2 6.8 -2.8 3.4",
    "M1.5 4.5L1.5 -4.5 -3 2 3.1 2",
    "M2.5 -4.4L-1.9 -4.4 -2.2 -0.4C5 -2.6 3.8 7 -2.8 3.7",
    "M2.2 -4.3C-3.6 -5.4 -4 4.5 0 4.5C4.2 4.5 3.4 -3.4 -2.6 0.4",
    "M-2.8 -4.4L2.7 -4.4 -1 4.5",
    "M0 -0.4C-3.3 -0.8 -3.1 -4.5 0 -4.5C3.1 -4.5 3.3 -0.8 0 -0.4C-3.8 0 -3.6 4.5 0 4.5C3.6 4.5 3.8 0 0 -0.4Z",
    "M-2.2 4.3C3.6 5.4 4 -4.5 0 -4.5C-4.2 -4.5 -3.4 3.4 2.6 -0.4",
)
_SIGNS = {"+": "M-2.7 0L2.7 0M0 -2.7L0 2.7", ".": "M0 4.1L0 4.5", "/": "M-1.6 5L1.6 -5"}


def number_path(text: str, scale: float) -> str:
    """Return the path of some digits and signs, centred on (0, 0)."""
    shifts = (7.5 * scale * (place - (len(text) - 1) / 2) for place in range(len(text)))
    strokes = (_SIGNS.get(each) or _DIGITS[int(each)] for each in text)
    return "".join(scaled_path(stroke, scale, shift) for stroke, shift in zip(strokes, shifts, strict=True))
