"""The way for a document to have long work done, without knowing of threads or dialogs."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Wait(Protocol):
    """A function that runs `work` and returns its result. The window's shows the title, and can cancel the work."""

    def __call__(self, title: str, work: Callable[[], T], /) -> T: ...


def run_directly(_title: str, work: Callable[[], T], /) -> T:
    return work()
