"""Field declarations. Validation, the file reader and writer, and the inspector all follow from these."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, get_type_hints

import msgspec

from ropewright._sim.geometry.lattice import XY

MAX_COORDINATE = 250_000  # px; keeps orientation tests exact in int64 and float64
MAX_POINTS = 100_000
MAX_OBJECTS = 200_000
MAX_NESTING = 32
UNLIMITED = 1e15  # every whole number up to it is exact in a float

_DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")


class LevelError(ValueError):
    """The error for a value, a level or a file that cannot be used. The message says where and why."""


def show(value: object) -> str:
    """Return a value as it would stand in a file, cut short for a message."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=repr)
    except (RecursionError, TypeError, ValueError):
        text = f"a {type(value).__name__}"
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


def is_same(first: object, second: object) -> bool:
    """Return whether two values are equal, telling 1, 1.0 and true apart at any depth, as a file does."""
    return first is second or (first == second and repr(first) == repr(second))


def format_number(value: float) -> str:
    return str(int(value)) if value == int(value) else repr(value)


def read_number(raw: object) -> float:
    """Return a finite number from a number or from text. A comma is a decimal mark, like a point."""
    if isinstance(raw, str):
        text = raw.strip().replace("−", "-")
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
            whole, fraction = text.replace(",", ""), text.replace(",", ".")
            raise LevelError(f"{show(raw)} could mean {whole} or {fraction}; write one of those")
        if _DECIMAL.fullmatch(text):
            raw = float(text.replace(",", "."))
    if isinstance(raw, bool | str) or not hasattr(raw, "__float__"):
        raise LevelError(f"must be a number, not {show(raw)}")
    try:
        value = float(raw)
    except (OverflowError, TypeError):
        raise LevelError(f"must be a number of ordinary size, not {show(raw)}") from None
    if not math.isfinite(value):
        raise LevelError(f"must be a finite number, not {show(value)}")
    return value


def make_each(make: Callable[[Any], Any], raw: Iterable[Any], called: str) -> tuple[Any, ...]:
    """Return what each item makes. An error says which item it is about, as in "point 3"."""
    items = []
    for number, item in enumerate(raw, 1):
        try:
            items.append(make(item))
        except LevelError as error:
            raise LevelError(f"{called} {number}: {error}") from None
    return tuple(items)


class Idle(NamedTuple):
    """A case in which a field has no effect, because of its record's other fields."""

    test: Callable[[Any], bool]  # is given the record
    reason: str


@dataclass(frozen=True)
class Spec:
    """A description of what one field accepts. `clean` returns the value to store, or raises LevelError."""

    help: str
    since: int = field(default=1, kw_only=True)  # the version of the level format that first has the field
    is_rare: bool = field(default=False, kw_only=True)  # exports that fill in defaults leave its default out
    idle: Idle | None = field(default=None, kw_only=True)
    title: str = field(default="", kw_only=True)  # its label in forms, where its key is no plain word
    of_rope: bool = field(default=False, kw_only=True)  # it has no effect in a level without a rope
    is_detail: bool = field(default=False, kw_only=True)  # it is seldom edited, so the inspector folds it away

    def clean(self, raw: Any) -> Any:
        raise NotImplementedError


# How a number follows a change of tempo. A rate is multiplied by it, and a duration is divided. A timer is a duration
# that the rules count in whole ticks, and an interval is a timer that starts again whenever it runs out.
Timing = Literal["", "rate", "duration", "timer", "interval"]


@dataclass(frozen=True)
class Number(Spec):
    """The spec of a number. One in px is rounded to the lattice of 0.01."""

    unit: str = "px"
    minimum: float = -MAX_COORDINATE
    maximum: float = MAX_COORDINATE
    none_means: str = ""  # set where null is allowed
    timing: Timing = field(default="", kw_only=True)

    def clean(self, raw: Any) -> float | None:
        value: float = raw
        if not (type(raw) in (float, int) and self.minimum <= raw <= self.maximum):
            if raw is None and self.none_means:
                return None
            value = read_number(raw)
            if not self.minimum <= value <= self.maximum:
                raise LevelError(f"must be {self.describe_range()}, not {value:.12g}")
        return round(value * 100) / 100 if self.unit == "px" else value + 0.0  # adding 0 turns -0.0 into 0.0

    def describe_range(self) -> str:
        if (self.minimum == -UNLIMITED) != (self.maximum == UNLIMITED) and not self.unit:
            is_floor = self.maximum == UNLIMITED
            return f"at least {format_number(self.minimum)}" if is_floor else f"at most {format_number(self.maximum)}"
        return f"from {format_number(self.minimum)} to {format_number(self.maximum)} {self.unit}".strip()


