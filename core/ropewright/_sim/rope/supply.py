"""How much rope there is, once sockets and pickups have had their say. Lengths are in units."""

from typing import NamedTuple

from ropewright._sim.rope.rope import LENGTH_PER_UNIT


class Supply(NamedTuple):
    """The changes to the rope so far. The level's own length is no part of them, so a live edit may change it."""

    limit: int | None  # that a socket has put in place of the level's
    source: str  # the id of that socket
    added: int  # by pickups since then
    changes: int  # counts each plugging in and each addition


NO_CHANGES = Supply(None, "", 0, 0)


def limit_of(supply: Supply, level_length: int | None) -> int | None:
    """Return the most that `Rope.length` may be, or None if the rope is unlimited."""
    length = level_length if supply.limit is None else supply.limit
    return None if length is None else (length + supply.added) * LENGTH_PER_UNIT


def lengthened(supply: Supply, amount: int) -> Supply:
    return Supply(supply.limit, supply.source, supply.added + amount, supply.changes + 1)


def plugged_in(supply: Supply, socket: str, length: int | None) -> Supply:
    """Return the supply once the rope is in this socket. A socket without a length keeps the limit."""
    return lengthened(supply, 0) if length is None else Supply(length, socket, 0, supply.changes + 1)
