"""The rows of a form, which follow from the fields that records declare."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from ropewright import Corridor, Entity, Image, Room
from ropewright._api.fields import Part, Points, Properties, Record, Spec
from ropewright._api.objects import Area
from ropewright_editor.document.entities import Kinds, shared_fields
from ropewright_editor.fields.declared_editors import Declared, spec_of
from ropewright_editor.inspector.field_edits import DECLARED, FieldPath
from ropewright_editor.inspector.mixture import Mixture, specs_of

WHOLE_RECORD: tuple[FieldPath, ...] = ((),)  # the source of a row whose editor takes care of several fields
_EDITED_ELSEWHERE = ("editor_layers", "overrides")
_MOST_TESTED = 2000  # records
_UNTINTED = {Corridor, Room, Image}  # They show nothing that a colour could tint.


class Row(NamedTuple):
    path: FieldPath
    spec: Spec
    owner: type[Record]
    is_present: bool = True  # for an optional part: whether every record that can have it does
    sources: tuple[FieldPath, ...] = ()  # the fields that it edits, where that is not just the one at its path
    is_folded: bool = False

    @property
    def fields(self) -> tuple[FieldPath, ...]:
        return self.sources or (self.path,)

    @property
    def title(self) -> str:
        return self.path[-1] if isinstance(self.spec, Declared) else self.spec.title or title_of(self.path[-1])


def title_of(name: str) -> str:
    """Return a key as words, for a field that declares no title."""
    return "Colour" if name == "color" else name.replace("_", " ").capitalize()


def _is_offered(name: str, spec: Spec, records: Mixture) -> bool:
    if name in _EDITED_ELSEWHERE or (name == "color" and records.by_kind.keys() <= _UNTINTED):
        return False
    if len(records) > 1 and (name == "id" or (isinstance(spec, Points) and not isinstance(spec, Area))):
        return False
    if isinstance(spec, Part) and spec.idle and not records.having(name):  # Nobody needs to add one that does nothing.
        return records.is_shared(name) and not all(map(spec.idle.test, records[:_MOST_TESTED]))
    return records.is_shared(name) or (isinstance(spec, Part) and bool(records.having(name)))


def rows_for(records: Sequence[Record], prefix: FieldPath = (), declared: Kinds = ()) -> Iterator[Row]:
    """Yield the fields that all the records have, plain ones first, and those of the parts that any of them has.

    Points and ids are for one record alone.
    """
    mixture = records if isinstance(records, Mixture) else Mixture(records)
    fields: dict[str, tuple[Spec, type[Record]]] = {}
    for kind in mixture.by_kind:
        fields |= {name: (spec, kind) for name, spec in specs_of(kind).items() if name not in fields}
    offered = [name for name, (spec, _) in fields.items() if _is_offered(name, spec, mixture)]
    for name in sorted(offered, key=lambda name: isinstance(fields[name][0], Part | Points | Properties)):
        spec, owner = fields[name]
        holders = mixture.having(name) if isinstance(spec, Part) else []
        is_present = not isinstance(spec, Part) or len(holders) == len(mixture.able(name))
        yield Row((*prefix, name), spec, owner, is_present)
        if holders:  # The parts are all of one class, so two show which rows there are.
            yield from rows_for([*map(attrgetter(name), holders[:2])], (*prefix, name))
        if (owner, name) == (Entity, "kind"):
            yield from (Row((DECLARED, each.name), spec_of(each), owner) for each in shared_fields(mixture, declared))
