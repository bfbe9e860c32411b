"""A Tiled object's shape, as the geometry fields of one of our kinds."""

from math import acos, atan2, ceil, cos, degrees, dist, hypot, isclose, pi, sin
from statistics import fmean

from ropewright._formats.tiled.affine import Affine, shift, turn
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.source import number
from ropewright._kinds.solids import PILLAR
from ropewright._sim.geometry.lattice import XY

LINES = ("polygon", "polyline")
_SHAPES = (*LINES, "gid", "text", "point", "ellipse", "capsule")
_TOLERANCE = 0.1  # px by which a curve's polygon may cut inside it


def _sides_for(radius: float) -> int:
    return min(128, max(2, ceil(pi / acos(1 - _TOLERANCE / max(radius, _TOLERANCE)) / 4))) * 4


def shape_of(thing: Json) -> str:
    return next((shape for shape in _SHAPES if thing.get(shape) or thing.get(shape) == []), "rect")


class TiledShape:
    def __init__(self, thing: Json) -> None:
        self._thing, self.shape = thing, shape_of(thing)
        self.angle, self.size = number(thing, "rotation"), (number(thing, "width"), number(thing, "height"))
        self.frame = turn(self.angle, (number(thing, "x"), number(thing, "y")))  # from its own coordinates
        if self.shape == "gid":
            corner, self.size = thing["tile"].box_in_object(self.size)
            self.frame @= shift(*corner)

    @property
    def is_line(self) -> bool:
        return self.shape in LINES

    @property
    def own_points(self) -> list[XY]:
        (width, height), half = self.size, min(self.size) / 2
        if self.is_line:
            return [(number(point, "x"), number(point, "y")) for point in self._thing[self.shape]]
        if self.shape not in ("ellipse", "capsule"):
            return [(0, 0), (width, 0), (width, height), (0, height)]
        across, down = (width / 2, height / 2) if self.shape == "ellipse" else (half, half)
        steps = _sides_for(max(across, down)) // 4
        centres = (width - across, height - down), (across, height - down), (across, down), (width - across, down)
        return [
            (x + across * cos(angle), y + down * sin(angle))
            for quarter, (x, y) in enumerate(centres)
            for angle in ((quarter + step / steps) * pi / 2 for step in range(steps + 1))
        ]

    @property
    def points(self) -> list[XY]:
        return [self.frame(*point) for point in self.own_points]

    @property
    def centre(self) -> XY:
        if self.is_line and (points := self.points):
            return fmean(x for x, _ in points), fmean(y for _, y in points)
        return self.frame(self.size[0] / 2, self.size[1] / 2)

    @property
    def radius(self) -> float:
        return (
            max((dist(self.centre, point) for point in self.points), default=0)
            if self.is_line
            else fmean(self.size) / 2
        )

    def as_rect(self) -> Json:
        (x, y), (width, height) = self.centre, map(abs, self.size)
        return {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "angle": self.angle}

    def as_pillar(self) -> Json | None:
        """Return the shape as a pillar's fields, or None unless it is a regular polygon, a circle or a point."""
        (x, y), radius = self.centre, self.radius
        if not self.is_line:
            fields = {"radius": radius, "sides": _sides_for(radius)} if radius else PILLAR.tool.values
            return {"x": x, "y": y, **fields} if isclose(*self.size) and self.shape != "rect" else None
        points = self.points
        sides = [dist(a, b) for a, b in zip(points, points[1:] + points[:1], strict=True)]
        lengths = ([dist((x, y), point) for point in points], sides)
        if len(points) < 3 or any(max(each) - min(each) > 0.05 + radius * 1e-4 for each in lengths):
            return None
        angle = degrees(atan2(points[0][1] - y, points[0][0] - x)) - 180 / len(points)
        is_as_turned = abs((angle - self.angle + 180) % 360 - 180) < 0.2
        fields = {"x": x, "y": y, "radius": fmean(lengths[0]), "sides": len(points)}
        return fields | {"angle": self.angle if is_as_turned else round(angle, 2)}


def as_points(points: list[XY]) -> list[Json]:
    return [{"x": x, "y": y} for x, y in points]


def _redrawn(thing: Json, drawn: TiledShape, frame: Affine) -> Json:
    """Return an object that looks as this one does in the frame. A box that is sheared becomes a polygon."""
    if not drawn.is_line and (drawn.shape in ("point", "text", "gid") or not any(drawn.size)):
        return thing | dict(zip("xy", frame.origin, strict=True))
    (a, b), (c, d), _ = frame
    is_sheared = abs(a * c + b * d) > 1e-9 or (drawn.shape == "capsule" and not isclose(hypot(a, b), hypot(c, d)))
    if drawn.is_line or is_sheared:
        points = as_points([frame(*point) for point in drawn.own_points])
        line = {drawn.shape if drawn.is_line else "polygon": points, "drawn_as": drawn.shape}
        return thing | {"x": 0, "y": 0, "rotation": 0} | line
    width, height = drawn.size[0] * hypot(a, b), drawn.size[1] * hypot(c, d)
    quarters, angle = divmod(round(degrees(atan2(b, a)), 6) + 45, 90)  # so that a flipped box is still upright
    width, height = (height, width) if quarters % 2 else (width, height)
    x, y = turn(angle - 45, frame(drawn.size[0] / 2, drawn.size[1] / 2))(-width / 2, -height / 2)
    return thing | {"x": x, "y": y, "width": width, "height": height, "rotation": angle - 45}


def carried(thing: Json, frame: Affine) -> Json:
    drawn = TiledShape(thing)
    return _redrawn(thing, drawn, frame @ drawn.frame)


def projected(thing: Json, projection: Affine) -> Json:
    """Project an object as Tiled does: first its shape, then its turn on the screen. Texts and tiles stay upright."""
    drawn, place = TiledShape(thing), projection(number(thing, "x"), number(thing, "y"))
    return _redrawn(thing, drawn, turn(drawn.angle, place) @ projection.linear)
