"""Earlier names, while their users are moved."""

from collections.abc import Callable
from typing import TypeVar

from ropewright_editor.progress import DeferredTimer as PatientTimer
from ropewright_editor.progress import is_waiting, run_with_progress

T = TypeVar("T")
MANY = 2000
__all__ = ["MANY", "PatientTimer", "is_waiting", "patiently", "take_a_breath"]


def take_a_breath() -> None:
    pass


def patiently(text: str, objects: int, work: Callable[[], T]) -> T:
    return run_with_progress(text, work)
