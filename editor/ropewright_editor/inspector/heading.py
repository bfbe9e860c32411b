"""The inspector's heading, which says what is being edited."""

from operator import attrgetter
from typing import NamedTuple

from PySide6.QtGui import QIcon

from ropewright import Entity, Level, LevelObject
from ropewright._api.fields import kind_named
from ropewright._api.levels import Assets
from ropewright._api.objects import icon_name, subtype_of
from ropewright_editor.assets.previews import icon_of_kind
from ropewright_editor.fields.choice_editors import amount_of, variant_of
from ropewright_editor.inspector.kind_menu import plural_of
from ropewright_editor.inspector.mixture import Mixture
from ropewright_editor.look.icons import icon

_OF_SEVERAL = "A value goes to all of them; *2 or +10 changes each one's own."


class Heading(NamedTuple):
    symbol: QIcon
    title: str
    summary: str
    is_mixed: bool = False  # the objects are of several kinds


def _heading_of_one(thing: LevelObject, assets: Assets) -> Heading:
    symbol, title, summary = icon(icon_name(thing)), thing.type.capitalize(), type(thing).__doc__ or ""
    if isinstance(thing, Entity):
        title = thing.kind
        symbol = icon_of_kind(assets, declared) if (declared := kind_named(assets.kinds, title)) else symbol
    elif subtype := subtype_of(thing):
        title, summary = subtype.name.capitalize(), subtype.about
    elif (found := variant_of(type(thing))) and amount_of(thing, *found):
        title = f"{found[1].wording.title} {thing.type}"
    return Heading(symbol, f"{title}: {thing.name}" if thing.name else title, summary)


def heading_of(records: Mixture, assets: Assets) -> Heading:
    """Return the heading for the level, or for objects. Entities must be up to date."""
    first = records[0]
    if isinstance(first, Level):
        return Heading(icon("prefab"), "Prefab", "") if first.prefab else Heading(icon("grid"), "Level", "")
    if len(records) == 1:
        return _heading_of_one(first, assets)
    if len(records.by_kind) > 1:
        return Heading(icon("select"), f"{len(records):,} objects", _OF_SEVERAL, is_mixed=True)
    is_mixed = isinstance(first, Entity) and len(set(map(attrgetter("kind"), records))) > 1
    return Heading(icon(first.type), f"{len(records):,} {plural_of(first.type)}", _OF_SEVERAL, is_mixed)
