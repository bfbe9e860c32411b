"""Replacing the words of choices throughout a game, before a word passes to another choice."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication

from ropewright import Entity, Instance, Level, LevelError, LevelObject
from ropewright._api.fields import for_other_kinds, kind_named
from ropewright._api.files import GameView, decode_clipboard, encode_clipboard
from ropewright._api.levels import Assets, assets_of, with_checked_objects
from ropewright._api.overrides import original_part
from ropewright._api.progress import reported
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.paths import files_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.design.renamed_choices import Kinds, Words
from ropewright_editor.project.rewriting import game_files, write_all
from ropewright_editor.workspace.workspace import Workspace

AssetsFor = Callable[[Instance], Assets]


class _Replacer:
    """Replaces words in the objects of a game that has these kinds."""

    def __init__(self, kinds: Kinds, words: Words) -> None:
        self.kinds, self._words = kinds, words

    def _values(self, kind_name: Any, properties: dict[str, Any]) -> dict[str, Any]:
        if (kind := kind_named(self.kinds, kind_name)) is None:
            return properties
        for field in kind.fields:
            words, key = self._words.get((kind.name, field.name), {}), kind.key_of(field, properties)
            if key is not None and (word := str(properties[key])) in words:
                properties = properties | {key: words[word]}
        return properties

    def thing(self, assets_for: AssetsFor, thing: LevelObject) -> LevelObject:
        """Return the object with its words replaced, or the object itself if it has none of them."""
        new = thing
        if isinstance(thing, Entity):
            new = altered(thing, properties=self._values(thing.kind, thing.properties))
        elif isinstance(thing, Instance):
            overrides = dict(thing.overrides)
            for key, fields in thing.overrides.items():
                values = fields.get("properties")
                if isinstance(values, dict) and isinstance(
                    part := original_part(thing, key, assets_for(thing)), Entity
                ):
                    overrides[key] = fields | {"properties": self._values(fields.get("kind", part.kind), values)}
            new = altered(thing, overrides=overrides)
        return thing if new == thing else new

    def level(self, file: Path, view: GameView) -> Level | None:
        """Return a saved level with its words replaced, or None if it has none of them. Raises LevelError."""
        if isinstance(level := view.prefab(file), str):
            raise LevelError(f"{file.name} may hold the choices that trade names, and cannot be read: {level}")
        assets = cache(lambda: assets_of(view.with_assets_read(level, file)))
        things = tuple(self.thing(lambda _: assets(), thing) for thing in level.objects)
        return None if things == level.objects else with_checked_objects(level, things)


def _rewrite_clipboard(project: Path, replacer: _Replacer, kinds: Kinds) -> None:
    """Replace the words of any objects that were copied from this game."""
    with suppress(LevelError):
        clip = decode_clipboard(QGuiApplication.clipboard().text())
        if project.parent in (origin := assets_of(clip)).homes:
            assets = assets_of(GameView().with_assets_read(clip, project))
            things = (
                for_other_kinds(each, origin.kinds, replacer.kinds) if isinstance(each, Entity) else each
                for each in clip.objects
            )
            replaced = [replacer.thing(lambda _: assets, thing) for thing in things]
            text = encode_clipboard(replaced, replace(origin, kinds=tuple(kinds)), clip.editor_layers)
            QGuiApplication.clipboard().setText(text)


def replace_words(workspace: Workspace, old: Kinds, new: Kinds, words: Words, undo: ExitStack) -> Callable[[], None]:
    """Replace these words in the saved levels of the open project, whose kinds are about to change. Raises LevelError.

    Returns the function that does the same in the open levels, their undo histories and the clipboard.
    """
    project, keeper, replacer = workspace.project.path, workspace.keeper, _Replacer(old, words)
    assert project is not None
    documents = [each for each in workspace.documents if keeper.home_of(each).project_file == project]
    drafts = [file for each in documents for file in files_of(each.assets) if is_draft(file) and file.suffix == ".json"]
    view = workspace.project.view(())

    def is_ours(file: Path) -> bool:
        owner = view.home_of(file).project_file
        return owner == project or file in drafts or (owner is None and file.is_relative_to(project.parent))

    def plan() -> dict[Path, Level]:
        files = filter(is_ours, reported(game_files(project.parent, drafts).levels))
        return {file: level for file in files if (level := replacer.level(file, view))}

    write_all(run_with_progress("Reading the levels", plan), documents, undo, {})

    def follow() -> None:
        for document in documents:
            # An instance in the undo history may place a prefab that the level itself no longer does.
            assets_for = partial(lambda own, instance: keeper.assets_for(own, [instance]), document)
            document.rewrite_objects(partial(replacer.thing, assets_for))
        _rewrite_clipboard(project, replacer, new)

    return follow
