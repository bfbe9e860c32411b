"""Menus of the kinds among some objects, each entry of which selects the objects of its kind."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ropewright import Entity
from ropewright._api.fields import kind_named
from ropewright_editor.assets.previews import icon_of_kind
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.selecting import by_kind
from ropewright_editor.look.icons import icon

_MOST_ENTRIES = 15
_PLURALS = {"entity": "entities", "switch": "switches", "patch": "patches"}


def plural_of(kind: str) -> str:
    return _PLURALS.get(kind, kind + "s")


def list_kinds(menu: QMenu, document: Document, among: Stack, select: Callable[[list[str]], object]) -> None:
    """Fill the menu with the kinds among these objects, and how many there are of each."""
    menu.clear()
    for more in menu.findChildren(QMenu):
        more.clear()
        more.deleteLater()
    kinds = by_kind(among, document.assets.kinds)
    for place, ((kind, name), stack) in enumerate(kinds.items()):
        if len(menu.actions()) == _MOST_ENTRIES - 1 and place < len(kinds) - 1:
            menu = menu.addMenu("More")
        declared = kind_named(document.assets.kinds, name) if kind == Entity.type else None
        symbol = icon_of_kind(document.assets, declared) if declared else icon(kind)
        title = name.replace("&", "&&").replace("\t", " ") or (plural_of(kind) if len(stack) > 1 else kind).capitalize()
        menu.addAction(symbol, f"{title} ({len(stack):,})", partial(select, stack.ids))
    if menu.isEmpty():
        menu.addAction("Nothing to Select").setEnabled(False)


def kinds_listed(menu: QMenu) -> list[QAction]:
    """Return the entries that `list_kinds` made for kinds, with those under More."""
    actions = (action for each in (menu, *menu.findChildren(QMenu)) for action in each.actions())
    return [action for action in actions if not action.icon().isNull()]
