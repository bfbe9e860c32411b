"""The player's hands, which hold one piece of cargo at a time.

Systems say what they give and take along a leg, as offers. This module alone settles which of those happen, and when,
so no system needs to know another.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ropewright._sim.geometry.lattice import Point, subtract
from ropewright._sim.geometry.sweep import END
from ropewright._sim.markers.places import Places
from ropewright._sim.state import GameState, Load

if TYPE_CHECKING:
    from ropewright._sim.leg import Leg


class Offer(NamedTuple):
    """An object that gives or takes one piece of cargo, at any time for which the player touches it."""

    id: str
    cargo: str
    is_giving: bool
    first: int
    last: int
    offsets: tuple[Point, Point]  # Its centre as seen from the player, at the start and the end of the leg.


class Handover(NamedTuple):
    """An offer that is taken up."""

    time: int
    id: str
    load: Load | None  # This is what the player holds afterwards.


def offers_of(
    places: Places, row: int, name: str, cargo: str, is_giving: bool, state: GameState, leg: "Leg"
) -> list[Offer]:
    """Return an offer for each time that the player would be on the marker of this row."""
    spans = places.spans(state, row, leg)
    if not spans:
        return []
    before = places.centre_at(state, row, 0 if leg.is_passing else state.marker_time)
    after = places.centre_at(state, row, END) if leg.is_passing else before
    offsets = subtract(before, leg.start), subtract(after, leg.target)
    return [Offer(name, cargo, is_giving, first, last, offsets) for first, last in spans]


def _rank(offer: Offer, time: int) -> tuple[int, int, int, str, str]:
    """Return a key that puts the nearest offer first, and then the one that is further left, and then the higher."""
    before, after = offer.offsets
    x, y = before[0] * (END - time) + after[0] * time, before[1] * (END - time) + after[1] * time
    return x * x + y * y, x, y, offer.cargo, offer.id


def handovers(load: Load | None, offers: Sequence[Offer]) -> list[Handover]:
    """Return what changes hands along a leg, in order. Several may share one time."""
    done: list[Handover] = []
    now = 0
    while True:
        offers = [offer for offer in offers if offer.last >= now]
        fitting = [offer for offer in offers if _fits(offer, load)]
        if not fitting:
            return done
        now = max(now, min([offer.first for offer in fitting]))
        _, name = min([(_rank(offer, now), offer.id) for offer in fitting if offer.first <= now])
        load = None if load else next(Load(name, offer.cargo) for offer in fitting if offer.id == name)
        done.append(Handover(now, name, load))
        offers = [offer for offer in offers if offer.id != name]


def _fits(offer: Offer, load: Load | None) -> bool:
    return offer.is_giving if load is None else not offer.is_giving and offer.cargo == load.cargo
