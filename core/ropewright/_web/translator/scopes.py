"""What each Python name stands for in the JavaScript."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_letters

# fmt: off
_RESERVED = frozenset({
    "arguments", "await", "case", "catch", "const", "debugger", "default", "delete", "do", "enum", "eval", "export",
    "extends", "false", "function", "implements", "instanceof", "interface", "let", "new", "null", "package", "private",
    "protected", "public", "static", "super", "switch", "this", "throw", "true", "typeof", "var", "void",
})
# fmt: on
_LOCAL = re.compile(r"[a-zA-Z]\d*")


class OutsideSubset(Exception):
    """A construct that is not translated. The message names its file and line."""


@dataclass
class Program:
    """What all the modules share. They become one flat JavaScript module."""

    classes: set[str] = field(default_factory=set)  # by their JavaScript names
    tuples: set[str] = field(default_factory=set)  # the classes that are named tuples
    methods: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    helpers: set[str] = field(default_factory=set)  # those in use
    _taken: set[str] = field(default_factory=set)

    def new_global(self, name: str) -> str:
        """Two modules may use one name, so the later gains a `$`."""
        while name in self._taken or name in _RESERVED or _LOCAL.fullmatch(name):
            name += "$"
        self._taken.add(name)
        return name

    def helper(self, name: str) -> str:
        self.helpers.add(name)
        return f"${name}"


def local_name(number: int) -> str:
    """Short ones keep a quarter off the size of the rules in every page."""
    lap, letter = divmod(number, len(ascii_letters))
    return ascii_letters[letter] + str(lap or "")


class Scope:
    """A module, a function or a comprehension."""

    def __init__(self, program: Program, file: str, names: dict[str, str], outer: "Scope | None" = None) -> None:
        self.program, self.file, self.names, self._outer = program, file, names, outer
        self.temporaries: list[str] = []
        self._visible_locals: int = outer._visible_locals + len(names) if outer else 0

    def inner(self, names: Iterable[str]) -> "Scope":
        numbered = enumerate(dict.fromkeys(names), self._visible_locals)
        return Scope(self.program, self.file, {name: local_name(number) for number, name in numbered}, self)

    def find(self, name: str) -> str | None:
        return self.names.get(name) or (self._outer.find(name) if self._outer else None)

    def temporary(self) -> str:
        """It serves one expression, so no inner scope reads it."""
        self.temporaries.append(f"${len(self.temporaries)}")
        return self.temporaries[-1]

    def declarations(self, parameters: Iterable[str] = ()) -> str:
        """Python's variables last for the whole function, so they are declared at its top."""
        given = set(parameters)
        names = [own for name, own in self.names.items() if name not in given] + self.temporaries
        return f"let {','.join(names)};" if names else ""

    def refuse(self, node: ast.AST, what: str = "") -> OutsideSubset:
        place = f"{self.file}, line {getattr(node, 'lineno', 1)}"
        return OutsideSubset(f"{place}: {what or type(node).__name__} is outside the subset that is translated")


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements or targets bind in their own scope."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name):
            yield from [node.id] * isinstance(node.ctx, ast.Store)
        elif isinstance(node, ast.comprehension):
            yield from bound_names(node.ifs)  # `:=` binds outside the comprehension, and `for` inside
        elif not isinstance(node, ast.Lambda):
            yield from [node.name] if isinstance(node, ast.ExceptHandler) and node.name else []
            yield from bound_names(ast.iter_child_nodes(node))
