"""The results that resolving keeps from one revision of a level to the next, and shares between threads."""

from collections.abc import Callable, Generator, Sequence
from operator import is_
from threading import Lock
from typing import Any, Generic, TypeVar

from ropewright._kinds.entity import Entity
from ropewright._kinds.instance import Instance
from ropewright._model.progress import report
from ropewright._model.revision import LevelRevision, Ranked

T = TypeVar("T")
Steps = Generator[None, None, T]  # work that yields wherever it may be paused


class SharedWork(Generic[T]):
    """Work that any thread may take a step further, so that it is done once and no thread waits for a paused one."""

    def __init__(self, begin: Callable[[], Steps[T]]) -> None:
        self._begin: Callable[[], Steps[T]] | None = begin
        self._steps: Steps[T] | None = None
        self._lock = Lock()
        self._result: T

    def _step(self) -> None:
        with self._lock:
            if self._begin is not None:
                steps, self._steps = self._steps or self._begin(), None  # After a fault, the next caller begins again.
                try:
                    next(steps)
                except StopIteration as end:
                    self._result, self._begin = end.value, None
                else:
                    self._steps = steps

    def result(self) -> T:
        while self._begin is not None:
            self._step()
            if self._begin is not None:
                report()
        return self._result


def _in_one_step(work: Callable[[], T]) -> Steps[T]:
    yield from ()
    return work()


_Key = tuple[str, str, float]  # a stage, and an object's id and rank


class Memo:
    """The last result of each stage for each object, which holds while it rests on the very same things."""

    def __init__(self, revision: LevelRevision, name: str) -> None:
        self._known: dict[_Key, tuple[Sequence[object], Any]] = revision.memo.setdefault(name, {})
        self._assets = revision.assets
        self._used: set[_Key] = set()

    def _entry(self, stage: str, source: Ranked, others: Sequence[object], make: Callable[[], T]) -> T:
        self._used.add(key := (stage, source.thing.id, source.rank))
        inputs = [source.thing, self._assets if isinstance(source.thing, Instance | Entity) else None, *others]
        known = self._known.get(key)
        if known is None or len(known[0]) != len(inputs) or not all(map(is_, known[0], inputs)):
            known = self._known[key] = inputs, make()
        found: T = known[1]
        return found

    def get(self, stage: str, source: Ranked, work: Callable[[], T], others: Sequence[object] = ()) -> T:
        """Return the work's result. An instance's is not shared while under way, since its prefab reports progress."""
        if isinstance(source.thing, Instance):
            return self._entry(stage, source, others, work)
        return self.get_in_steps(stage, source, lambda: _in_one_step(work), others)

    def get_in_steps(self, stage: str, source: Ranked, begin: Callable[[], Steps[T]], others: Sequence[object]) -> T:
        return self._entry(stage, source, others, lambda: SharedWork(begin)).result()

    def scratch(self, stage: str, source: Ranked) -> dict[str, Any]:
        """Return a store for the object that lasts through its edits."""
        self._used.add(key := (stage, source.thing.id, 0))
        store: dict[str, Any] = self._known.setdefault(key, ((), {}))[1]
        return store

    def forget_unused(self) -> None:
        for key in self._known.copy().keys() - self._used:
            self._known.pop(key, None)
