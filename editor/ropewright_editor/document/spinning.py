"""Setting solids and markers spinning, alone or about one pivot."""

from collections.abc import Sequence

from ropewright import Instance, LevelError, LevelObject, Spin
from ropewright._api.fields import why_idle
from ropewright._api.geometry import Point, divide_rounded
from ropewright._api.levels import require_few_points
from ropewright._api.objects import centre_of, has_corners, label, spin_of
from ropewright._api.progress import reported
from ropewright_editor.document.transforms import altered, with_pivot_at

FIRST_SPIN = Spin(speed=90)
_FIRST_ORBIT = altered(FIRST_SPIN, pivot=(-60, 0))  # about its own centre, a disc would stand still


def can_take(thing: LevelObject, field: str) -> bool:
    """Return whether the object has this field, and a value in it would have an effect."""
    return hasattr(thing, field) and not why_idle(thing, field)


def can_spin(thing: LevelObject) -> bool:
    return can_take(thing, "spin")


def why_no_spin(things: Sequence[LevelObject]) -> str:
    return (f"no {things[0].type} can spin" if things else "select something to spin") + advice_on(things)


def note_on_still(things: Sequence[LevelObject]) -> str:
    """Say which of the objects cannot spin and why, or return "" if all can."""
    still = [thing for thing in things if not can_spin(thing)]
    return f"{label(still[0])} stays still: {why_no_spin(still)}" if still else ""


def advice_on(things: Sequence[LevelObject]) -> str:
    """Return advice to end a refusal to move or wire these objects, or "" if none is an instance or a crate."""
    for thing in things:
        if hasattr(thing, "motion") and (reason := why_idle(thing, "motion")):
            return f"; {reason[0].lower()}{reason[1:].removesuffix('.')}"
    has_instance = any(isinstance(thing, Instance) for thing in things)
    return "; for an instance's parts, edit its prefab or detach it" * has_instance


def spinning(thing: LevelObject) -> LevelObject:
    return altered(thing, spin=spin_of(thing) or (FIRST_SPIN if has_corners(thing) else _FIRST_ORBIT))


def spun_together(things: Sequence[LevelObject], pivot: Point | None = None) -> list[LevelObject]:
    """Make the objects turn as one body, like the first that spins. The pivot is by default their mean centre."""
    require_few_points(things)
    if not (able := list(filter(can_spin, things))):
        raise LevelError(why_no_spin(things))
    if pivot is None and len(able) == 1:
        return [spinning(able[0])]
    if pivot is None:
        x, y = (divide_rounded(sum(parts), len(able)) for parts in zip(*map(centre_of, able), strict=True))
        pivot = x, y
    spin = next(filter(None, map(spin_of, able)), FIRST_SPIN)
    return [with_pivot_at(altered(thing, spin=spin), pivot) for thing in reported(able)]
