"""The inspector's rows for a selection or the level: what leads, what is left out, and what is folded away."""

from collections.abc import Collection
from operator import attrgetter

from ropewright import Anchor, Level, Rect
from ropewright._api.fields import Number, Part, Points, Properties, fields_of
from ropewright._api.objects import Region
from ropewright_editor.document.document import Document
from ropewright_editor.document.entities import Kinds
from ropewright_editor.document.rooms import as_rect
from ropewright_editor.fields.choice_editors import variant_of
from ropewright_editor.fields.level_editors import HINT_SPEC, TEMPO_SPEC
from ropewright_editor.inspector.field_edits import DECLARED, RECTANGLE
from ropewright_editor.inspector.mixture import Mixture, keeps_time, specs_of
from ropewright_editor.inspector.rows import WHOLE_RECORD, Row, rows_for

HINT_ROW = Row(("hint",), HINT_SPEC, Level, sources=WHOLE_RECORD)
TEMPO_ROW = Row(("tempo",), TEMPO_SPEC, Level, sources=WHOLE_RECORD, is_folded=True)
_RECTANGLE_ROWS = [
    Row((RECTANGLE, name), specs_of(Rect)[name], Rect) for name in ("x", "y", "width", "height", "angle")
]
_MOST_RECTANGLES = 50  # regions; measuring more would delay the form


def needless_fields(records: Mixture, document: Document) -> set[str]:
    """Return the names of the rope's fields if there is no rope, but for those in which a record has a value.

    A prefab's objects may meet the rope of any level that places it.
    """
    settings = document.settings
    has_anchor = any(anchor.layer not in settings.editor_layers for anchor in document.of_type(Anchor.type))
    if has_anchor or (settings.prefab and Level not in records.by_kind):
        return set()
    return {
        name
        for name, _, default in fields_of(next(iter(records.by_kind)))
        if all(name in specs_of(kind) and specs_of(kind)[name].of_rope for kind in records.by_kind)
        and list(map(attrgetter(name), records)).count(default) == len(records)
    }


def _with_times(rows: list[Row], records: Mixture) -> list[Row]:
    """Add the speeds and times that only some of the kinds have. Those of one name and unit share a row."""

    def key_of(row: Row) -> object:
        return (row.path[-1], row.spec.unit) if isinstance(row.spec, Number) and row.spec.timing else row.path

    found = {key_of(row): row for row in rows}
    for kind in records.by_kind:
        for name, spec in specs_of(kind).items():
            if keeps_time(spec) and not records.is_shared(name) and records.taking_part((name,)):
                row = found.get(key := key_of(new := Row((name,), spec, kind)), new)
                found[key] = row._replace(sources=tuple(dict.fromkeys([*row.fields, new.path])))
    return list(found.values())


def _with_variant(rows: list[Row], records: Mixture) -> list[Row]:
    """Give the rows of a variant, such as the timed switch, the editors that set both its fields at once."""
    kind, *others = records.by_kind
    name, variant = (None if others else variant_of(kind)) or ("", None)
    paths = [(name,), (variant.field,)] if variant else []
    return [row._replace(sources=WHOLE_RECORD) if row.path in paths else row for row in rows]


def selection_rows(records: Mixture, declared: Kinds, needless: Collection[str]) -> list[Row]:
    """Return the rows in order: those that the kinds lead with, the plain ones, the sections, and the details."""
    rows = [row for row in rows_for(records, declared=declared) if row.path[0] not in needless]
    rows = _with_variant(_with_times(rows, records), records)
    if Level in records.by_kind:
        rows += [HINT_ROW, TEMPO_ROW]
    leading = list(dict.fromkeys(tuple(path.split(".")) for kind in records.by_kind for path in kind.leading))
    is_mixed = len(records.by_kind) > 1

    def place_of(row: Row) -> tuple[int, int]:
        path = ("kind",) if row.path[0] == DECLARED else row.path
        if row.spec.is_detail:
            return 4, 0 if path == ("name",) else 2 if isinstance(row.spec, Properties) else 1
        if path in leading or row.sources:
            return 0 if is_mixed and keeps_time(row.spec) else 1, leading.index(path) if path in leading else len(
                leading
            )
        return 3 if len(path) > 1 or isinstance(row.spec, Part | Points | Properties) else 2, 0

    rows = [row._replace(is_folded=row.spec.is_detail) for row in sorted(rows, key=place_of)]
    are_regions = all(issubclass(kind, Region) for kind in records.by_kind)
    if are_regions and len(records) <= _MOST_RECTANGLES and all(map(as_rect, records)):
        first = [row for row in rows if row.path in leading]
        return [*first, *_RECTANGLE_ROWS, *(row for row in rows if row.path not in (*leading, ("points",)))]
    return rows
