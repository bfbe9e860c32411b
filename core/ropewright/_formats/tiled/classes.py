"""The values of properties, with the defaults that the map's Tiled project gives to each class."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from ropewright._formats.disk.files import decode_text, read_bytes
from ropewright._formats.disk.json_text import parse_json
from ropewright._formats.disk.xml_text import parse_xml
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.source import LIMITS, LinkedFiles, is_xml, linked_path, read_tiled
from ropewright._formats.tiled.tmx import xml_property
from ropewright._model.fields import MAX_OBJECTS, LevelError, show

_MOST_VALUES = 10_000  # of one class; classes within classes multiply


def _read_object_types(path: Path) -> Json:
    """Read the file in which Tiled up to 1.8 keeps the classes of objects."""
    data = read_bytes(path)
    if not is_xml(data):
        return {each["name"]: each.get("properties", []) for each in parse_json(decode_text(data), LIMITS)}
    return {
        each.get("name", ""): [xml_property(member, "default") for member in each.findall("property")]
        for each in parse_xml(data, MAX_OBJECTS).findall("objecttype")
    }


def _lists_map(project: Path, folder: Path) -> bool:
    with suppress(OSError, TypeError, ValueError):
        listed = read_tiled(project).get("folders", ()) if project.is_file() else ()
        return any(folder.is_relative_to(os.path.normpath(linked_path(project.parent, name))) for name in listed)
    return False


def _projects_of(folder: Path) -> list[Path]:
    """Return the nearest Tiled projects whose folders hold the map, or else those beside it."""
    found = [sorted(each.glob("*.tiled-project")) for each in (folder, *folder.parents)]
    listing = ([project for project in projects if _lists_map(project, folder)] for projects in found)
    return next(filter(None, listing), found[0])


def _count_values(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_count_values, inner))


def _class_named_by(entry: Json) -> str:
    """Return the class that a property names. Maps and projects spell the key differently."""
    return str(entry.get("propertytype") or entry.get("propertyType") or "")


class Classes:
    def __init__(self, folder: Path, files: LinkedFiles) -> None:
        self._folder, self._files = folder, files
        self._defaults: dict[str, Json] = {"": {}}

    @cached_property
    def _members(self) -> dict[str, list[Json]]:
        """The members of each class. The project is looked for only in a map that uses a class."""
        projects = _projects_of(self._folder.resolve())
        if not projects:
            return {}
        for other in projects[1:]:
            self._files.note(f"ignored: the project {other.name}, since {projects[0].name} is used")
        folder = projects[0].parent
        project = self._files.read(folder, projects[0].name, "project") or {}
        older = project.get("objectTypesFile")
        members = (older and self._files.read(folder, older, "object types", _read_object_types)) or {}
        return members | {
            each["name"]: each["members"] for each in project.get("propertyTypes", ()) if "members" in each
        }

    def defaults(self, name: str) -> Json:
        if name not in self._defaults:
            self._defaults[name] = {}  # ends a class that holds itself
            values = self.own({"properties": self._members.get(name)})
            if _count_values(values) > _MOST_VALUES:
                raise LevelError(f"the class {show(name)} has more than {_MOST_VALUES:,} values")
            self._defaults[name] = values
        return self._defaults[name]

    def _value(self, raw: Any, class_name: str, default: Any = None) -> Any:
        """Return a property's plain value. A file holds only a class's changed members, and wraps a list's items."""
        if isinstance(raw, list):
            return [
                self._value(item["value"], _class_named_by(item))
                if isinstance(item, dict) and "value" in item
                else item
                for item in raw
            ]
        if not isinstance(raw, dict):
            return raw
        base = default if isinstance(default, dict) else self.defaults(class_name)
        return base | {name: self._value(value, "", base.get(name)) for name, value in raw.items()}

    def own(self, entries: Json) -> Json:
        """Return the properties that are set on the entry itself. Before Tiled 1.2, JSON held them as one object."""
        listed = entries.get("properties") or {}
        if isinstance(listed, dict):
            return dict(listed)
        if not all(isinstance(entry.get("name"), str) for entry in listed):
            raise LevelError("a property has no name")
        return {entry["name"]: self._value(entry.get("value"), _class_named_by(entry)) for entry in listed}

    def shown(self, entries: Json) -> Json:
        """Return the properties of a map, a layer or a tileset, whose `type` is no class."""
        return self.defaults(str(entries.get("class") or "")) | self.own(entries)