@dataclass(frozen=True)
class Whole(Number):
    unit: str = ""

    def clean(self, raw: Any) -> Any:
        value = super().clean(raw)
        if value is not None and value != int(value):
            raise LevelError(f"must be a whole number, not {show(raw)}")
        return value if value is None else int(value)


@dataclass(frozen=True)
class Flag(Spec):
    def clean(self, raw: Any) -> bool:
        if type(raw) is bool:
            return raw
        word = str(raw).strip().lower() if isinstance(raw, str | int) else None
        if word not in ("true", "false", "1", "0"):
            raise LevelError(f"must be true or false, not {show(raw)}")
        return word in ("true", "1")


def _check_text(text: str) -> None:
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise LevelError(f"holds half of a Unicode character: {show(text)}")


@dataclass(frozen=True)
class Text(Spec):
    required: bool = False

    def clean(self, raw: Any) -> str:
        text = "" if raw is None else str(raw) if type(raw) in (int, float) and abs(raw) < math.inf else raw
        if not isinstance(text, str):
            raise LevelError(f"must be text, not {show(raw)}")
        if self.required and not text.strip():
            raise LevelError("must not be empty")
        _check_text(text)
        return text


@dataclass(frozen=True)
class Color(Text):
    """The spec of a colour, which is stored as #rrggbb, or empty for none."""

    def clean(self, raw: Any) -> str:
        text = "" if raw is None else raw.strip().lower() if isinstance(raw, str) else "?"
        if text and not re.fullmatch("#([0-9a-f]{3}){1,2}", text):
            raise LevelError(f'must be a colour such as "#ff8800", not {show(raw)}')
        return re.sub(r"\w", r"\g<0>\g<0>", text) if len(text) == len("#rgb") else text


class Wording(NamedTuple):
    """The words by which forms offer an option."""

    title: str
    meaning: str


class Variant(NamedTuple):
    """A case of an option that forms offer as one more option: that in which a number of the record is above 0."""

    wording: Wording
    option: str
    field: str  # the number's
    first: float  # what the number becomes when the variant is chosen


@dataclass(frozen=True)
class Choice(Spec):
    options: tuple[str, ...] = ()
    newer_options: tuple[str, ...] = ()  # those of them that came with version 2
    wordings: tuple[Wording, ...] = field(default=(), kw_only=True)  # one for each option
    variant: Variant | None = field(default=None, kw_only=True)

    def clean(self, raw: Any) -> str:
        word = re.sub("[-_ ]", "", raw.lower()) if isinstance(raw, str) else ""
        if word not in self.options:
            raise LevelError(f"must be {' or '.join(map(show, self.options))}, not {show(raw)}")
        return word


_COORDINATE = Number("")


@dataclass(frozen=True)
class Pair(Spec):
    part: Number = _COORDINATE
    labels: tuple[str, str] = ("x", "y")
    optional: bool = False

    def clean(self, raw: Any) -> XY | None:
        if raw is None and self.optional:
            return None
        if isinstance(raw, dict) and raw.keys() == set(self.labels):
            raw = [raw[label] for label in self.labels]
        if isinstance(raw, (str, dict)) or not hasattr(raw, "__len__") or len(raw) != 2:
            raise LevelError(f"must be two numbers, [{', '.join(self.labels)}], not {show(raw)}")
        first, second = raw
        return self.part.clean(first) or 0.0, self.part.clean(second) or 0.0


@dataclass(frozen=True)
class Points(Spec):
    each: Pair = Pair("")

    def clean(self, raw: Any) -> tuple[XY | None, ...]:
        if isinstance(raw, str | dict) or not hasattr(raw, "__len__"):
            raise LevelError(f"must be a list of [x, y] points, not {show(raw)}")
        if len(raw) > MAX_POINTS:
            raise LevelError(f"has {len(raw):,} points; the limit is {MAX_POINTS:,}")
        return make_each(self.each.clean, raw, "point")


