"""Reports of how far long work has got, for whoever waits for it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# It hears a share from 0 to 1, or None where that is not known. It may raise, to stop the work.
LISTENER: ContextVar[Callable[[float | None], None] | None] = ContextVar("listener", default=None)
_MOST_REPORTS = 200


def report(share: float | None = None) -> None:
    if listener := LISTENER.get():
        listener(share)


def reported(items: Collection[T]) -> Iterable[T]:
    """Yield the items, and tell this thread's listener what share of them is done."""

    def report_to(listener: Callable[[float], None]) -> Iterator[T]:
        every = len(items) // _MOST_REPORTS + 1
        for number, item in enumerate(items):
            if number % every == 0:
                listener(number / len(items))
            yield item

    listener = LISTENER.get()
    return report_to(listener) if listener else items
