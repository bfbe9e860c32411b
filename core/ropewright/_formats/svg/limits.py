"""A small file can stand for endless work, through copies, masks, dashes and selectors."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from ropewright._formats.disk.xml_text import count_numbers, require_few_numbers
from ropewright._formats.svg.tree import Tree, tag_of
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.progress import report

_MOST_DEPTH = 150


class Budget:
    def __init__(self, most: int, what: str) -> None:
        self._left, self._message = float(most), f"it has more than {most:,} {what}"

    def spend(self, amount: float = 1) -> None:
        report()
        self._left -= amount
        if self._left < 0:
            raise LevelError(self._message)


def require_bounded(tree: Tree, limiters_of: Callable[[Element], Iterator[Element]]) -> None:
    """Raise LevelError if copies would make too much to draw. A clip or mask counts as one only within another."""
    sizes: dict[tuple[Element, bool], tuple[int, int]] = {}  # elements, and numbers in their outlines

    def size_of(element: Element, depth: int, is_limiting: bool) -> tuple[int, int]:
        if depth > _MOST_DEPTH:
            raise LevelError("its copies, clips or masks refer to themselves, or are nested too deeply")
        is_limiting = is_limiting or tag_of(element) in ("clipPath", "mask")
        if (element, is_limiting) not in sizes:
            report()
            parts = [*element, *(limiters_of(element) if is_limiting else ())]
            if tag_of(element) == "use" and (original := tree.original_of(element)) is not None:
                parts.append(original)
            elements, numbers = 1, count_numbers(element.get("d", "") + element.get("points", ""))
            for part in parts:
                more = size_of(part, depth + 1, is_limiting)
                elements, numbers = elements + more[0], numbers + more[1]
                if elements > MAX_OBJECTS:
                    raise LevelError(f"with its copies it has more than {MAX_OBJECTS:,} elements")
            require_few_numbers(numbers)
            sizes[element, is_limiting] = elements, numbers
        return sizes[element, is_limiting]

    size_of(tree.root, 0, False)
