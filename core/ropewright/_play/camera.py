"""The camera, which chooses what is shown. The stage is the screen's rectangle that shows it, in logical pixels."""

from math import isqrt

from ropewright._play.vectors import STILL, clamp, minus, plus, times
from ropewright._sim.geometry.lattice import XY, Box, to_pixels

_MARGIN = 6  # px of the stage, round the level
# A level that would be smaller than this is followed instead, unless that enlarges it by less than the gain.
_LEAST_FIT, _LEAST_GAIN = 0.45, 1.35
_FOLLOWED_SPAN = 750  # px of the level; following shows a square of about this side
_DEAD_ZONE = 0.06  # the share of the view, on each side of its middle, within which the player moves without it
_EASING = 0.15  # the share of its lag that the view makes up in a tick
_LOOK_AHEAD = 0.1  # the share of the view that is always in sight beyond the player
_MOST_SLIDE = 8  # px of the level for each px of the pointer


class Camera:
    def __init__(self) -> None:
        self._middle, self._centre = STILL, STILL  # of the level, and of the view
        self._leeway = STILL  # how far the view's centre may be from the level's
        self.size: XY = (1.0, 1.0)
        self.ratio = 1.0  # device pixels in one of the stage
        self.zoom = 1.0
        self.shows_all = True
        self.shift = (0, 0)  # where the level's (0, 0) is, in whole device pixels, so that a cached picture stays sharp

    def resize(self, area: Box, size: XY, ratio: float) -> None:
        """Fit a level's area to a stage. `centre_on` must follow."""
        corner = to_pixels((area[0], area[1]))
        extent = minus(to_pixels((area[2], area[3])), corner)
        room = max(size[0] - 2 * _MARGIN, 1), max(size[1] - 2 * _MARGIN, 1)
        fit = min(room[0] / extent[0], room[1] / extent[1])
        following = clamp(isqrt(round(size[0] * size[1])) / _FOLLOWED_SPAN, 0.5, 1.5)
        self.size, self.ratio = size, ratio
        self.shows_all = fit >= min(_LEAST_FIT, following / _LEAST_GAIN)
        self.zoom = fit if self.shows_all else following
        hidden = minus(extent, times(room, 1 / self.zoom))
        self._middle, self._leeway = plus(corner, times(extent, 0.5)), (max(0, hidden[0] / 2), max(0, hidden[1] / 2))

    @property
    def view(self) -> tuple[float, float, float, float]:
        """The box of the level that the stage shows."""
        return (*self.to_level(STILL), *self.to_level(self.size))

    def to_stage(self, point: XY) -> XY:
        return plus(times(point, self.zoom), times(self.shift, 1 / self.ratio))

    def to_level(self, position: XY) -> XY:
        return times(minus(position, times(self.shift, 1 / self.ratio)), 1 / self.zoom)

    def centre_on(self, point: XY) -> None:
        """Bring a point as near to the middle of the stage as the level's edges allow."""
        (x, y), (across, down) = self._middle, self._leeway
        self._centre = clamp(point[0], x - across, x + across), clamp(point[1], y - down, y + down)
        shift = times(minus(times(self.size, 0.5), times(self._centre, self.zoom)), self.ratio)
        self.shift = round(shift[0]), round(shift[1])

    def follow(self, player: XY, is_eased: bool) -> None:
        """Move for one tick: as far as keeps the player in sight, and if `is_eased`, on towards the player."""

        def catch_up(axis: int) -> float:
            lag, extent = player[axis] - self._centre[axis], self.size[axis] / self.zoom
            eased = (abs(lag) - _DEAD_ZONE * extent) * _EASING if is_eased else 0
            step = max(0, eased, abs(lag) - (0.5 - _LOOK_AHEAD) * extent)
            return step if lag > 0 else -step

        if not self.shows_all:
            self.centre_on(plus(self._centre, (catch_up(0), catch_up(1))))

    def slide(self, pointer: XY, travel: XY) -> XY:
        """Scroll with a pointer that travels from there, so that the level's edge arrives before the stage's does.

        Returns how far the view has moved in the level.
        """

        def scroll(axis: int) -> float:
            way, size, far = 1 if travel[axis] > 0 else -1, self.size[axis], abs(travel[axis])
            room = (size - pointer[axis] if way > 0 else pointer[axis]) - _LOOK_AHEAD * size
            hidden = self._leeway[axis] - way * (self._centre[axis] - self._middle[axis])
            return way * min(hidden if far >= room else hidden * far / room, far * _MOST_SLIDE)

        step = scroll(0), scroll(1)
        self.centre_on(plus(self._centre, step))
        return step
