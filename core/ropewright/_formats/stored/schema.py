"""JSON Schemas of the level, run and project files, from the declared fields.

`python -m ropewright._formats.stored.schema resources` writes them again.
"""

import json
import sys
from pathlib import Path
from typing import Any

from msgspec import NODEFAULT

from ropewright._formats.stored import level_file, project_file, run_file
from ropewright._formats.stored.records import encode, plain
from ropewright._formats.stored.versions import VERSION
from ropewright._kinds import RECORDS
from ropewright._kinds.cargo import CargoName
from ropewright._model import fields
from ropewright._model.declared import Renames
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.overrides import OverridesSpec
from ropewright._model.signals import MAX_TERMS, SignalName, Terms

Schema = dict[str, Any]


def _of_spec(spec: fields.Spec) -> Schema:
    schema: Schema
    match spec:
        case fields.Number():
            kind = "integer" if isinstance(spec, fields.Whole) else "number"
            schema = {"type": kind, "minimum": plain(float(spec.minimum)), "maximum": plain(float(spec.maximum))}
        case fields.Flag():
            schema = {"type": "boolean"}
        case SignalName():
            schema = {"type": "string", "minLength": int(spec.required), "pattern": r"^(?!(all|not)$)\S*$"}
        case fields.Color():
            schema = {"type": "string", "pattern": "^(#[0-9a-f]{6})?$"}
        case fields.Text():
            schema = {"type": "string", "minLength": int(spec.required)}
        case Terms():
            term = {"type": "string", "pattern": r"^((all|not) )?(?!(all|not)$)\S+$"}
            schema = {"type": "array", "items": term, "maxItems": MAX_TERMS}
        case fields.Choice():
            schema = {"enum": list(spec.options)}
        case fields.Pair():
            schema = {"type": "array", "items": _of_spec(spec.part), "minItems": 2, "maxItems": 2}
        case fields.Points():
            schema = {"type": "array", "items": _of_spec(spec.each), "maxItems": fields.MAX_POINTS}
        case fields.Many():
            schema = {"type": "array", "items": _of_spec(spec.each), "maxItems": spec.limit}
        case fields.Part():
            schema = _of_record(spec.record)
        case fields.Properties():
            schema = {"type": "object"}
        case Renames():
            schema = {"type": "object", "additionalProperties": {"type": "string", "minLength": 1}}
        case OverridesSpec():
            schema = {"type": "object", "additionalProperties": {"type": "object"}}
        case _:
            schema = {}
    is_optional_name = isinstance(spec, SignalName | CargoName) and not spec.required
    if getattr(spec, "none_means", "") or getattr(spec, "optional", False) or is_optional_name:
        schema["type"] = [schema["type"], "null"]
    unit = f" In {spec.unit}." if isinstance(spec, fields.Number) and spec.unit else ""
    return {"description": spec.help + unit} | schema if spec.help else schema


def _of_record(record: type[fields.Record], **more: Schema) -> Schema:
    """Return the schema of a record. `more` has required keys that are not fields."""
    properties, required = dict(more), list(more)
    for name, spec, default in fields.fields_of(record):
        properties[name] = _of_spec(spec)
        if default is NODEFAULT:
            required.append(name)
        else:
            properties[name]["default"] = encode(default) if isinstance(default, fields.Record) else plain(default)
    return {"type": "object", "properties": properties, "required": required}


def schemas() -> dict[str, Schema]:
    """Return the schemas, by file name."""
    kinds = [{"title": name} | _of_record(kind, type={"const": name}) for name, kind in RECORDS.items()]
    objects = {"type": "array", "maxItems": fields.MAX_OBJECTS, "items": {"oneOf": kinds}}
    inputs = {"type": "array", "items": _of_record(Input) | {"additionalProperties": False}}
    versions = {"enum": list(range(1, VERSION + 1))}
    level = _of_record(Level, format={"const": level_file.FORMAT}, version=versions, objects=objects)
    run = _of_record(
        fields.Record, format={"const": run_file.FORMAT}, version={"const": run_file.VERSION}, inputs=inputs
    )
    levels = {"type": "array", "maxItems": project_file.MAX_LEVELS, "items": {"type": "string", "minLength": 1}}
    project = _of_record(
        project_file.Project,
        format={"const": project_file.FORMAT},
        version={"enum": list(range(1, project_file.VERSION + 1))},
        levels={"description": "The levels' files in order, relative to this file."} | levels,
    )
    return {
        f"{name}.schema.json": {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"Ropewright {name}",
        }
        | schema
        for name, schema in (("level", level), ("run", run), ("project", project))
    }


if __name__ == "__main__":
    for file_name, content in schemas().items():
        Path(sys.argv[1], file_name).write_text(
            json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
        )
