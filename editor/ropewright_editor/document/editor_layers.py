"""Edits of whole layers, and of the marks that make a layer no part of the game."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from ropewright import Level, LevelError, LevelObject
from ropewright._api.fields import show
from ropewright._api.objects import label
from ropewright._api.progress import reported
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered


def layer_title(name: str) -> str:
    return name or "Main layer"


def is_in_game(document: Document, thing: LevelObject) -> bool:
    return thing.layer not in document.settings.editor_layers


def require_one_side(document: Document, things: Iterable[LevelObject]) -> None:
    """Raise LevelError unless all of these are part of the game, or none is.

    One object that is made of both would take a part out of the game, or show a sketch to players.
    """
    if len(sides := {is_in_game(document, thing): thing for thing in things}) > 1:
        inside, outside, layer = label(sides[True]), label(sides[False]), show(layer_title(sides[False].layer))
        raise LevelError(
            f"{inside} is part of the game, but {outside} is on the layer {layer}, which is not; "
            "move them to one layer first"
        )


def in_game_of_type(document: Document, type_name: str) -> list[Any]:
    return [thing for thing in document.of_type(type_name) if is_in_game(document, thing)]


def _with_marks(document: Document, added: Iterable[str] = (), removed: Collection[str] = ()) -> Level:
    kept = (name for name in document.settings.editor_layers if name not in removed)
    return altered(document.settings, editor_layers=tuple(dict.fromkeys([*kept, *added])))


def mark_editor_layers(document: Document, names: Iterable[str]) -> None:
    """Make these layers no part of the game, as one undo step. Raises LevelError."""
    document.commit("Leave layer out of the game", settings=_with_marks(document, sorted(names)))


def unmark_editor_layer(document: Document, name: str) -> None:
    document.commit("Put layer in the game", settings=_with_marks(document, removed=[name]))


def delete_layer(document: Document, name: str) -> None:
    """Remove its objects and its mark, as one undo step."""
    document.commit("Delete layer", remove=document.on_layer(name).ids, settings=_with_marks(document, removed=[name]))
    view_state = document.view_state
    active = "" if view_state.active_layer == name else view_state.active_layer
    hidden, locked = view_state.hidden_layers - {name}, view_state.locked_layers - {name}
    document.set_view_state(hidden_layers=hidden, locked_layers=locked, active_layer=active)


def rename_layer(document: Document, old: str, new: str) -> None:
    """Give a layer and its mark a new name, which merges it with any layer of that name.

    Raises LevelError if that would take objects out of the game or show notes to players.
    """
    marks, things, view_state = document.settings.editor_layers, document.on_layer(old).things, document.view_state
    is_merge = new in marks or bool(document.on_layer(new))
    if things and is_merge and (old in marks) != (new in marks):
        inside, outside = (show(layer_title(name)) for name in ((new, old) if old in marks else (old, new)))
        raise LevelError(f"{inside} is part of the game and {outside} is not; make them alike before you merge them")
    renamed = (new if name == old else name for name in marks if not (is_merge and name == old != new))
    settings = altered(document.settings, editor_layers=tuple(renamed))
    hidden, locked = (
        layers | {new} if old in layers else layers for layers in (view_state.hidden_layers, view_state.locked_layers)
    )
    active = new if view_state.active_layer == old else view_state.active_layer
    document.set_view_state(hidden_layers=hidden, locked_layers=locked, active_layer=active)
    document.commit("Rename layer", (altered(thing, layer=new) for thing in reported(things)), settings=settings)


def kept_out_of_game(
    document: Document, things: Sequence[LevelObject], marks: Collection[str]
) -> tuple[tuple[LevelObject, ...], Level]:
    """Return pasted objects, and the settings under which those that were on editor layers still are.

    `marks` are the editor layers that they came from. One gets a number if a layer of the game has its name.
    """
    own, used = document.settings.editor_layers, {thing.layer for thing in things}
    names: dict[str, str] = {}
    for old in sorted(used.intersection(marks).difference(own)):
        numbered = (f"{layer_title(old)} {number}" for number in count(2))
        free = (name for name in numbered if name not in used and (name in own or not document.on_layer(name)))
        names[old] = old if old and not document.on_layer(old) else next(free)
    moved = [altered(thing, layer=names[thing.layer]) if thing.layer in names else thing for thing in reported(things)]
    return tuple(moved), _with_marks(document, names.values())
