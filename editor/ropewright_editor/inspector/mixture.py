"""The records that one form edits, and which of them have each field."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import Any

from ropewright._api.fields import RECORDS, Number, Record, Spec, fields_of, why_idle
from ropewright_editor.inspector.field_edits import FieldPath

_PLACES = {record: place for place, record in enumerate(RECORDS.values())}


@cache
def specs_of(kind: type[Record]) -> dict[str, Spec]:
    return {name: spec for name, spec, _ in fields_of(kind)}


def keeps_time(spec: Spec | None) -> bool:
    return isinstance(spec, Number) and bool(spec.timing)


class Mixture(list[Any]):
    """A list of records of any kinds, which must not change. It sorts them by kind once, since they may be many."""

    def __init__(self, records: Iterable[Record]) -> None:
        super().__init__(records)
        kinds = sorted(set(map(type, self)), key=lambda kind: _PLACES.get(kind, 0))
        self.by_kind: dict[type[Record], list[Any]] = {kind: [] if kinds[1:] else self for kind in kinds}
        for record in self if kinds[1:] else ():
            self.by_kind[type(record)].append(record)
        self._having: dict[str, list[Any]] = {}

    def is_shared(self, name: str) -> bool:
        return all(name in specs_of(kind) for kind in self.by_kind)

    def able(self, name: str) -> list[Any]:
        """Return the records of the kinds that have this field."""
        if self.is_shared(name):
            return self
        return [record for kind, records in self.by_kind.items() if name in specs_of(kind) for record in records]

    def having(self, part: str) -> list[Any]:
        """Return the records in which this part, such as the motion, is present."""
        if part not in self._having:
            self._having[part] = list(filter(attrgetter(part), self.able(part)))
        return self._having[part]

    def taking_part(self, path: FieldPath) -> list[Any]:
        """Return the records that an edit of this field goes to. The empty path stands for the whole record."""
        if len(path) != 1:
            return self.having(path[0]) if path else self
        name, found = path[0], list[Any]()
        if self.is_shared(name):
            return self
        for kind, records in self.by_kind.items():
            if spec := specs_of(kind).get(name):
                found += [record for record in records if not why_idle(record, name)] if spec.idle else records
        return found
