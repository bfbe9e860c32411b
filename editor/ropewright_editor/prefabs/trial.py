"""Trying an edit on a copy of the level, to see whether it would change play."""

from collections.abc import Mapping

from ropewright import Instance, LevelError, LevelObject
from ropewright._api.levels import Assets, Ranked
from ropewright._api.prefabs import first_change
from ropewright._api.resolving import resolve, resolve_as_drawn
from ropewright._api.signals import signals_of
from ropewright_editor.document.document import Document


def signals_in_instances(document: Document) -> set[str]:
    outcomes = resolve_as_drawn(document.revision).outcomes
    parts = (part.thing for each in document.of_type(Instance.type) for part in outcomes[each.id].parts.values())
    return signals_of(parts)


def part_changed_by(document: Document, changes: Mapping[str, Ranked | None], assets: Assets) -> LevelObject | None:
    """Return a part that this edit would make play differently. Raises LevelError if it would break the level."""
    before = document.revision
    after = before.edited(changes) if assets is before.assets else before.edited(changes).with_assets(assets)
    # The trial gets a copy, so that it does not displace what the level has worked out.
    after.memo = {name: known.copy() for name, known in before.memo.copy().items()}
    changed = first_change(before, after)
    old, new = ([each for each in resolve(one).problems if each.severity == "error"] for one in (before, after))
    if (changed or len(new) > len(old)) and (fresh := [each for each in new if each not in old]):
        raise LevelError(f"that would break the level: {fresh[0].message}")
    return changed
