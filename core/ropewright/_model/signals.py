"""Signals and conditions as they are written. Things are wired by name, so copies stay wired."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from ropewright._model.fields import LevelError, Spec, Text, show
from ropewright._sim.conditions import Condition, all_of

MAX_TERMS = 1000
_WORDS = ("all", "not")


class Term(NamedTuple):
    """A part of a condition: some sender of the signal is on, all are, or none is."""

    need: Literal["some", "all", "not"]
    signal: str

    def __str__(self) -> str:
        return self.signal if self.need == "some" else f"{self.need} {self.signal}"


@dataclass(frozen=True)
class SignalName(Text):
    def clean(self, raw: Any) -> str:
        name = unicodedata.normalize("NFC", super().clean(raw)).strip()
        if len(name.split()) > 1:
            raise LevelError(f"a signal's name has no spaces, but this is {show(raw)}")
        if name.lower() in _WORDS:
            raise LevelError(f"{show(raw)} is a word of conditions, and cannot name a signal")
        return name


@lru_cache(maxsize=4096)
def read_term(text: str) -> Term:
    *words, name = text.split() or [""]
    need = " ".join(words).lower()
    if need not in ("", *_WORDS) or not name or name.lower() in _WORDS:
        raise LevelError(f'must be like "red", "all red" or "not red", not {show(text)}')
    return Term("all" if need == "all" else "not" if need else "some", SignalName("").clean(name))


@dataclass(frozen=True)
class Terms(Spec):
    """The spec of a condition: a list of terms, all of which must hold. An empty one is no condition."""

    def clean(self, raw: Any) -> tuple[str, ...]:
        terms = [raw] if isinstance(raw, str) and raw.strip() else () if raw is None or isinstance(raw, str) else raw
        if not isinstance(terms, list | tuple):
            raise LevelError(f'must be a list such as ["red", "not blue"], not {show(raw)}')
        if len(terms) > MAX_TERMS:
            raise LevelError(f"has {len(terms):,} terms; the limit is {MAX_TERMS:,}")
        return tuple(str(read_term(Text("").clean(term))) for term in terms)


ActsWhen = Annotated[tuple[str, ...], Terms("It acts only while all of these hold.", since=2, title="Acts when")]


def compile_condition(terms: tuple[str, ...]) -> Condition:
    return tuple((all_of(name) if need == "all" else name, need != "not") for need, name in map(read_term, terms))
