"""Objects by their kind, as a designer sees it: an entity is of the kind that the project declares."""

import numpy as np

from ropewright import Entity
from ropewright._api.fields import kind_named
from ropewright_editor.document.document import Document
from ropewright_editor.document.entities import Kinds
from ropewright_editor.document.index import KIND_CODES, Stack

KindKey = tuple[str, str]  # an object's type, and for an entity the present name of its kind


def selectable(document: Document) -> Stack:
    """Return the objects that are on no hidden or locked layer."""
    return document.index.everything().off_layers(document.view_state.hidden_layers | document.view_state.locked_layers)


def by_kind(stack: Stack, declared: Kinds) -> dict[KindKey, Stack]:
    """Return the objects of each kind that is among them, in the order of the registry."""
    found = {(name, ""): own for name in KIND_CODES if (own := stack.of_type(name))}
    if entities := found.pop((Entity.type, ""), None):
        stored = [entity.kind for entity in entities.things]
        present = {name: kind.name if (kind := kind_named(declared, name)) else name for name in set(stored)}
        codes = {name: code for code, name in enumerate(sorted(set(present.values())))}
        column = np.array([codes[present[name]] for name in stored])
        found |= {(Entity.type, name): entities.where(column == code) for name, code in codes.items()}
    return found


def of_same_kinds(document: Document) -> list[str]:
    """Return the ids of all that can be selected and is of a kind that the selection has."""
    wanted = by_kind(document.selected_stack, document.assets.kinds)
    kinds = by_kind(selectable(document), document.assets.kinds)
    return [key for kind in wanted for key in kinds[kind].ids]
