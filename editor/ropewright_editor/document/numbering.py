"""Which of the ids rect1, rect2 and so on are taken, so that a new one is found without counting through them."""

import re
from collections.abc import Collection, Container, Iterator
from itertools import chain, count

from ropewright_editor.document.change import MANY

_NUMBERED = re.compile(r"([a-z]+)([1-9][0-9]{0,8})")


class Numbering:
    """For each stem: a number up to which all have been taken at some time, and those since set free."""

    def __init__(self) -> None:
        self._counted: dict[str, int] = {}
        self._freed: dict[str, set[int]] = {}

    def candidates(self, taken: Container[str], stem: str) -> Iterator[int]:
        """In rising order, at least every number that is free."""
        number = self._counted.get(stem, 0)
        while f"{stem}{number + 1}" in taken:
            number += 1
        self._counted[stem] = number
        freed = self._freed[stem] = {each for each in self._freed.get(stem, ()) if f"{stem}{each}" not in taken}
        return chain(sorted(freed), count(number + 1))

    def free(self, ids: Collection[str]) -> None:
        if len(ids) > MANY:
            self._counted, self._freed = {}, {}
        for match in filter(None, map(_NUMBERED.fullmatch, ids if self._counted else ())):
            if int(match[2]) <= self._counted.get(match[1], 0):
                self._freed[match[1]].add(int(match[2]))