@dataclass(frozen=True)
class Properties(Spec):
    """The spec of custom properties, which may be any JSON object."""

    depth: int = 3  # the levels of a file that lie above it

    def clean(self, raw: Any) -> dict[str, Any]:
        if raw is not None and not isinstance(raw, dict):
            raise LevelError(f"must be an object of keys and values, not {show(raw)}")
        return dict(self._copy(raw, self.depth + 1)) if raw else {}

    def _copy(self, value: Any, depth: int) -> Any:
        if isinstance(value, dict | list | tuple) and depth > MAX_NESTING:
            raise LevelError(f"is nested more than {MAX_NESTING} levels deep")
        if isinstance(value, dict):
            return {Text("").clean(key): self._copy(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._copy(item, depth + 1) for item in value]
        if isinstance(value, str):
            _check_text(value)
        elif isinstance(value, float):
            read_number(value)
        elif not (value is None or isinstance(value, int)):
            raise LevelError(f"cannot hold {show(value)}")
        return value


@dataclass(frozen=True)
class Part(Spec):
    """The spec of a record inside a record."""

    record: type["Record"]
    optional: bool = False
    summary: Callable[[Any], str] | None = field(default=None, kw_only=True)  # It says what one means, in a sentence.

    def clean(self, raw: Any) -> "Record | None":
        if isinstance(raw, self.record) or (raw is None and self.optional):
            return raw
        raise LevelError(f"must be a {self.record.__name__}, not {show(raw)}")


@dataclass(frozen=True)
class Many(Spec):
    """The spec of a short list."""

    each: Spec
    limit: int = 1000

    def clean(self, raw: Any) -> tuple[Any, ...]:
        return self.made_by(self.each.clean, raw)

    def made_by(self, make: Callable[[Any], Any], raw: Any) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple):
            raise LevelError(f"must be a list, not {show(raw)}")
        if len(raw) > self.limit:
            raise LevelError(f"has {len(raw):,} entries; the limit is {self.limit:,}")
        return make_each(make, raw, "entry")


class Field(NamedTuple):
    name: str
    spec: Spec
    default: Any  # msgspec.NODEFAULT where the field is required


IS_UNCHECKED = ContextVar("is_unchecked", default=False)


@contextmanager
def unchecked() -> Iterator[None]:
    """Skip the checks of the records that this thread makes meanwhile. Their values must need no cleaning."""
    token = IS_UNCHECKED.set(True)
    try:
        yield
    finally:
        IS_UNCHECKED.reset(token)


class Record(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    """An immutable value whose fields, each annotated with a Spec, are checked whenever one is made."""

    # The fields that matter most, such as "motion.speed". The inspector shows them first, in this order.
    leading: ClassVar[tuple[str, ...]] = ()

    unknown: dict[str, Any] | None = None  # keys of the file that this version does not know, kept for saving

    def __post_init__(self) -> None:
        if IS_UNCHECKED.get():
            return
        for name, spec, default in fields_of(type(self)):
            raw = getattr(self, name)
            if raw is not default:
                try:
                    msgspec.structs.force_setattr(self, name, spec.clean(raw))
                except LevelError as error:
                    raise LevelError(f"{name}: {error}") from None


R = TypeVar("R", bound=Record)


@cache
def fields_of(record: type[Record]) -> tuple[Field, ...]:
    """Return a record's declared fields: the position, then the kind's own, then those that it inherits."""
    hints = get_type_hints(record, include_extras=True)
    defaults = {
        each.name: each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory()
        for each in msgspec.structs.fields(record)
    }
    names = dict.fromkeys(name for base in record.__mro__ for name in getattr(base, "__annotations__", ()))
    return tuple(
        Field(name, hints[name].__metadata__[0], defaults[name])
        for name in sorted(names, key=lambda name: name not in ("x", "y"))
        if hasattr(hints.get(name), "__metadata__")
    )


@cache
def _idle_cases(record: type[Record]) -> dict[str, Idle]:
    return {name: spec.idle for name, spec, _ in fields_of(record) if spec.idle}


def why_idle(record: Record, name: str) -> str:
    """Return why this field of the record has no effect at present, or "" if it has one."""
    idle = _idle_cases(type(record)).get(name)
    return idle.reason if idle and idle.test(record) else ""
