"""The bullets in the air. A few are a tuple; many are a `Swarm`, which is the same sequence in arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ropewright._geometry.arrays import Boxes, Ints, Mask
from ropewright._sim.bullets import Bullet
from ropewright._sim.data import Disc
from ropewright._sim.track import FINE

SWARM_FROM = 24  # bullets; fewer are quicker one by one
_LEAST_FLYING = 0.85  # the share of a swarm's columns; below it, those of spent bullets are dropped

# The rows of a swarm's progress, which every tick writes anew.
CENTRE, FLOWN = slice(0, 2), 2
# The rows of its table, which most ticks share.
RADIUS, MUZZLE, AIM, WHOLE_PACE, SPARE_PACE = 0, slice(1, 3), slice(3, 5), 5, 6
# The last of them tell what lies ahead, each as the value that FLOWN will then have.
CLEAR = 7  # short of this, the bullet touches no static solid
HIT = 8  # by this, it has surely touched some
OPEN = 9  # short of this, it is out of the reach of every dynamic solid
SEEN = 10  # the three above say nothing of the way beyond this
_PROGRESS_ROWS, _TABLE_ROWS = FLOWN + 1, SEEN + 1


@dataclass(frozen=True, slots=True, eq=False)
class Swarm:
    """A column of each array for each bullet, in the order of firing. Spent ones keep their columns for a while."""

    ids: NDArray[np.object_]
    table: Ints
    progress: Ints
    is_flying: Mask
    layout: object = None  # that of the walls when the bullets looked ahead

    @staticmethod
    def of(bullets: Sequence[Bullet]) -> "Swarm":
        columns = [
            (x, y, flown, radius, muzzle_x, muzzle_y, aim_x, aim_y, pace // FINE, pace % FINE, 0, 0, 0, 0)
            for (_, (x, y), radius), (muzzle_x, muzzle_y), (aim_x, aim_y), pace, flown in bullets
        ]
        ids = np.fromiter((bullet.disc.id for bullet in bullets), object, len(bullets))
        rows = np.fromiter(chain.from_iterable(columns), np.int32).reshape(-1, _PROGRESS_ROWS + _TABLE_ROWS).T
        return Swarm(ids, rows[_PROGRESS_ROWS:], rows[:_PROGRESS_ROWS], np.ones(len(ids), bool))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.is_flying))

    def __iter__(self) -> Iterator[Bullet]:
        return self.bullets_at(np.flatnonzero(self.is_flying))

    def bullets_at(self, places: Ints) -> Iterator[Bullet]:
        rows = np.concatenate([self.progress.take(places, axis=1), self.table[:CLEAR].take(places, axis=1)])
        for name, column in zip(self.ids[places], rows.T.tolist(), strict=True):
            x, y, flown, radius, muzzle_x, muzzle_y, aim_x, aim_y, whole, spare = column
            yield Bullet(Disc(name, (x, y), radius), (muzzle_x, muzzle_y), (aim_x, aim_y), whole * FINE + spare, flown)

    def compacted(self) -> "Swarm":
        places = np.flatnonzero(self.is_flying)
        table, progress = self.table.take(places, axis=1), self.progress.take(places, axis=1)
        return Swarm(self.ids[places], table, progress, self.is_flying[places], self.layout)

    def exposed(self, layout: object) -> Ints:
        """The places of those that may be within the reach of a dynamic solid."""
        is_exposed = self.progress[FLOWN] >= self.table[OPEN] if layout is self.layout else True
        return np.flatnonzero(self.is_flying & is_exposed)

    def boxes_at(self, places: Ints) -> Boxes:
        centres, radii = self.progress[CENTRE].take(places, axis=1), self.table[RADIUS, places]
        return np.concatenate([centres - radii, centres + radii])


Bullets = tuple[Bullet, ...] | Swarm


def gathered(bullets: Bullets) -> Bullets:
    """In the form that suits their number."""
    if not isinstance(bullets, Swarm):
        return Swarm.of(bullets) if len(bullets) >= SWARM_FROM else bullets
    if 2 * (count := len(bullets)) < SWARM_FROM:
        return tuple(bullets)
    return bullets if count >= _LEAST_FLYING * len(bullets.ids) else bullets.compacted()


def joined(bullets: Bullets, fired: Sequence[Bullet]) -> Bullets:
    if not (fired and isinstance(bullets, Swarm)):
        return gathered((*bullets, *fired)) if fired else bullets
    arrays = ((swarm.ids, swarm.table, swarm.progress, swarm.is_flying) for swarm in (bullets, Swarm.of(fired)))
    ids, table, progress, is_flying = (np.concatenate(pair, axis=-1) for pair in zip(*arrays, strict=True))
    return Swarm(ids, table, progress, is_flying, bullets.layout)


def circles_of(bullets: Bullets) -> Ints:
    """Rows of xs, ys and radii."""
    swarm = bullets if isinstance(bullets, Swarm) else Swarm.of(bullets)
    return np.stack([row[swarm.is_flying] for row in (*swarm.progress[CENTRE], swarm.table[RADIUS])])
