"""The rope's limit, as sockets and pickups have changed it. Lengths are in units."""

from typing import NamedTuple

from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope


class Supply(NamedTuple):
    """The changes to the rope so far. The level's own length is no part of them, so a live edit may change it."""

    limit: int | None  # that a socket has put in place of the level's
    source: str  # the id of that socket
    added: int  # by pickups since then
    changes: int  # counts each plugging in and each addition
    plugs: int  # counts each plugging in
    needed: int  # the most of the level's own length that was in use just before a change, as a `Rope.length`


NO_CHANGES = Supply(None, "", 0, 0, 0, 0)


def limit_of(supply: Supply, level_length: int | None) -> int | None:
    """Return the most that `Rope.length` may be, or None if the rope is unlimited."""
    length = level_length if supply.limit is None else supply.limit
    return None if length is None else (length + supply.added) * LENGTH_PER_UNIT


def level_length_needed(supply: Supply, rope: Rope | None) -> int:
    """Return the least length that the level must give for this rope, and for those that were changed before it."""
    if rope is None or supply.limit is not None:
        return supply.needed
    return max(supply.needed, rope.length - supply.added * LENGTH_PER_UNIT)


def lengthened(supply: Supply, rope: Rope | None, amount: int) -> Supply:
    limit, source, added, changes, plugs, _ = supply
    return Supply(limit, source, added + amount, changes + 1, plugs, level_length_needed(supply, rope))


def plugged_in(supply: Supply, rope: Rope | None, socket: str, limit: int | None) -> Supply:
    """Return the supply once a new rope from this socket has replaced `rope`. A limit of None changes none."""
    changes, plugs, needed = supply.changes + 1, supply.plugs + 1, level_length_needed(supply, rope)
    if limit is None:
        return Supply(supply.limit, supply.source, supply.added, changes, plugs, needed)
    return Supply(limit, socket, 0, changes, plugs, needed)


def with_limit(supply: Supply, limit: int) -> Supply:
    """Return the supply after an edit of the length that its socket gives. What pickups have added is kept."""
    return Supply(limit, supply.source, supply.added, supply.changes, supply.plugs, supply.needed)
