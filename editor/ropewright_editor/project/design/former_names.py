"""Keeping stored values within reach while declared kinds and their fields change their names.

No level is rewritten. A level holds names, and the project remembers which of them are former ones.
"""

from collections.abc import Sequence
from typing import TypeVar

from ropewright._api.fields import DeclaredField, DeclaredKind
from ropewright_editor.document.transforms import altered

Named = TypeVar("Named", bound=DeclaredKind | DeclaredField)


def following(new: Named, old: Named | None) -> Named:
    """Return `new` as the successor of `old`, whose names it then answers to."""
    if old is None:
        return new
    names = dict.fromkeys((old.name, *old.formerly, *new.formerly))
    return altered(new, formerly=[name for name in names if name != new.name])


def settled(siblings: Sequence[Named]) -> tuple[Named, ...]:
    """Give each name one owner. Otherwise removing the owner would hand its stored values to a former one."""
    taken, result = {each.name for each in siblings}, []
    for each in siblings:
        result.append(altered(each, formerly=[name for name in each.formerly if name not in taken]))
        taken.update(each.formerly)
    return tuple(result)


def answering_to(name: str, siblings: Sequence[Named]) -> Named | None:
    """Return the kind or field that is given what a level stores under this name."""
    found = [each for each in siblings if name in (each.name, *each.formerly)]
    return min(found, key=lambda each: each.name != name, default=None)


def restored(earlier: Sequence[DeclaredKind], present: Sequence[DeclaredKind]) -> tuple[DeclaredKind, ...]:
    """Return the earlier kinds, answering to their present names too, since levels may have been saved with those."""
    kinds = []
    for kind in earlier:
        now = answering_to(kind.name, present)
        fields = [following(field, answering_to(field.name, now.fields if now else ())) for field in kind.fields]
        kinds.append(following(altered(kind, fields=settled(fields)), now))
    return settled(kinds)
