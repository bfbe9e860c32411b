"""Kinds that a project declares for its own game. An entity keeps their values in its `properties`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec

from ropewright._model.fields import (
    UNLIMITED,
    Choice,
    Color,
    Flag,
    LevelError,
    Many,
    Number,
    Part,
    Record,
    Spec,
    Text,
    show,
)
from ropewright._model.paths import ImageName


def require_distinct(names: Iterable[str], what: str) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise LevelError(f"the {what} {show(name)} is used twice")


@dataclass(frozen=True)
class Option(Spec):
    """The spec of a choice among a designer's own words. Unlike a Choice, it takes them just as they are."""

    options: tuple[str, ...] = ()

    def clean(self, raw: Any) -> str:
        if (text := Text("").clean(raw)) not in self.options:
            raise LevelError(f"must be one of {show(self.options)}, not {show(raw)}")
        return text


@dataclass(frozen=True)
class _Any(Spec):
    def clean(self, raw: Any) -> Any:
        return raw


@dataclass(frozen=True)
class Renames(Spec):
    """The spec of a JSON object that leads from former names to present ones."""

    def clean(self, raw: Any) -> dict[str, str]:
        if not isinstance(raw, dict):
            raise LevelError(f'must be an object such as {{"old name": "new name"}}, not {show(raw)}')
        return {_NAME.clean(old): _NAME.clean(new) for old, new in raw.items()}


_RENAMED = Renames("What each former option of a choice is called now.", since=2)
_NAME = Text("", required=True)
_TYPES = Choice("What it holds.", ("number", "text", "flag", "choice"))


class DeclaredField(Record, frozen=True, kw_only=True):
    """A field of a declared kind."""

    name: Annotated[str, Text("Its key in an entity's properties.", required=True)]
    type: Annotated[Literal["number", "text", "flag", "choice"], _TYPES]
    default: Annotated[Any, _Any("The value of an entity that has none of its own.")] = None
    min: Annotated[float | None, Number("The least number.", "", -UNLIMITED, UNLIMITED, "no limit")] = None
    max: Annotated[float | None, Number("The greatest number.", "", -UNLIMITED, UNLIMITED, "no limit")] = None
    options: Annotated[tuple[str, ...], Many("What a choice can be.", _NAME)] = ()
    formerly: Annotated[tuple[str, ...], Many("Its earlier names, the latest first.", _NAME)] = ()
    renamed_options: Annotated[dict[str, str], _RENAMED] = {}  # noqa: RUF012

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min is not None and self.max is not None and self.min > self.max:
            raise LevelError("min: must not be more than max")
        if self.type == "choice" and not self.options:
            raise LevelError("options: a choice needs at least one")
        require_distinct(self.options, "option")
        for old, new in self.renamed_options.items():
            if new not in self.options:
                raise LevelError(f"renamed_options: {show(old)} leads to {show(new)}, which is not an option")
        try:
            msgspec.structs.force_setattr(self, "default", None if self.default is None else self.clean(self.default))
        except LevelError as error:
            raise LevelError(f"default: {error}") from None

    @property
    def spec(self) -> Spec:
        least, most = -UNLIMITED if self.min is None else self.min, UNLIMITED if self.max is None else self.max
        specs = {"number": Number("", "", least, most), "flag": Flag(""), "choice": Option("", self.options)}
        return specs.get(self.type, Text(""))

    def present(self, raw: Any) -> Any:
        """Return a stored value, under its present name if it is an option that has been renamed."""
        if self.renamed_options and type(raw) in (str, int, float) and str(raw) not in self.options:
            return self.renamed_options.get(str(raw), raw)
        return raw

    def clean(self, raw: Any) -> Any:
        """Return the value as it is stored. Raises LevelError."""
        value = self.spec.clean(self.present(raw))
        return int(value) if isinstance(value, float) and value.is_integer() else value

    @property
    def initial(self) -> Any:
        """The default, or else the plainest value that is allowed."""
        if self.default is not None:
            return self.default
        spec = self.spec
        if isinstance(spec, Number):
            return self.clean(min(max(0, spec.minimum), spec.maximum))
        return self.options[0] if self.type == "choice" else False if self.type == "flag" else ""


class DeclaredKind(Record, frozen=True, kw_only=True):
    """A kind of object that the project's own game gives a meaning."""

    name: Annotated[str, Text("What its entities give as their kind.", required=True)]
    color: Annotated[str, Color("The colour of its entities.")] = ""
    icon: Annotated[str, ImageName("The image of its entities.")] = ""
    fields: Annotated[tuple[DeclaredField, ...], Many("Its values.", Part("", DeclaredField))] = ()
    formerly: Annotated[tuple[str, ...], Many("Its earlier names, the latest first.", _NAME)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        require_distinct((field.name for field in self.fields), "field")

    def key_of(self, field: DeclaredField, properties: dict[str, Any]) -> str | None:
        """Return the key that holds the field's value: its name, or a former one that no other field has taken."""
        taken = {other.name for other in self.fields}
        keys = (field.name, *(name for name in field.formerly if name not in taken))
        return next((key for key in keys if key in properties), None)

    def filled(self, properties: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """Return the properties with each field under its present name, and their faults. Other keys stay."""
        values, rest, faults = {}, dict(properties), []
        for field in self.fields:
            key = self.key_of(field, rest)
            values[field.name] = field.initial if key is None else rest.pop(key)
            try:
                values[field.name] = field.clean(values[field.name])
            except LevelError as error:
                faults.append(f"{field.name} {error}")
        return values | rest, faults


def kind_named(kinds: Iterable[DeclaredKind], name: str) -> DeclaredKind | None:
    found = [kind for kind in kinds if name == kind.name or name in kind.formerly]
    return min(found, key=lambda kind: kind.name != name, default=None)
