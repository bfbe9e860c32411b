"""Groups, which are paths such as outer/inner in each object's `group`.

A designer is inside a group while only a part of it is selected, so there is no state to go stale after an undo.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import attrgetter
from weakref import WeakKeyDictionary

from ropewright import LevelError, LevelObject
from ropewright._api.levels import IdSource, LevelRevision
from ropewright._api.progress import reported
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.transforms import altered

GroupPath = tuple[str, ...]  # from the outermost group in; the level itself is ()
_members: WeakKeyDictionary[LevelRevision, dict[GroupPath, list[LevelObject]]] = WeakKeyDictionary()
_scopes: WeakKeyDictionary[Stack, GroupPath] = WeakKeyDictionary()


def _split(group: str) -> GroupPath:
    return tuple(filter(None, group.split("/")))


def _shared(groups: Iterable[GroupPath]) -> GroupPath:
    depths = zip(*groups, strict=False)
    return tuple(names[0] for names in takewhile(lambda names: len(set(names)) == 1, depths))


def _all_members(document: Document) -> dict[GroupPath, list[LevelObject]]:
    if document.revision not in _members:
        direct, members = defaultdict(list), defaultdict[GroupPath, list[LevelObject]](list)
        for thing in filter(attrgetter("group"), document.index.everything().things):
            direct[thing.group].append(thing)
        for group, things in direct.items():
            path = _split(group)
            for depth in range(len(path)):
                members[path[: depth + 1]] += things
        _members[document.revision] = dict(members)
    return _members[document.revision]


def members_of(document: Document, group: GroupPath) -> list[str]:
    """Return the ids of the group's members that can be selected, at any depth."""
    return [thing.id for thing in _all_members(document)[group] if document.is_editable(thing)]


def common_group(things: Iterable[LevelObject]) -> GroupPath:
    return _shared(map(_split, set(map(attrgetter("group"), things))))


def scope_of(document: Document) -> GroupPath:
    """Return the innermost group that holds the selection and something more."""
    if (stack := document.selected_stack) not in _scopes:
        group = common_group(stack.things)
        while group and len(members_of(document, group)) <= len(stack):
            group = group[:-1]
        _scopes[stack] = group
    return _scopes[stack]


def unit_of(thing: LevelObject, scope: GroupPath) -> GroupPath:
    """Return the group that is picked with the object from inside `scope`, or () if it is picked alone."""
    path = _split(thing.group)
    depth = len(_shared([path, scope]))
    return path[: depth + 1] if len(path) > depth else ()


def with_their_groups(document: Document, ids: Iterable[str], scope: GroupPath | None = None) -> list[str]:
    """Return the ids that picking these selects, groups included. The scope is by default that of the selection."""
    ids = list(ids)
    things = {thing.group: thing for thing in document.things(ids) if thing.group}.values()
    scope = scope_of(document) if scope is None and things else scope or ()
    units = dict.fromkeys(filter(None, (unit_of(thing, scope) for thing in things)))
    return list(dict.fromkeys([*ids, *(key for unit in units for key in members_of(document, unit))]))


def units_in(things: Sequence[LevelObject]) -> list[list[LevelObject]]:
    """Split the objects into what moves as one: each group, unless one holds them all, and each lone object."""
    scope, units = common_group(things), defaultdict[object, list[LevelObject]](list)
    for place, thing in enumerate(things):
        units[(thing.group and unit_of(thing, scope)) or place].append(thing)
    return list(units.values())


def enter(document: Document, thing: LevelObject) -> bool:
    """Select what lies one level inside the group as which this is picked. Returns whether there is one."""
    unit = unit_of(thing, scope_of(document))
    if not unit or len(size := members_of(document, unit)) == 1:
        return False
    while (inner := unit_of(thing, unit)) and len(members_of(document, inner)) == len(size):
        unit = inner
    document.select(with_their_groups(document, [thing.id], unit))
    return True


def leave(document: Document) -> None:
    """Select the whole of the entered group, or outside any, nothing."""
    scope = scope_of(document)
    document.select(members_of(document, scope) if scope else ())


def _spliced(thing: LevelObject, depth: int, dropped: int, *added: str) -> str:
    path = _split(thing.group)
    return "/".join((*path[:depth], *added, *path[depth + dropped :]))


def _names_in_use(document: Document) -> set[str]:
    return {group[-1] for group in _all_members(document)}


def _whole_units(document: Document) -> list[LevelObject]:
    """Return the selection, with the rest of each group that it has a part of, even on a locked layer."""
    scope, things = scope_of(document), document.selected
    units = set(filter(None, (unit_of(thing, scope) for thing in things if thing.group)))
    members = (thing for unit in units for thing in _all_members(document)[unit])
    return list({thing.id: thing for thing in (*things, *members)}.values())


def new_group_name(document: Document) -> str:
    return IdSource(_names_in_use(document)).new("group")


def grouped(document: Document) -> list[LevelObject]:
    scope, things = scope_of(document), _whole_units(document)
    if len(things) < 2 or common_group(things) != scope:
        raise LevelError("select at least two objects or groups")
    name = new_group_name(document)
    return [altered(thing, group=_spliced(thing, len(scope), 0, name)) for thing in reported(things)]


def ungrouped(document: Document) -> list[LevelObject]:
    """Take the selected groups apart. Groups inside them stay, and never merge with another of their name."""
    scope = scope_of(document)
    if not (things := [thing for thing in _whole_units(document) if unit_of(thing, scope)]):
        raise LevelError("select a whole group" if scope else "the selection holds no group")
    depth, fresh = len(scope), IdSource(_names_in_use(document))
    taken = {group[depth] for group in _all_members(document) if group[:-1] == scope}
    names: dict[GroupPath, GroupPath] = {(): ()}
    result = []
    for thing in reported(things):
        if (inner := unit_of(thing, unit_of(thing, scope))) not in names:
            names[inner] = (fresh.new("group") if inner[-1] in taken else inner[-1],)
            taken.update(names[inner])
        result.append(altered(thing, group=_spliced(thing, depth, 2, *names[inner])))
    return result


def lifted_out(document: Document) -> list[LevelObject]:
    """Return the selection as if it were in no entered group, for the clipboard."""
    depth = len(scope_of(document))
    return [altered(t, group=_spliced(t, 0, depth)) for t in document.selected] if depth else document.selected


class CopiedGroups:
    """Gives each copy's groups names of their own. The copies stay inside `scope`."""

    def __init__(self, document: Document, things: Sequence[LevelObject], scope: GroupPath) -> None:
        self._units = {t.group: unit_of(t, scope) for t in {t.group: t for t in things}.values()}
        self._taken = _names_in_use(document) if any(self._units.values()) else set()
        self._fresh = IdSource(self._taken, (unit[-1] for unit in self._units.values() if unit))

    def next_copy(self) -> dict[str, str]:
        """Map each `group` of the originals to that of one more copy. A name that is free is kept."""
        names: dict[GroupPath, str] = {}
        for unit in dict.fromkeys(filter(None, self._units.values())):
            names[unit] = self._fresh.new("group") if unit[-1] in self._taken else unit[-1]
            self._taken.add(names[unit])
        return {
            group: "/".join((*unit[:-1], names[unit], *_split(group)[len(unit) :])) if unit else group
            for group, unit in self._units.items()
        }
