"""A Tiled object's shape, as the geometry fields of one of our kinds."""

from math import acos, atan2, ceil, cos, degrees, dist, isclose, pi, radians, sin
from statistics import fmean

from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.source import number
from ropewright._kinds.solids import PILLAR
from ropewright._sim.geometry.lattice import XY

_TOLERANCE = 0.1  # px by which a curve's polygon may cut inside it


def _sides_for(radius: float) -> int:
    return min(128, max(2, ceil(pi / acos(1 - _TOLERANCE / max(radius, _TOLERANCE)) / 4))) * 4


class TiledShape:
    def __init__(self, thing: Json, offset: XY) -> None:
        self._thing = thing
        self._origin = number(thing, "x") + offset[0], number(thing, "y") + offset[1]
        self.angle, self.size = number(thing, "rotation"), (number(thing, "width"), number(thing, "height"))
        shapes = ("polygon", "polyline", "gid", "text", "point", "ellipse", "capsule")
        self.shape: str = next((shape for shape in shapes if thing.get(shape) or thing.get(shape) == []), "rect")
        self._corner: XY = (0, 0)
        if self.shape == "gid":
            self._place_tile()

    def _place_tile(self) -> None:
        tileset, natural = self._thing["tileset"], self._thing["tile_size"]
        width, height = self.size = (self.size[0] or natural[0], self.size[1] or natural[1])
        alignment = str(tileset.get("objectalignment", "unspecified")).replace("unspecified", "bottomleft")
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        shift = [
            number(tileset.get("tileoffset", {}), axis) / (side or 1) for axis, side in zip("xy", natural, strict=True)
        ]
        self._corner = width * (shift[0] - across), height * (shift[1] - down)

    def _to_map_space(self, u: float, v: float) -> XY:
        c, s, u, v = cos(radians(self.angle)), sin(radians(self.angle)), u + self._corner[0], v + self._corner[1]
        return self._origin[0] + u * c - v * s, self._origin[1] + u * s + v * c

    @property
    def is_line(self) -> bool:
        return self.shape in ("polygon", "polyline")

    @property
    def points(self) -> list[XY]:
        (width, height), half = self.size, min(self.size) / 2
        if self.is_line:
            return [self._to_map_space(number(point, "x"), number(point, "y")) for point in self._thing[self.shape]]
        if self.shape not in ("ellipse", "capsule"):
            return [self._to_map_space(u, v) for u, v in ((0, 0), (width, 0), (width, height), (0, height))]
        across, down = (width / 2, height / 2) if self.shape == "ellipse" else (half, half)
        steps = _sides_for(max(across, down)) // 4
        centres = (width - across, height - down), (across, height - down), (across, down), (width - across, down)
        return [
            self._to_map_space(x + across * cos(turn), y + down * sin(turn))
            for quarter, (x, y) in enumerate(centres)
            for turn in ((quarter + step / steps) * pi / 2 for step in range(steps + 1))
        ]

    @property
    def centre(self) -> XY:
        if self.is_line and (points := self.points):
            return fmean(x for x, _ in points), fmean(y for _, y in points)
        return self._to_map_space(self.size[0] / 2, self.size[1] / 2)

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
        """None unless it is a regular polygon, a circle or a point."""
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
