"""The order in which steps were done and undone, across the histories of all levels and of the project."""

from itertools import count

NEVER = 0
_moments = count(NEVER + 1)


def next_moment() -> int:
    """Return a number that is greater than any returned before."""
    return next(_moments)
