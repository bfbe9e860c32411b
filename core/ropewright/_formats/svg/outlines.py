"""The outline of each kind of shape, as lines and Bézier curves."""

import re
from collections.abc import Callable, Iterator
from math import ceil, hypot, pi, sqrt
from typing import Any, NamedTuple

import numpy as np
import svgelements

from ropewright._formats.svg.cascade import Note
from ropewright._formats.svg.values import NUMBER, words
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import XY

Segment = tuple[XY, ...]  # the points after its start: one for a line, two or three for a curve
_MOST_STEPS = 1000  # for one curve
_FAULT = "changed: an outline ends early, at a fault in its data"


class Subpath(NamedTuple):
    start: XY
    segments: list[Segment]
    is_closed: bool = False

    def mapped(self, move: Callable[[XY], XY]) -> "Subpath":
        return Subpath(move(self.start), [tuple(map(move, segment)) for segment in self.segments], self.is_closed)

    def flattened(self, tolerance: float) -> list[XY]:
        points = [self.start]
        for segment in self.segments:
            if len(segment) > 1:
                report()
                points += _along((points[-1], *segment), tolerance)
            points.append(segment[-1])
        return points


def _along(controls: Segment, tolerance: float) -> list[XY]:
    """Return the points between a curve's ends, as many as Wang's formula asks for."""
    degree, triples = len(controls) - 1, zip(controls, controls[1:], controls[2:], strict=False)
    bend = max(hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]) for a, b, c in triples)
    if (steps := ceil(min(_MOST_STEPS, sqrt(degree * (degree - 1) * bend / (8 * tolerance))))) < 2:
        return []
    t = np.arange(1, steps) / steps
    s = 1 - t
    weights = [s * s, 2 * s * t, t * t] if degree == 2 else [s**3, 3 * s * s * t, 3 * s * t * t, t**3]
    return [(x, y) for x, y in (np.array(weights).T @ controls).tolist()]


class _Path(svgelements.Path):  # type: ignore[misc]
    """A path that follows the specification: S and T mirror only a curve of their degree, and a radius has no sign."""

    def smooth_quad(self, *points: Any, **options: Any) -> None:
        is_smooth = isinstance(self[-1], svgelements.QuadraticBezier)
        self.quad(self.smooth_point if is_smooth else self.current_point, *points, **options)

    def smooth_cubic(self, *points: Any, **options: Any) -> None:
        is_smooth = isinstance(self[-1], svgelements.CubicBezier)
        self.cubic(self.smooth_point if is_smooth else self.current_point, *points, **options)

    def arc(self, rx: float, ry: float, *rest: Any, **options: Any) -> None:
        super().arc(abs(rx), abs(ry), *rest, **options)

    def append(self, piece: Any) -> None:
        report()
        super().append(piece)


def _segments(piece: svgelements.PathSegment) -> Iterator[Segment]:
    if isinstance(piece, svgelements.Arc) and piece.sweep:
        for curve in piece.as_cubic_curves(ceil(abs(piece.sweep) / (pi / 4) - 1e-6) or 1):
            yield from _segments(curve)
    else:
        names = ("control", "control1", "control2", "end")
        points = [getattr(piece, name) for name in names if hasattr(piece, name)]
        yield tuple((float(point.x), float(point.y)) for point in points)


def path_outline(data: str, note: Note) -> list[Subpath]:
    """Return the subpaths of path data, as far as it can be read, which is what viewers draw."""
    path, subpaths = _Path(), list[Subpath]()
    readable = re.split(r"[^-+.,\s\dEeMmZzLlHhVvCcSsQqTtAa]", data, maxsplit=1)[0]
    is_whole = readable == data
    try:
        path.parse(readable)
    except (ValueError, TypeError, AttributeError, IndexError):
        is_whole = False
    try:
        for piece in path:
            report()
            if isinstance(piece, svgelements.Move):
                subpaths.append(Subpath(next(_segments(piece))[0], []))
            elif isinstance(piece, svgelements.Close):
                subpaths[-1] = subpaths[-1]._replace(is_closed=True)
            else:
                if subpaths[-1].is_closed:
                    subpaths.append(Subpath(subpaths[-1].start, []))
                subpaths[-1].segments.extend(_segments(piece))
    except (TypeError, AttributeError, IndexError):  # the parser lets a command through that lacks a number
        is_whole = False
    if not is_whole:
        note(_FAULT)
    return [subpath for subpath in subpaths if subpath.segments or subpath.is_closed]


def points_outline(data: str, is_closed: bool, note: Note) -> list[Subpath]:
    readable = re.split(r"[^-+.,\s\dEe]", data, maxsplit=1)[0]
    numbers = [*map(float, re.findall(NUMBER, readable))]
    if len(numbers) % 2 or words(data[len(readable) :]):
        note(_FAULT)
    points = [*zip(numbers[::2], numbers[1::2], strict=False)]
    return [Subpath(points[0], [(point,) for point in points[1:]], is_closed)] if len(points) > 1 else []


def rounded_outline(x: float, y: float, width: float, height: float, rx: float, ry: float, note: Note) -> list[Subpath]:
    right, bottom, rx, ry = x + width, y + height, min(rx, width / 2), min(ry, height / 2)
    if width <= 0 or height <= 0:
        return []
    if rx <= 0 or ry <= 0:
        return [Subpath((x, y), [((right, y),), ((right, bottom),), ((x, bottom),)], True)]
    arc = f"A{rx} {ry} 0 0 1"
    top_half = f"M{x + rx} {y}H{right - rx}{arc} {right} {y + ry}V{bottom - ry}{arc} {right - rx} {bottom}"
    return path_outline(f"{top_half}H{x + rx}{arc} {x} {bottom - ry}V{y + ry}{arc} {x + rx} {y}Z", note)


def ellipse_outline(x: float, y: float, rx: float, ry: float) -> list[Subpath]:
    return [_CIRCLE.mapped(lambda at: (x + at[0] * rx, y + at[1] * ry))] if rx > 0 and ry > 0 else []


(_CIRCLE,) = path_outline("M1 0A1 1 0 0 1 0 1A1 1 0 0 1 -1 0A1 1 0 0 1 0 -1A1 1 0 0 1 1 0Z", lambda _: None)
