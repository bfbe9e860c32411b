"""Conditions, which say what signals a door, a motion or a marker waits for.

Signals are a set of facts: "red" if some sender of red is on, and "all red" if every one is.
"""

from collections.abc import Container

Condition = tuple[tuple[str, bool], ...]  # each fact, and whether it must be there or absent


def all_of(signal: str) -> str:
    return "all " + signal


def holds(condition: Condition, facts: Container[str]) -> bool:
    return all((fact in facts) == is_wanted for fact, is_wanted in condition)
