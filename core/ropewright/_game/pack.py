"""The chasers. A few are a tuple of discs; many are a `Pack`, which is the same sequence in arrays."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ropewright._game.arena import ChaserRules, Disc
from ropewright._geometry.arrays import Ints, Mask, places_meeting, with_lengths
from ropewright._geometry.lattice import UNITS_PER_PIXEL, XY, Box, Point, segment_box, to_pixels
from ropewright._model.motion import FINE, strides_at

PACK_FROM = 24  # chasers; fewer are quicker one by one


class _Breed(NamedTuple):
    """The rules of all the chasers, a field at a time."""

    ids: list[str]
    homes: Ints
    radii: Ints
    squared_zones: Ints
    whole_paces: Ints
    spare_paces: Ints
    guards: Mask


def _columns(points: Iterable[Point]) -> Ints:
    return np.array([*points], dtype=np.int64).T.copy()


def _breed_of(rules: Sequence[ChaserRules]) -> _Breed:
    homes = [each.home for each in rules]
    radii, zones, paces = np.array([(each.home.radius, each.zone, each.pace) for each in rules], dtype=np.int64).T
    ids, guards = [home.id for home in homes], np.array([each.guard for each in rules])
    whole, spare = np.divmod(paces, FINE)
    return _Breed(ids, _columns(home.centre for home in homes), radii, zones**2, whole, spare, guards)


class Pack:
    """`centres` has a row of xs and a row of ys. Immutable."""

    __slots__ = ("breed", "centres")

    def __init__(self, breed: _Breed, centres: Ints) -> None:
        self.breed, self.centres = breed, centres

    def __len__(self) -> int:
        return len(self.breed.ids)

    def __iter__(self) -> Iterator[Disc]:
        return map(Disc, self.breed.ids, zip(*self.centres.tolist(), strict=True), self.breed.radii.tolist())

    def __getitem__(self, place: int) -> Disc:
        x, y = self.centres[:, place].tolist()
        return Disc(self.breed.ids[place], (x, y), self.breed.radii.item(place))

    def _targets(self, player: Point) -> tuple[Ints, Mask]:
        """As `chase_target` has them, and which of them are the player."""
        posts, prey = np.where(self.breed.guards, self.breed.homes, self.centres), np.array(player)[:, None]
        dx, dy = posts - prey
        is_chasing = dx * dx + dy * dy <= self.breed.squared_zones
        return np.where(is_chasing, prey, posts), is_chasing

    def chasing(self, player: Point) -> frozenset[str]:
        return frozenset(compress(self.breed.ids, self._targets(player)[1].tolist()))

    def forecast(self, tick: int, player: Point, radius: int) -> tuple[Ints, list[int]]:
        """The centres a tick later, and the places of those that may be rounded wrongly or reach the player."""
        breed, ways = self.breed, self._targets(player)[0] - self.centres
        strides = strides_at(breed.whole_paces, breed.spare_paces, tick)
        arrives = ways[0] * ways[0] + ways[1] * ways[1] <= strides * strides
        steps, is_doubtful = with_lengths(np.where(arrives, 1, ways), strides)
        is_doubtful[places_meeting(self.centres, breed.radii + strides, segment_box(player, player, radius + 1))] = True
        return self.centres + np.where(arrives, ways, steps), np.flatnonzero(is_doubtful).tolist()


Chasers = tuple[Disc, ...] | Pack


def chasers_near(chasers: Chasers, box: Box) -> Sequence[Disc]:
    """At least those that meet the box, in order."""
    if not isinstance(chasers, Pack):
        return chasers
    return [chasers[place] for place in places_meeting(chasers.centres, chasers.breed.radii, box).tolist()]


def places_of(chasers: Chasers) -> dict[str, XY]:
    """In pixels, by id."""
    if not isinstance(chasers, Pack):
        return {chaser.id: to_pixels(chaser.centre) for chaser in chasers}
    return dict(zip(chasers.breed.ids, zip(*(chasers.centres / UNITS_PER_PIXEL).tolist(), strict=True), strict=True))


def packed(chasers: Iterable[Disc], rules: Sequence[ChaserRules]) -> Chasers:
    """In the form that suits their number."""
    if len(rules) < PACK_FROM:
        return tuple(chasers)
    return Pack(_breed_of(rules), _columns(chaser.centre for chaser in chasers))
