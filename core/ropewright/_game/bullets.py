"""The bullets in the air. A few are a tuple; many are a `Swarm`, which is the same sequence in arrays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ropewright._game.arena import Disc
from ropewright._geometry.arrays import Boxes, Ints, meeting
from ropewright._geometry.lattice import Box, Point
from ropewright._model.motion import FINE

SWARM_FROM = 24  # bullets; fewer are quicker one by one

# The rows of a swarm's table. CLEAR is how far a bullet may have flown before it comes within any solid's reach.
CENTRE, RADIUS, MUZZLE, AIM = slice(0, 2), 2, slice(3, 5), slice(5, 7)
WHOLE_PACE, SPARE_PACE, FLOWN, CLEAR = range(7, 11)


class Bullet(NamedTuple):
    disc: Disc  # carries its turret's id
    muzzle: Point
    aim: Point  # a direction
    pace: int  # as `pace_of` has it
    flown: int  # units


class Swarm:
    """A column of `table` for each bullet, in the order of firing. Immutable."""

    __slots__ = ("ids", "layout", "table")

    def __init__(self, ids: NDArray[np.object_], table: Ints, layout: object = None) -> None:
        """`layout` is that of the obstacles for which the row CLEAR holds."""
        self.ids, self.table, self.layout = ids, table, layout

    @staticmethod
    def of(bullets: Sequence[Bullet]) -> "Swarm":
        columns = [
            (*centre, radius, *muzzle, *aim, pace // FINE, pace % FINE, flown, 0)
            for (_, centre, radius), muzzle, aim, pace, flown in bullets
        ]
        ids = np.fromiter((bullet.disc.id for bullet in bullets), object, len(bullets))
        return Swarm(ids, np.fromiter(chain.from_iterable(columns), np.int32).reshape(-1, CLEAR + 1).T)

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Bullet]:
        for name, column in zip(self.ids, self.table.T.tolist(), strict=True):
            x, y, radius, muzzle_x, muzzle_y, aim_x, aim_y, whole, spare, flown, _ = column
            yield Bullet(Disc(name, (x, y), radius), (muzzle_x, muzzle_y), (aim_x, aim_y), whole * FINE + spare, flown)

    def at(self, places: Ints) -> "Swarm":
        return Swarm(self.ids[places], self.table.take(places, axis=1), self.layout)

    def exposed(self, layout: object, flown: Ints) -> Ints:
        """The places of those that may be within a solid's reach when they have flown this far."""
        return np.flatnonzero(flown >= self.table[CLEAR]) if layout is self.layout else np.arange(len(self))

    def boxes(self) -> Boxes:
        return np.concatenate([self.table[CENTRE] - self.table[RADIUS], self.table[CENTRE] + self.table[RADIUS]])


Bullets = tuple[Bullet, ...] | Swarm


def as_swarm(bullets: Bullets) -> Swarm:
    return bullets if isinstance(bullets, Swarm) else Swarm.of(bullets)


def gathered(bullets: Bullets) -> Bullets:
    """In the form that suits their number."""
    if isinstance(bullets, Swarm):
        return bullets if 2 * len(bullets) >= SWARM_FROM else tuple(bullets)
    return Swarm.of(bullets) if len(bullets) >= SWARM_FROM else bullets


def joined(bullets: Bullets, fired: Sequence[Bullet]) -> Bullets:
    if not (fired and isinstance(bullets, Swarm)):
        return gathered((*bullets, *fired)) if fired else bullets
    new = Swarm.of(fired)
    table = np.concatenate([bullets.table, new.table], axis=1)
    return Swarm(np.concatenate([bullets.ids, new.ids]), table, bullets.layout)


def discs_near(bullets: Bullets, box: Box) -> Iterable[Disc]:
    """At least those that meet the box, in order."""
    if isinstance(bullets, Swarm):
        places = np.flatnonzero(meeting(bullets.boxes(), box))
        bullets = bullets.at(places) if len(places) else ()
    return [bullet.disc for bullet in bullets]


def circles_of(bullets: Bullets) -> Ints:
    """Rows of xs, ys and radii."""
    return as_swarm(bullets).table[: RADIUS + 1]
