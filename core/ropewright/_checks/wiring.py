"""Signals that lack one end, and conditions that never hold."""

from collections import defaultdict
from collections.abc import Iterator

from ropewright._model.fields import show
from ropewright._model.objects import LevelObject, label
from ropewright._model.problems import Problem, warning
from ropewright._model.wiring import conditions_of, signal_of, terms_of
from ropewright._solver.locks import contradiction


class SignalIndex:
    """The ids of each signal's senders and listeners, which can be changed one object at a time."""

    def __init__(self) -> None:
        self._senders: defaultdict[str, set[str]] = defaultdict(set)
        self._listeners: defaultdict[str, set[str]] = defaultdict(set)
        self._unsettled: set[str] = set()  # the signals of which one end has appeared or gone

    def _ends(self, thing: LevelObject) -> Iterator[tuple[str, set[str]]]:
        if signal := signal_of(thing):
            yield signal, self._senders[signal]
        for signal in {term.signal for term in terms_of(thing)}:
            yield signal, self._listeners[signal]

    def add(self, thing: LevelObject) -> None:
        for signal, ids in self._ends(thing):
            self._unsettled.update(() if ids else [signal])
            ids.add(thing.id)

    def remove(self, thing: LevelObject) -> None:
        for signal, ids in self._ends(thing):
            ids.remove(thing.id)
            self._unsettled.update(() if ids else [signal])

    def take_stale(self) -> list[str]:
        """Return and forget the ids whose warnings the changes since the last call may have outdated."""
        signals, self._unsettled = self._unsettled, set()
        return [key for signal in signals for key in (*self._senders[signal], *self._listeners[signal])]

    def warnings(self, thing: LevelObject) -> Iterator[Problem]:
        if (signal := signal_of(thing)) and not self._listeners[signal]:
            yield warning("no-receiver", f"{label(thing)} sends {show(signal)}, which nothing hears", thing)
        for signal in dict.fromkeys(term.signal for term in terms_of(thing)):
            if not self._senders[signal]:
                yield warning("no-sender", f"{label(thing)} depends on {show(signal)}, which nothing sends", thing)
        for field, condition in conditions_of(thing).items():
            if terms := contradiction(condition):
                both = " and ".join(show(str(term)) for term in terms)
                yield warning("never-holds", f"the {field} of {label(thing)} never holds: it has both {both}", thing)
